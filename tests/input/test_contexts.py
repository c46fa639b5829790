import pytest

from tests.support.probes import add, bind, watch


@pytest.fixture(autouse=True)
def game(tree):
    tree.input_map.add_context("driving")
    tree.input_map.add_context("menu", blocking=True)
    bind(tree, walk="w", enter="enter", map="m")
    bind(tree, "driving", accelerate="w", leave="enter")


def switch_in_handler(tree, switch):
    add(tree, _unhandled_input=lambda self, event: switch(event.is_action_pressed))


def switch_in_tick(tree, switch):
    add(tree, _physics_process=lambda self, _: switch(self.input.is_action_just_pressed))


def switch_in_callback(tree, switch):
    for name in ("enter", "leave"):
        tree.input.on_bool_pressed(name, lambda name=name: switch(name.__eq__))


@pytest.mark.parametrize("listen", [switch_in_handler, switch_in_tick, switch_in_callback])
def test_movement_carries_over_and_the_switching_key_acts_once(tree, driver, listen):
    def switch(is_pressed):
        if is_pressed("enter"):
            tree.input.push_context("driving")
        elif is_pressed("leave"):
            tree.input.pop_context()

    listen(tree, switch)
    walk, accelerate, leave = (watch(tree, name) for name in ("walk", "accelerate", "leave"))
    driver.press("w", "enter")
    driver.step(2)
    assert tree.input.get_contexts() == ["driving"]
    assert tree.input.is_action_pressed("accelerate") and not tree.input.is_action_pressed("leave")
    assert (walk.events, accelerate.ticks) == ("+x", "")
    driver.release("enter")
    assert leave.events == leave.frames == ""
    driver.tap("enter")
    assert tree.input.get_contexts() == [] and tree.input.is_action_pressed("walk")


def test_a_context_leaves_what_it_does_not_bind_unless_it_blocks(tree, driver):
    tree.input.push_context("driving")
    driver.press("m")
    assert tree.input.is_action_pressed("map")
    tree.input.push_context("menu")
    driver.press("w", "escape")
    assert not tree.input.is_action_pressed("map") and not tree.input.is_action_pressed("accelerate")
    assert tree.input.is_action_pressed("ui_cancel")
    assert tree.input.pop_context() == "menu"
    assert tree.input.is_action_pressed("accelerate")


def test_an_action_in_both_contexts_is_never_interrupted(tree, driver):
    bind(tree, "driving", map="m")
    action = watch(tree, "map")
    driver.press("m")
    tree.input.push_context("driving")
    driver.step()
    assert action.events == action.frames == "+"


def test_a_tilted_stick_carries_over_at_its_strength(tree, driver):
    tree.input_map.action_add_event("walk", "pad/left_stick_up")
    tree.input_map.action_add_event("accelerate", "pad/left_stick_up")
    accelerate = watch(tree, "accelerate")
    driver.tilt("pad/left_stick", 0, -0.6)
    tree.input.push_context("driving")
    assert tree.input.get_action_strength("accelerate") == pytest.approx(0.5)
    driver.tilt("pad/left_stick", 0, -0.7)
    assert accelerate.events == accelerate.frames == ""


def test_mistakes(tree):
    with pytest.raises(KeyError, match='did you mean "driving"'):
        tree.input.push_context("drivng")
    with pytest.raises(IndexError, match="no context"):
        tree.input.pop_context()


def test_an_analog_trigger_that_switched_context_must_come_back_before_it_acts(tree, driver):
    tree.input_map.add_context("turret", blocking=True)
    bind(tree, mount="pad/right_trigger")
    bind(tree, "turret", shoot="pad/right_trigger")
    add(tree, _unhandled_input=lambda self, e: e.is_action_pressed("mount") and self.input.push_context("turret"))
    shoot = watch(tree, "shoot")
    for value in (0.6, 0.9, 0.7, 0.3):
        driver.tilt("pad/right_trigger", value)
    assert shoot.events == shoot.frames == ""
    for value in (0.05, 0.9):
        driver.tilt("pad/right_trigger", value)
    assert shoot.events == shoot.frames == "+"


def test_a_switch_waits_for_the_current_event_and_the_next_press_works(tree, driver):
    tree.input_map.add_context("inventory", blocking=True)
    bind(tree, look="i")
    bind(tree, "inventory", close="escape")

    def switch(self, event):
        if event.is_action_pressed("look"):
            self.input.push_context("inventory")
        elif event.is_action_pressed("close"):
            self.input.pop_context()

    add(tree, _input=switch)
    look = watch(tree, "look")
    driver.tap("i", "escape", "i")
    assert look.events == "+x+x" and tree.input.get_contexts() == ["inventory"]


@pytest.mark.parametrize(("context", "value"), [("menu", 0), ("driving", 0), ("walking", 1)])
def test_contexts_take_controls_from_the_built_in_xr_actions(tree, driver, context, value):
    tree.input_map.add_context("walking")
    bind(tree, fire="xr/right_trigger")
    bind(tree, "driving", gas="xr/right_trigger")
    tree.input.push_context(context)
    driver.tilt("xr/right_trigger", 1)
    assert tree.input.get_float_action("xr_right_trigger") == value
