import subprocess
import sys

import pytest

import framework as fw
from tests.support.probes import add, bind, watch


def test_the_order_of_a_frame(tree, driver):
    log = []

    def note(text):
        return lambda *_: log.append(text)

    bind(tree, jump="space")
    add(tree, _process=note("late"), process_priority=fw.TRACKED_POSE_STEP)
    hooks = ("_input", "_pre_process", "_physics_process", "_post_process")
    add(tree, **{hook: note(hook) for hook in hooks})
    add(tree, _process=lambda self, _: (log.append("_process"), self.call_deferred(note("deferred"))))
    tree.input.bind_bool_action("derived", note("provider"))
    tree.input.on_bool_pressed("jump", note("callback"))
    tree.create_timer(0).timeout.connect(note("timer"))
    for signal in ("frame_started", "resolving_poses", "frame_ended"):
        getattr(tree, signal).connect(note(signal))
    driver.press("space")
    assert log == [
        *("_input", "provider", "frame_started", "_pre_process", "_physics_process", "_process", "resolving_poses"),
        *("callback", "late", "deferred", "timer", "frame_ended", "_post_process"),
    ]


@pytest.mark.parametrize("rate", [49, 60, 144])
def test_a_frame_of_one_ticks_length_is_one_tick_for_ever(rate):
    tree = fw.SceneTree(ticks_per_second=rate)
    for frame in range(1, 5000):
        tree.step(1 / rate)
        assert tree.physics_frames == frame


def test_a_stall_costs_eight_ticks_and_no_more(tree):
    tree.step(5)
    tree.step()
    assert tree.physics_frames == 9


def test_time_scale_scales_deltas_and_timers(tree, driver):
    deltas = []
    add(tree, _process=lambda _, delta: deltas.append(delta), _physics_process=lambda _, delta: deltas.append(delta))
    tree.time_scale = 0.5
    timer = tree.create_timer(1)
    driver.wait(1)
    assert set(deltas) == {1 / 120} and timer.time_left == pytest.approx(0.5)


def test_timer_repeats_without_drift_and_pauses(tree, driver):
    frames = []
    timer = tree.root.add_child(fw.Timer(wait_time=0.5, autostart=True))
    timer.timeout.connect(lambda: frames.append(tree.frames))
    driver.step(70)
    tree.paused = True
    driver.step(100)
    tree.paused, timer.one_shot = False, True
    driver.step(100)
    assert frames == [30, 60, 190] and timer.is_stopped()


class Title(fw.Node):
    def _input(self, event):
        if event.is_action_pressed("ui_accept"):
            self.get_tree().change_scene_to_node(self.next_scene)

    def _unhandled_input(self, event):
        raise AssertionError("a scene that is being replaced hears nothing more")


@pytest.mark.parametrize("delta", [0.001, 1 / 60])
def test_a_new_scene_never_gets_the_event_that_opened_it(tree, delta):
    title, game = Title(), watch(fw.SceneTree(), "ui_accept")
    game.get_parent().remove_child(game)
    title.next_scene = game
    tree.change_scene_to_node(title)
    tree.input.set_key(fw.Key.ENTER, True)
    tree.step(delta)
    assert tree.current_scene is game and not fw.is_instance_valid(title)
    tree.step()
    assert game.events == game.frames == game.ticks == ""


@pytest.mark.parametrize(
    "mischief",
    [
        lambda node, victim: victim.free(),
        lambda node, victim: (node.free(), victim.queue_free(), node.get_viewport().set_input_as_handled()),
        lambda node, victim: setattr(node.get_tree(), "paused", True),
        lambda node, victim: victim.set_process_input(False),
    ],
)
def test_a_handler_may_remove_what_comes_after_it(tree, driver, mischief):
    seen = []
    victim = add(tree, _input=lambda _, event: seen.append(event))
    add(tree, _input=lambda self, event: mischief(self, victim))
    driver.press("a")
    assert not seen and tree.input.is_key_pressed(fw.Key.A)


def test_a_handler_may_rebind_the_key_that_it_is_handling(tree, driver):
    bind(tree, jump="space")
    jump = watch(tree, "jump")
    add(tree, _input=lambda self, event: tree.input_map.action_erase_events("jump"))
    driver.press("space")
    assert jump.events == "+x" and not tree.input.is_action_pressed("jump")


def test_reload_and_quit(tree):
    tree.change_scene_to_node(fw.Node2D(name="Level"))
    old = tree.current_scene
    tree.reload_current_scene()
    assert tree.current_scene is not old and tree.root.get_children() == [tree.root.get_node("Level", fw.Node2D)]
    assert tree.exit_code is None
    tree.quit(3)
    assert tree.exit_code == 3


def test_endless_deferred_calls_are_an_error_and_not_a_hang(tree):
    def again():
        tree.root.call_deferred(again)

    again()
    with pytest.raises(RuntimeError, match="never end"):
        tree.step()


def test_importing_every_name_loads_no_heavy_library():
    heavy = "numpy PIL pyglet pymunk yaml msgpack aioquic xr gymnasium"
    code = f"import sys; from framework import *; SceneTree().step(); print(*{heavy.split()} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []


def test_a_timer_can_count_ticks_and_ignore_the_time_scale(tree):
    ticks = []
    timer = fw.Timer(wait_time=0.05, process_callback=fw.TimerProcessCallback.PHYSICS, ignore_time_scale=True)
    tree.root.add_child(timer).start()
    timer.timeout.connect(lambda: ticks.append(tree.physics_frames))
    tree.time_scale = 0.1
    tree.step(7 / 60)
    assert ticks == [3, 6]
