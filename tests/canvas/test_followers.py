"""Nodes that move or switch others: remote transforms, enablers and parallax backgrounds."""

import gc
import weakref

import pytest

import framework as fw


@pytest.fixture
def remote(add):
    add(fw.Node2D(name="Target"))
    return add(fw.Node2D(name="Hand")).add_child(fw.RemoteTransform2D(remote_path="../../Target"))


def test_a_camera_keeps_up_with_a_remote_that_a_tween_moves(tree, add, driver):
    camera, hero = add(fw.Camera2D(name="Camera")), add(fw.Node2D())
    hero.add_child(fw.RemoteTransform2D(remote_path="../../Camera"))
    hero.create_tween().tween_property(hero, "position", fw.Vector2(600, 0), 1)
    for _ in range(5):
        tree.step(1 / 60)
        assert camera.get_screen_center_position() == hero.position != (0, 0)


def test_a_remote_that_stands_still_leaves_its_node_alone_until_told(tree, remote):
    target = remote.get_node("../../Target")
    tree.step(1 / 60)
    target.position = (5, 5)
    tree.step(1 / 60)
    assert target.position == (5, 5)
    remote.force_update_cache()
    tree.step(1 / 60)
    assert target.position == (0, 0)


def test_a_remote_outlives_its_node_and_is_freed_with_no_collector(tree, remote):
    hand = remote.get_parent()
    tree.step(1 / 60)
    tree.root.get_node("Target").free()
    hand.position = (3, 4)
    tree.step(1 / 60)
    copy = hand.add_child(remote.duplicate())
    gone = weakref.ref(copy)
    tree.step(1 / 60)
    hand.position = (4, 4)
    gc.disable()
    try:
        copy.free()
        del copy
        assert gone() is None
    finally:
        gc.enable()


def test_two_remotes_that_move_each_other_settle_and_an_ancestor_is_left_alone(tree, add):
    a, b = add(fw.Node2D(name="A", position=(7, 0))), add(fw.Node2D(name="B"))
    a.add_child(fw.RemoteTransform2D(remote_path="../../B"))
    b.add_child(fw.RemoteTransform2D(remote_path="../../A"))
    a.add_child(fw.RemoteTransform2D(remote_path="..", position=(50, 0)))
    tree.step(1 / 60)
    assert a.position == b.position == (7, 0)


def test_an_enabler_runs_its_node_only_in_view(tree, add):
    enemy = fw.Node2D(position=(500, 0))
    enabler = enemy.add_child(fw.VisibleOnScreenEnabler2D())
    assert not add(enemy).can_process()
    for x, runs in ((50, True), (-500, False), (50, True)):
        enemy.position = (x, 0)
        tree.step(1 / 60)
        assert enemy.can_process() == runs
    enabler.enable_mode = fw.EnableMode.ALWAYS
    assert enemy.process_mode is fw.ProcessMode.ALWAYS
    enabler.enable_node_path = "Nobody"
    enemy.position = (500, 0)
    tree.step(1 / 60)
    assert enemy.can_process()


def test_a_parallax_layer_scrolls_from_where_it_began_when_copied_or_added_again(tree, add):
    sky = add(fw.ParallaxBackground())
    layer = sky.add_child(fw.ParallaxLayer(position=(10, 0), motion_scale=(0.5, 0)))
    add(fw.Camera2D(position=(200, 0), zoom=(2, 2)))
    tree.step(1 / 60)
    place, copy = layer.transform, sky.add_child(layer.duplicate())
    sky.remove_child(layer)
    assert layer.position == (10, 0)
    sky.add_child(layer)
    tree.step(1 / 60)
    assert layer.transform == copy.transform == place and place.origin == (-155, 0)


def test_a_dragged_camera_takes_an_offset_once(tree, add):
    camera = add(fw.Camera2D(drag_horizontal_enabled=True))
    tree.step(1 / 60)
    camera.drag_horizontal_offset = 1
    tree.step(1 / 60)
    assert camera.get_screen_center_position() == (10, 0)
    camera.position = (15, 0)
    tree.step(1 / 60)
    assert camera.get_screen_center_position() == (10, 0)


def test_hidden_is_a_signal_unless_a_game_takes_the_name(add):
    class Secret(fw.Node2D):
        hidden = True

    parent, heard = add(Secret()), []
    child = parent.add_child(fw.Node2D())
    child.hidden.connect(lambda: heard.append("hidden"))
    parent.hide()
    parent.show()
    assert heard == ["hidden"] and parent.hidden is True
