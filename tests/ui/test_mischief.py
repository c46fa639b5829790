"""Random screens whose listeners do anything at all, under random input."""

import gc
import random
import weakref
from collections import Counter
from functools import partial

import pytest

import framework as fw

KINDS = [
    *(fw.Button, fw.Button, fw.Button, fw.CheckBox, fw.LineEdit, fw.HSlider, fw.OptionButton, fw.Panel, fw.Label),
    *(fw.VBoxContainer, fw.HBoxContainer, fw.GridContainer, fw.PanelContainer, fw.ScrollContainer, fw.Control),
    *(fw.SpinBox, fw.HSplitContainer, fw.FoldableContainer, fw.HFlowContainer, fw.AspectRatioContainer),
    *(fw.LinkButton, fw.ColorPickerButton, fw.TextEdit, fw.RichTextLabel),
    *(fw.Popup, fw.ConfirmationDialog, fw.Node2D, fw.CanvasLayer),
]
SIGNALS = [
    *("dragged", "folding_changed", "color_changed", "picker_created", "popup_closed", "layout_direction_changed"),
    *("pressed", "toggled", "button_down", "button_up", "text_changed", "text_submitted", "value_changed"),
    *("drag_started", "drag_ended", "item_selected", "focus_entered", "focus_exited", "mouse_entered", "mouse_exited"),
    *("gui_input", "popup_hide", "about_to_popup", "confirmed", "canceled", "resized", "visibility_changed"),
]
KEYS = [fw.Key[name] for name in ("TAB", "ENTER", "SPACE", "ESCAPE", "UP", "DOWN", "LEFT", "RIGHT", "W", "BACKSPACE")]


class Pairing(fw.Node):
    process_mode = fw.ProcessMode.ALWAYS

    def _ready(self):
        self.held = Counter()

    def _unhandled_input(self, event):
        if isinstance(event, fw.InputEventKey | fw.InputEventMouseButton) and not event.echo:
            control = getattr(event, "keycode", None) or event.button_index
            self.held[control] += 1 if event.pressed else -1
            assert self.held[control] in (0, 1)


class Screen:
    def __init__(self, tree, seed):
        self.tree, self.random, self.nodes, self.depth = tree, random.Random(seed), [], 0
        self.top = tree.root.add_child(fw.Node())
        for _ in range(14):
            self.add()

    def live(self):
        return [each for each in self.nodes if fw.is_instance_valid(each)]

    def point(self):
        return fw.Vector2(self.random.randrange(200), self.random.randrange(150))

    def add(self):
        node = self.random.choice([*KINDS * 6, fw.RebindMenu, fw.OptionsMenu])()
        if isinstance(node, fw.Control):
            node.position, node.size = self.point(), self.point()
        if isinstance(node, fw.OptionButton):
            node.items = ["a", "b"]
        if isinstance(node, fw.Control) and self.random.random() < 0.2:
            node.set_drag_forwarding(*[lambda *_: self.meddle(node) or True] * 3)
        for name in SIGNALS:
            if hasattr(node, name) and self.random.random() < 0.2:
                node.get(name).connect(partial(self.meddle, node))
        parent = self.random.choice([self.top, *(each for each in self.live() if each.is_inside_tree())])
        self.nodes.append(node)
        parent.add_child(node)

    def meddle(self, source=None, *_):
        if self.depth > 2 or not self.live() or self.random.random() < 0.4:
            return
        is_own_victim = fw.is_instance_valid(source) and self.random.random() < 0.6
        node, tree = source if is_own_victim else self.random.choice(self.live()), self.tree
        deeds = [node.free, node.queue_free, node.hide, node.show, node.show, self.add, tree.input.release_all]
        deeds.append(lambda: (node.hide(), node.show()))
        deeds.append(lambda: setattr(tree, "paused", self.random.random() < 0.3))
        deeds.append(lambda: tree.input_map.set_bindings({fw.BindingSlot("ui_accept"): self.random.choice("we")}))
        if parent := node.get_parent():
            deeds += [partial(parent.remove_child, node), partial(parent.move_child, node, 0)]
        else:
            deeds.append(partial(self.top.add_child, node))
        if isinstance(node, fw.BaseButton):
            deeds.append(partial(node.set, "disabled", not node.disabled))
        if isinstance(node, fw.Control) and node.is_inside_tree():
            deeds.append(partial(node.set, "layout_direction", self.random.randrange(4)))
            deeds += [node.release_focus, node.get_global_rect, *[node.grab_focus] * 3 * bool(node.focus_mode)]
            deeds += [node.popup_centered] * 3 if isinstance(node, fw.Popup) else []
        self.depth += 1
        self.random.choice(deeds)()
        self.depth -= 1

    def events(self):
        choose = self.random.choice
        make = choose(
            [
                partial(fw.InputEventKey, keycode=choose(KEYS)),
                partial(
                    fw.InputEventMouseButton, button_index=fw.MouseButton(choose([1, 1, 2])), position=self.point()
                ),
                partial(fw.InputEventJoypadButton, button_index=fw.JoyButton(choose([0, 1, 11, 12, 13, 14]))),
            ]
        )
        stick = fw.InputEventJoypadMotion(axis=fw.JoyAxis(choose(range(6))), axis_value=choose([0, 1, -1]))
        others = [fw.InputEventMouseMotion(position=self.point()), stick, fw.InputEventFocusLost()]
        return choose([[make(pressed=each) for each in choose([[True], [False], [True, False]])]] * 9 + [*zip(others)])


@pytest.mark.parametrize("seed", range(60))
def test_a_listener_may_do_anything(tree, game, seed):
    pairing, screen = tree.root.add_child(Pairing()), Screen(tree, seed)
    for _ in range(100):
        for event in screen.events():
            tree.input.parse_input_event(event)
        if screen.random.random() < 0.1:
            screen.meddle()
        tree.step(screen.random.choice([1 / 60, 1 / 60, 0.6]))
        owner = tree.root.gui_get_focus_owner()
        assert owner is None or (owner.is_visible_in_tree() and not getattr(owner, "disabled", False))
    screen.depth = 9
    fw.Driver(tree).lose_focus()
    assert not +pairing.held
    assert not any(each.button_pressed for each in screen.live() if type(each) is fw.Button)

    ghosts = [weakref.ref(each) for each in screen.nodes]
    while screen.nodes:
        screen.nodes.pop().free()
    del owner
    tree.step()
    assert not tree.input.is_text_input_active()
    if seed % 10 == 0:
        gc.collect()
        assert not any(each() for each in ghosts)


@pytest.mark.parametrize("deed", ["hide", "hide and show", "disable"])
@pytest.mark.parametrize("control", ["mouse/left", "enter"])
def test_a_button_that_is_taken_away_as_it_goes_down_is_not_left_held(root, driver, deed, control):
    button = root.add_child(fw.Button(size=(100, 40)))
    button.grab_focus()
    driver.move_mouse(button)

    def meddle(event):
        if event.is_pressed():
            button.set("disabled", True) if deed == "disable" else button.hide()
            button.visible = deed != "hide"

    button.gui_input.connect(meddle)
    driver.press(control)
    assert not button.button_pressed


@pytest.mark.parametrize("deed", ["hide", "take the release"])
def test_a_child_cannot_leave_its_parent_held(root, driver, deed):
    button = root.add_child(fw.Button(size=(100, 40)))
    badge = button.add_child(fw.Control(size=(100, 40)))
    badge.gui_input.connect(lambda event: event.is_released() and badge.accept_event())
    driver.move_mouse(button)
    driver.press("mouse/left")
    assert button.button_pressed
    badge.visible = deed != "hide"
    driver.release("mouse/left")
    assert not button.button_pressed
