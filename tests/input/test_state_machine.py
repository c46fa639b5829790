"""Promises 3 to 6 together: first against an exact model, then with every feature changing at once."""

from collections import Counter
from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import framework as fw
from tests.support.probes import Watcher, bind

ACTIONS = {"up": ["w", "pad/y"], "down": ["s"], "save": ["ctrl+s"], "fire": ["mouse/left", "pad/y", "f5"]}
CONTROLS = ["w", "s", "ctrl", "shift", "f5", "mouse/left", "pad/y"]
DELTAS = st.sampled_from([0.0, 0.004, 1 / 60, 0.05, 0.3])


class Ear(fw.Node):
    """Checks that each control's presses and releases alternate, at the last stage that the game sees."""

    def _ready(self):
        self.down = set()

    def _unhandled_input(self, event):
        if isinstance(event, fw.InputEventPress) and not isinstance(event, fw.InputEventAction) and not event.echo:
            control = fw.Binding.of(event).controls, event.device
            assert event.pressed != (control in self.down), event
            self.down ^= {control}


class Accountant(fw.Node):
    """Keeps count of one player's presses of each action that have not been released: in events, and in callbacks."""

    def __init__(self, actions, **properties):
        super().__init__(**properties)
        self.actions, self.in_events, self.in_callbacks = actions, Counter(), Counter()
        self.may_carry_over = False  # a hold that carries into a context is released with no press

    def _ready(self):
        for action in self.actions:
            self.input.on_bool_pressed(action, partial(self.count, self.in_callbacks, action, 1))
            self.input.on_bool_released(action, partial(self.count, self.in_callbacks, action, -1))

    def _unhandled_input(self, event):
        for action in self.actions:
            self.count(self.in_events, action, event.is_action_pressed(action) - event.is_action_released(action))

    def _post_process(self, delta):
        if not self.may_carry_over:
            assert {*(+self.in_callbacks).elements()} == {*filter(self.input.is_action_pressed, self.actions)}
            assert max(self.in_callbacks.values(), default=0) <= 1

    def count(self, presses, action, change):
        assert presses[action] + change >= 0 or self.may_carry_over, f"{action} was released twice"
        presses[action] = max(presses[action] + change, 0)


class Game(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.driver = fw.Driver()
        self.tree, self.input = self.driver.tree, self.driver.input
        bind(self.tree, **ACTIONS)
        self.ears = [self.tree.root.add_child(Ear(player=player)) for player in range(3)]
        self.panel = self.tree.root.add_child(fw.Panel(size=(100, 100), mouse_filter=fw.MouseFilter.STOP))
        self.field = self.tree.root.add_child(fw.LineEdit(position=(300, 0)))
        self.driver.send = self.send
        self.fingers = set()
        self.is_over_panel = True

    def send(self, *events):
        for event in events:
            self.input.parse_input_event(event)

    def flip(self, control, device=0):
        self.fingers ^= {(control, device)}
        is_down = (control, device) in self.fingers
        (self.driver.press if is_down else self.driver.release)(control, device=device)
        return is_down

    @rule(over_panel=st.booleans())
    def move_the_mouse(self, over_panel):
        self.is_over_panel = over_panel
        self.driver.move_mouse((50, 50) if over_panel else (500, 500))

    def teardown(self):
        for control, device in sorted(self.fingers):
            self.flip(control, device)
        self.tree.step()
        assert not any(ear.down for ear in self.ears)


class Modelled(Game):
    def __init__(self):
        super().__init__()
        self.watchers = {name: self.tree.root.add_child(Watcher(name)) for name in ACTIONS}
        self.feeds = {}  # each control that the game holds, and the actions that it pressed
        self.modifiers = set()
        self.unseen = {"frames": Counter(), "ticks": Counter()}

    def held(self):
        return set().union(*self.feeds.values())

    def expect(self, feeds):
        before, self.feeds = self.held(), feeds
        for edges in self.unseen.values():
            edges.update([(name, "+") for name in self.held() - before])
            edges.update([(name, "-") for name in before - self.held()])

    @rule(control=st.sampled_from(CONTROLS))
    def press_or_release(self, control):
        self.input.flush_buffered_events()
        is_taken = self.is_over_panel if control == "mouse/left" else "/" not in control and self.field.has_focus()
        feeds = {each: actions for each, actions in self.feeds.items() if each != control}
        if self.flip(control):
            self.modifiers |= {control}
            chord = f"ctrl+{control}"
            wanted = chord if "ctrl" in self.modifiers and chord == "ctrl+s" else control
            if not is_taken:
                feeds[control] = {name for name, bindings in ACTIONS.items() if wanted in bindings}
        else:
            self.modifiers -= {control}
        self.expect(feeds)

    @rule(focus=st.booleans())
    def focus_the_field(self, focus):
        self.input.flush_buffered_events()
        if focus:
            self.field.grab_focus()
            self.expect({control: actions for control, actions in self.feeds.items() if "/" in control})
        else:
            self.field.release_focus()

    @rule()
    def lose_focus(self):
        self.driver.lose_focus()
        self.modifiers.clear()
        self.expect({})

    @rule(delta=DELTAS)
    def run_a_frame(self, delta):
        ticks_before = self.tree.physics_frames
        self.tree.step(delta)
        for clock, edges in self.unseen.items():
            if clock == "frames" or self.tree.physics_frames > ticks_before:
                for name, watcher in self.watchers.items():
                    assert getattr(watcher, clock) == "".join(edge for edge in "+-" if edges[name, edge])
                    setattr(watcher, clock, "")
                edges.clear()
        assert {name for name in ACTIONS if self.input.is_action_pressed(name)} == self.held()


class Chaotic(Game):
    has_contexts = False

    def __init__(self):
        super().__init__()
        actions = self.tree.input_map
        actions.add_context("car")
        actions.add_context("menu", blocking=True)
        bind(self.tree, "car", gas=["w", "pad/left_stick_up"], fire=["s"], boost=["pad/y+pad/x"])
        bind(self.tree, jump=["pad/x+pad/left_stick_up", "w+s"])
        bind(self.tree, "menu", back=["f5", "pad/x"])
        actions.action_add_event("up", "pad/left_stick_up")
        actions.action_add_event("up", "s", player=2)
        actions.add_axis("climb", fw.Axis(negative="down", positive="up"))
        for name, value in {"hold": 0.1, "tap": 0.2, "double_tap": 0.3, "repeat": 0.05, "toggle": True}.items():
            actions.add_action(name, bindings=["w", "pad/x"], triggers=fw.Triggers(**{name: value}))
        self.input.bind_bool_action("derived", lambda: self.input.is_action_pressed("hold"))
        self.names = [
            *ACTIONS,
            "gas",
            "boost",
            "jump",
            "back",
            "climb",
            "hold",
            "tap",
            "double_tap",
            "repeat",
            "derived",
        ]
        self.watchers = [
            self.tree.root.add_child(Watcher(name, player=player))
            for name in (*self.names, "toggle")
            for player in range(3)
        ]
        self.accountants = [
            self.tree.root.add_child(Accountant([*self.names, "toggle"], player=player)) for player in range(3)
        ]

    @initialize(has_contexts=st.booleans())
    def choose_whether_contexts_switch(self, has_contexts):
        """Without them, a release never comes without its press."""
        self.has_contexts = has_contexts
        for accountant in self.accountants:
            accountant.may_carry_over = has_contexts

    @rule(controls=st.lists(st.sampled_from([*CONTROLS, "pad/x"]), max_size=5), device=st.integers(0, 1), delta=DELTAS)
    def press_or_release(self, controls, device, delta):
        for control in controls:
            self.flip(control, device * control.startswith("pad"))
        if delta:
            self.tree.step(delta)

    @rule(y=st.sampled_from([-1, -0.18, -0.1, 0, 0.6]), device=st.integers(0, 1))
    def tilt(self, y, device):
        self.driver.tilt("pad/left_stick", 0, y, device=device)

    @precondition(lambda self: self.has_contexts)
    @rule(player=st.integers(0, 2), context=st.sampled_from(["car", "menu"]))
    def switch_context(self, player, context):
        try:
            self.input.for_player(player).pop_context(context)
        except IndexError:
            self.input.for_player(player).push_context(context)

    @rule(player=st.integers(1, 2), device=st.sampled_from([0, 1, None]))
    def hand_over_a_device(self, player, device):
        seat = self.input.for_player(player)
        seat.assign_keyboard() if device is None else seat.assign_joypad(device)

    @rule(device=st.integers(0, 1), connected=st.booleans())
    def plug_or_unplug(self, device, connected):
        (self.driver.plug if connected else self.driver.unplug)(device)

    @rule(name=st.sampled_from([*ACTIONS, "hold", "toggle"]), controls=st.lists(st.sampled_from(CONTROLS), max_size=2))
    def rebind(self, name, controls):
        self.tree.input_map.set_bindings({fw.BindingSlot(name): controls})

    @rule(what=st.sampled_from(["grab_focus", "release_focus", "lose_focus", "release_all"]))
    def interrupt(self, what):
        next(getattr(each, what) for each in (self.field, self.driver, self.input) if hasattr(each, what))()

    @rule(delta=DELTAS)
    def run_a_frame(self, delta):
        self.tree.step(delta)

    @invariant()
    def everyones_view_has_the_strength_of_what_is_held(self):
        for name in ACTIONS:
            assert self.input.is_action_pressed(name) or not self.input.get_action_strength(name)

    def teardown(self):
        for device in (0, 1):
            self.tilt(0, device)
        super().teardown()
        assert not self.input.is_anything_pressed()
        assert not [each.action for each in self.watchers if each.action != "toggle" and self.is_held(each)]
        self.input.release_all()
        self.tree.step()
        for watcher in self.watchers:
            assert not self.is_held(watcher)
            assert not watcher.frames.endswith("+") and not watcher.ticks.endswith("+")
        for accountant in self.accountants:
            assert not +accountant.in_events and not +accountant.in_callbacks

    def is_held(self, watcher):
        return watcher.input.is_action_pressed(watcher.action)


TestAgainstAModel = Modelled.TestCase
TestNothingSticks = Chaotic.TestCase
TestAgainstAModel.settings = TestNothingSticks.settings = settings(max_examples=60, stateful_step_count=60)
