import numpy as np

import framework as fw
from tests.navigation.levels import agent_at, deck, elbow, server_of
from tests.support.backends import require_offscreen_drawing


def colors(tree):
    """Whether it shows any blue, and any red."""
    require_offscreen_drawing()
    tree.step()
    red, _, blue = np.asarray(fw.Driver(tree).screenshot(), int)[..., :3].transpose(2, 0, 1)
    return bool((blue - red > 100).any()), bool((red - blue > 100).any())


def test_polygons_and_paths_are_drawn_while_the_hint_is_on():
    elbow(tree := fw.SceneTree((200, 200)))
    (server, _), agent = server_of(tree), agent_at(tree, (10, 80), target_position=(120, 190))
    agent.get_next_path_position()
    assert colors(tree) == (False, False)
    server.set_debug_enabled(True)
    assert colors(tree) == (True, True) and server.get_debug_enabled() and tree.debug_navigation_hint
    tree.debug_navigation_hint, agent.debug_enabled = False, True
    assert colors(tree) == (False, True)
    agent.free()
    assert colors(tree) == (False, False)


def test_in_3d():
    deck(tree := fw.SceneTree((200, 200)), -2, -2, 2, 2)
    tree.root.add_child(fw.Camera3D(position=(0, 4, 4))).look_at(fw.Vector3.ZERO)
    assert colors(tree) == (False, False)
    tree.debug_navigation_hint = True
    agent_at(tree, (-1, 0, 0), target_position=(1, 0, 1)).get_next_path_position()
    assert colors(tree) == (True, True)
