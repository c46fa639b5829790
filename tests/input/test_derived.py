import gc
import weakref
from functools import partial

import pytest

import framework as fw
from framework import DispatchRule, Vector2
from tests.support.probes import add, bind, watch


def test_a_derived_action_has_edges_events_and_callbacks(tree, driver):
    now, calls = tree.input, []
    now.bind_bool_action("shoot", lambda: now.get_float_action("xr_right_trigger") > 0.75)
    now.on_bool_pressed("shoot", lambda: calls.append("pressed"))
    now.on_bool_released("shoot", lambda: calls.append("released"))
    shoot = watch(tree, "shoot")
    for value in (0.7, 0.8, 1.0, 0.2):
        driver.tilt("xr/right_trigger", value)
    assert calls == ["pressed", "released"]
    assert shoot.events == shoot.frames == shoot.ticks == "+-"


def test_providers_are_sampled_once_and_in_any_order(tree, driver):
    now, samples = tree.input, []
    now.bind_float_action("double", lambda: 2 * now.get_float_action("frame"))
    now.bind_float_action("frame", lambda: samples.append(0) or len(samples))
    now.bind_vec2_action("both", lambda: (now.get_float_action("frame"), now.get_float_action("double")))
    driver.step(3)
    assert now.get_vec2_action("both") == (3, 6) and len(samples) == 3


def test_a_cycle_is_named(tree):
    now = tree.input
    now.bind_bool_action("a", lambda: now.get_bool_action("b"))
    now.bind_bool_action("b", lambda: now.get_bool_action("a"))
    with pytest.raises(RuntimeError, match="a -> b -> a"):
        tree.step()


def test_dispatch_rules(tree, driver):
    now, value, log = tree.input, [0.0], {"every": [], "float": [], "vector": []}
    now.bind_float_action("f", lambda: value[0])
    now.bind_vec2_action("v", lambda: Vector2(value[0], 0))
    now.on_float_action("f", log["every"].append, DispatchRule.EVERY_FRAME)
    now.on_float_action("f", log["float"].append)
    now.on_vec2_action("v", lambda vector: log["vector"].append(vector.x))
    for value[0] in (0.0, 0.00005, 0.0005, 0.5, 0.5):
        driver.step()
    assert log == {"every": [0.0, 0.00005, 0.0005, 0.5, 0.5], "float": [0.0005, 0.5], "vector": [0.5]}
    with pytest.raises(ValueError, match="bool"):
        now.on_float_action("f", print, DispatchRule.PRESSED)


def test_callbacks_hear_both_halves_of_a_quick_tap(tree, driver):
    bind(tree, jump="space")
    changes = []
    tree.input.on_bool_action("jump", changes.append)
    with driver.together():
        driver.tap("space")
        driver.press("space")
    assert changes == [True, False, True]


def test_an_old_scope_cannot_remove_a_newer_provider(tree, driver):
    now, calls = tree.input, []
    with fw.InputBindingScope() as scope:
        scope.add(now.bind_float_action("power", lambda: 1))
        scope.add(now.on_float_action("power", calls.append))
        newer = now.bind_float_action("power", lambda: 2)
    driver.step()
    assert now.get_float_action("power") == 2 and not calls
    newer.remove()
    assert not now.has_action("power")


def test_a_nodes_callbacks_rest_while_paused_and_go_when_it_leaves(tree, driver):
    bind(tree, jump="space")
    calls = []

    def ready(self):
        self.input.on_bool_pressed("jump", self.jump)
        self.input_scope.add(self.input.bind_bool_action("always", lambda: True))

    node = add(tree, _ready=ready, jump=lambda self: calls.append(1))
    driver.tap("space")
    tree.paused = True
    driver.tap("space")
    tree.paused = False
    tree.root.remove_child(node)
    driver.tap("space")
    assert calls == [1] and not tree.input.has_action("always")


def test_there_is_one_namespace(tree):
    bind(tree, jump="space")
    with pytest.raises(ValueError, match="already"):
        tree.input.bind_bool_action("jump", lambda: True)


@pytest.mark.parametrize("is_release_first", [False, True])
def test_edge_callbacks_run_in_the_order_that_the_edges_came(tree, driver, is_release_first):
    bind(tree, fire="space")
    log = []
    registrations = [(tree.input.on_bool_pressed, "+"), (tree.input.on_bool_released, "-")]
    for register, sign in reversed(registrations) if is_release_first else registrations:
        register("fire", partial(log.append, sign))
    for frame in "+-+", "-+", "-", "+-+-":
        log.clear()
        with driver.together():
            for sign in frame:
                (driver.press if sign == "+" else driver.release)("space")
        assert "".join(log) == frame


def test_a_release_during_a_pause_is_called_back_afterwards(tree, driver):
    bind(tree, fire="space")
    log = []
    gun = add(tree, stop=lambda self: log.append("-"))
    tree.input.on_bool_released("fire", gun.stop)
    driver.press("space")
    tree.paused = True
    driver.release("space")
    assert log == []
    tree.paused = False
    driver.step(2)
    assert log == ["-"]


def test_a_freed_providers_node_is_collected_while_its_action_is_still_watched(tree, driver):
    node = add(tree, provide=lambda self: True)
    tree.input.bind_bool_action("on", node.provide)
    tree.input.on_bool_action("on", lambda value: None)
    driver.step()
    node.free()
    node = weakref.ref(node)
    driver.step()
    gc.collect()
    assert node() is None


def test_clear_forgets_derived_values_too(tree, driver):
    bind(tree, jump="space")
    tree.input.bind_bool_action("leap", lambda: tree.input.is_action_pressed("jump"))
    leap = watch(tree, "leap")
    driver.press("space")
    tree.input.clear()
    assert not tree.input.get_bool_action("leap")
    driver.step()
    assert (leap.events, leap.frames) == ("+x", "+")


def test_a_new_scene_does_not_get_the_squeeze_that_opened_it(tree, driver):
    scenes = []

    class Level(fw.Node):
        def _ready(self):
            scenes.append(self)
            self.input.bind_bool_action("shoot", lambda: self.input.get_float_action("xr_right_trigger") > 0.75)
            self.input.on_bool_pressed("shoot", lambda: self.get_tree().reload_current_scene())

    tree.change_scene_to_node(Level())
    driver.tilt("xr/right_trigger", 1)
    driver.step(5)
    assert len(scenes) == 2 and tree.input.is_action_pressed("shoot")
    driver.tilt("xr/right_trigger", 0)
    driver.tilt("xr/right_trigger", 1)
    assert len(scenes) == 3
