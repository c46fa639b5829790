import gc
import weakref

import pytest

import framework as fw


@pytest.fixture
def node(tree):
    return tree.root.add_child(fw.Node2D())


def slide(node, seconds=1.0):
    tween = node.create_tween()
    tween.tween_property(node, "position", (60, 0), seconds)
    return tween


def test_it_ends_on_time_and_on_its_exact_value(driver, node):
    ends = []
    slide(node, 0.5).tween_callback(lambda: ends.append(node.position))
    driver.step(29)
    assert not ends
    driver.step()
    assert ends == [fw.Vector2(60, 0)]


def test_a_long_frame_carries_over_into_later_steps(tree, node):
    slide(node).tween_property(node, "position:y", 10, 1)
    tree.step(1.5)
    assert node.position == (60, 5)


@pytest.mark.parametrize("transition", fw.TransitionType)
@pytest.mark.parametrize("ease", fw.EaseType)
def test_every_curve_runs_from_its_start_to_its_end_without_a_jump(transition, ease):
    values = [fw.Tween.interpolate_value(2.0, 1.0, step, 1000, transition, ease) for step in range(1001)]
    assert (values[0], values[-1]) == (pytest.approx(2), 3)
    assert max(abs(values[step + 1] - values[step]) for step in range(1000)) < 0.05


def test_kinds_of_value(tree, node):
    node.rotation, node.lives, node.area = 0, 0, fw.Rect2(0, 0, 2, 2)
    body, seen = tree.root.add_child(fw.Node3D()), []
    tween = node.create_tween().set_parallel()
    tween.tween_property(node, "rotation", 1, 1)
    tween.tween_property(node, "lives", 9, 1)
    tween.tween_property(node, "modulate", "black", 1)
    tween.tween_property(node, "area:size:x", 6, 1)
    tween.tween_property(body, "position", (0, 0, 4), 1)
    tween.tween_method(seen.append, 0, 100, 1)
    tween.tween_method(seen.append, 0.0, 1.0, 1).set_custom_interpolator(lambda t: t * t)
    tree.step(0.25)
    assert (node.rotation, node.lives, node.modulate) == (0.25, 2, fw.Color(0.75, 0.75, 0.75))
    assert (node.area.size, body.position.z, seen) == ((3, 2), 1, [25, 0.0625])


def test_a_float_property_that_holds_an_int_still_moves_smoothly(tree):
    panel = tree.root.add_child(fw.Control(rotation=1))
    panel.create_tween().tween_property(panel, "rotation", 2, 1)
    tree.step(0.25)
    assert panel.rotation == 1.25


def test_it_can_be_awaited_even_after_it_has_finished(driver, node):
    log = []

    async def cutscene():
        tween = slide(node, 0.1)
        await tween.finished
        await tween
        log.append(node.position.x)

    node.start_coroutine(cutscene())
    driver.step(6)
    assert log == [60]


@pytest.mark.parametrize(
    ("mode", "node_mode", "moves"),
    [("BOUND", "INHERIT", False), ("BOUND", "ALWAYS", True), ("STOP", "ALWAYS", False), ("PROCESS", "INHERIT", True)],
)
def test_pausing(tree, node, mode, node_mode, moves):
    node.process_mode, tree.paused = fw.ProcessMode[node_mode], True
    slide(node).set_pause_mode(fw.TweenPauseMode[mode])
    tree.step(0.5)
    assert node.position.x == 30 * moves


def test_time_scale(tree, node):
    other = tree.root.add_child(fw.Node2D())
    slide(node), slide(other).set_ignore_time_scale()
    for tree.time_scale in (0.5, 0):
        tree.step(0.25)
    assert (node.position.x, other.position.x) == (7.5, 30)


def test_in_physics_mode_it_moves_by_ticks(tree, node):
    slide(node).set_process_mode(fw.TweenProcessMode.PHYSICS)
    tree.step(1.5 / 60)
    assert node.position.x == pytest.approx(1)


def test_it_waits_for_its_node_to_be_in_the_tree(tree):
    node = fw.Node2D()
    slide(node)
    tree.root.add_child(node)
    tree.step(0.5)
    tree.root.remove_child(node)
    tree.step(0.25)
    assert node.position.x == 30


def test_it_dies_with_its_node_which_can_then_be_collected(tree):
    node = tree.root.add_child(fw.Node2D())
    slide(node).set_loops()
    reference = weakref.ref(node)
    node.queue_free()
    del node
    tree.step()
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("delay", [0, 1])
def test_a_freed_target_is_skipped(tree, node, delay):
    tween, looping, log = tree.create_tween(), tree.create_tween().set_loops(), []
    for each in (tween, looping):
        each.tween_property(node, "rotation", 1, 5).set_delay(delay)
    tween.tween_callback(lambda: log.append("next"))
    tree.step()
    node.free()
    tree.step()
    assert (log, tween.is_valid(), looping.is_valid()) == (["next"], False, False)


@pytest.mark.parametrize("ending", ["kill", "stop", "pause", "free"])
def test_a_callback_may_end_it(tree, node, ending):
    tween, log = node.create_tween(), []
    tween.finished.connect(lambda: log.append("finished"))
    tween.tween_callback(getattr(node if ending == "free" else tween, ending))
    tween.tween_callback(lambda: log.append("late"))
    tree.step()
    assert (log, tween.is_running()) == ([], False)


def test_stop_rewinds_and_custom_step_drives_it_by_hand(tree, node):
    tween = node.create_tween()
    tween.tween_property(node, "position:x", 8, 1).from_current()
    tree.step(0.5)
    tween.stop()
    assert tween.custom_step(0.25)
    assert (node.position.x, tween.is_running()) == (2, False)
    tween.play()
    tree.step(0.75)
    assert (node.position.x, tween.get_total_elapsed_time(), tween.get_loops_left()) == (8, 1, 0)


def test_a_subtween_is_one_step(tree, node):
    inner, outer = slide(node).set_speed_scale(2), node.create_tween()
    outer.tween_subtween(inner).set_delay(0.25)
    outer.tween_property(node, "rotation", 1, 1)
    tree.step(0.5)
    assert node.position.x == 30
    tree.step(0.5)
    assert (node.position.x, node.rotation) == (60, 0.25)


def test_mistakes_are_reported_from_the_call(tree, node):
    tween = node.create_tween()
    with pytest.raises(AttributeError, match='did you mean "position"'):
        tween.tween_property(node, "postion:x", 1, 1)
    with pytest.raises(TypeError, match="cannot tween"):
        tween.tween_property(node, "position", 1, 1)
    with pytest.raises(ValueError, match="0 seconds or more"):
        tween.tween_interval(float("nan"))
    with pytest.raises(TypeError, match="no brackets"):
        tween.tween_callback(None)
    tween.tween_interval(1)
    tree.step()
    with pytest.raises(RuntimeError, match="has started"):
        tween.tween_interval(1)


def test_an_endless_loop_that_takes_no_time_is_refused(tree, node):
    node.create_tween().set_loops().tween_callback(list)
    with pytest.raises(RuntimeError, match="take no time"):
        tree.step()


@pytest.mark.parametrize(
    ("start", "path", "end", "middle"),
    [
        (fw.Vector2i(0, 0), "value", (7, 11), fw.Vector2i(2, 3)),
        (fw.Vector3i(0, 0, 1), "value", fw.Vector3i(7, 11, 1), fw.Vector3i(2, 3, 1)),
        (fw.Vector2i(0, 5), "value:x", 7, fw.Vector2i(2, 5)),
        (fw.Vector2i(0, 0), "value", fw.Vector2(7, 11), fw.Vector2(1.75, 2.75)),
        (fw.Vector2(0, 0), "value", fw.Vector2i(7, 11), fw.Vector2(1.75, 2.75)),
        (fw.Vector3(1, 0, 2), "value:y", 7, fw.Vector3(1, 1.75, 2)),
        (fw.Color(1, 0, 1), "value:g", 1, fw.Color(1, 0.25, 1)),
    ],
)
def test_vectors_of_whole_numbers_stay_whole_and_parts_move_alone(tree, node, start, path, end, middle):
    node.value = start
    node.create_tween().tween_property(node, path, end, 1)
    tree.step(0.25)
    assert (node.value, type(node.value)) == (middle, type(middle))


def test_it_goes_through_a_setter_that_the_game_has_overridden(tree):
    class Snapped(fw.Node2D):
        @fw.Node2D.position.setter
        def position(self, position):
            fw.Node2D.position.fset(self, position.snapped((8, 8)))

    node = tree.root.add_child(Snapped())
    slide(node)
    tree.step(0.5)
    assert node.position == (32, 0)
