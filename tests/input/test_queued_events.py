"""An event arrives as it was when it was sent."""

import pytest

import framework as fw


class Listener(fw.Node):
    heard = ()

    def _input(self, event):
        self.heard += (event,)


@pytest.fixture
def listener(tree):
    tree.input_map.add_action("jump")
    tree.input_map.action_add_event("jump", "space")
    return tree.root.add_child(Listener())


def test_one_object_serves_for_several_presses_and_releases(tree, listener):
    event = fw.InputEventKey(keycode=fw.Key.SPACE, physical_keycode=fw.Key.SPACE)
    for event.pressed in True, False, True, False:
        tree.input.parse_input_event(event)
    event.keycode = fw.Key.A
    tree.step()
    assert [(each.keycode, each.pressed) for each in listener.heard] == [
        (fw.Key.SPACE, True),
        (fw.Key.SPACE, False),
    ] * 2
    assert [each.is_action_pressed("jump") for each in listener.heard] == [True, False] * 2


def test_one_that_has_not_changed_arrives_itself(tree, listener):
    event = fw.InputEventMouseMotion(position=(1, 2))
    for _ in range(2):
        tree.input.parse_input_event(event)
        tree.step()
    assert [each is event for each in listener.heard] == [True, True]
