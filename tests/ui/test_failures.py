"""A hook or a listener that raises, or a built-in child that is freed, leaves the UI working."""

from contextlib import suppress

import pytest

import framework as fw
from tests.support.ui import button_named, heard
from tests.ui.test_mischief import Screen


class Bug(Exception):
    pass


def fail(*_):
    raise Bug


class FailingScreen(Screen):
    """Its listeners raise, besides their other mischief."""

    def meddle(self, source=None, *_):
        if self.depth < 9 and self.random.random() < 0.25:
            raise Bug
        depth = self.depth
        try:
            super().meddle(source)
        finally:
            self.depth = depth

    def add(self):
        with suppress(Bug):
            super().add()


@pytest.mark.parametrize("seed", range(40))
def test_any_listener_may_raise(tree, driver, seed):
    screen = FailingScreen(tree, seed)
    for _ in range(80):
        for event in screen.events():
            tree.input.parse_input_event(event)
        with suppress(Bug):
            if screen.random.random() < 0.2:
                screen.meddle()
        with suppress(Bug):
            tree.step(screen.random.choice([1 / 60, 0.6]))
        owner = tree.root.gui_get_focus_owner()
        assert owner is None or (owner.is_visible_in_tree() and not getattr(owner, "disabled", False))
        for each in screen.live():
            if isinstance(each, fw.Control) and not each.is_visible_in_tree():
                assert not each.is_hovered()
    screen.depth, tree.paused = 9, False
    driver.lose_focus()
    assert not any(each.button_pressed for each in screen.live() if type(each) is fw.Button)
    screen.top.free()
    button = tree.root.add_child(fw.Button(size=(50, 50)))
    presses = heard(button.pressed)
    driver.click(button)
    assert presses and not tree.input.is_text_input_active()


@pytest.mark.parametrize("control", ["mouse/left", "enter"])
@pytest.mark.parametrize("signal", ["gui_input", "button_down", "button_up", "pressed"])
def test_a_button_is_not_left_held(root, tree, driver, signal, control):
    first, second = (root.add_child(fw.Button(position=(x, 0), size=(50, 50))) for x in (0, 100))
    first.grab_focus()
    driver.move_mouse(first)
    first.get(signal).connect(lambda *event: (not event or event[0].is_released()) and fail())
    with pytest.raises(Bug):
        driver.tap(control)
    with suppress(Bug):
        driver.release(control)
    presses = heard(second.pressed)
    driver.click(second)
    assert presses and not first.button_pressed


def test_a_slider_lets_go_and_a_held_key_stops_repeating(root, driver):
    slider = root.add_child(fw.HSlider(size=(200, 20)))
    slider.grab_focus()
    driver.press("right")
    slider.value_changed.connect(fail)
    with pytest.raises(Bug):
        driver.wait(1)
    driver.wait(1)
    with pytest.raises(Bug):
        driver.click(slider)
    driver.move_mouse((190, 10))
    assert slider.value == 50


@pytest.mark.parametrize("hook", ["_get_minimum_size", "_sort_children", "_draw", "resized"])
@pytest.mark.parametrize("parent", [fw.VBoxContainer, fw.GridContainer, fw.ScrollContainer])
def test_the_others_are_laid_out_and_drawn_in_the_same_frame(root, tree, hook, parent):
    class Row(fw.Control):
        def _draw(self):
            drawn.append(self.size.y)

    drawn, column = [], root.add_child(parent()).add_child(fw.VBoxContainer(separation=0))
    broken = column.add_child(type("Broken", (fw.Container,), {} if hook == "resized" else {hook: fail})())
    if hook == "resized":
        broken.resized.connect(fail)
    broken.custom_minimum_size = 5, 10
    rows = [column.add_child(Row(custom_minimum_size=(5, 20))) for _ in range(2)]
    with pytest.raises(Bug):
        tree.step()
    assert drawn == [20, 20] and [each.position.y for each in rows] == [10, 30]
    tree.step()


def test_a_box_is_right_after_a_measurement_that_raised(root):
    class Flaky(fw.Control):
        is_broken = True

        def _get_minimum_size(self):
            return fail() if self.is_broken else fw.Vector2(7, 7)

    row = root.add_child(fw.HBoxContainer(separation=0))
    flaky, _ = row.add_child(Flaky()), row.add_child(fw.Control(custom_minimum_size=(20, 20)))
    with pytest.raises(Bug):
        row.get_combined_minimum_size()
    flaky.is_broken = False
    assert row.size == fw.Vector2(27, 20)


@pytest.mark.parametrize("hook", ["_has_point", "_get_tooltip"])
def test_a_resting_pointer_does_not_raise_in_every_frame(root, driver, hook):
    control = root.add_child(fw.Button(size=(50, 50), tooltip_text="Tip"))
    driver.move_mouse(control)
    driver.wait(1)
    setattr(control, hook, fail)
    control.position = 1, 1
    with pytest.raises(Bug):
        driver.step()
    driver.step(3)


def test_a_popup_closes_whatever_its_listeners_do(root, driver, game):
    holder = root.add_child(fw.Control())
    dialog = holder.add_child(fw.AcceptDialog())
    dialog.popup_centered()
    for signal in (holder.visibility_changed, dialog.get_ok_button().focus_exited, dialog.popup_hide):
        signal.connect(fail)
    with pytest.raises(Bug):
        holder.hide()
    driver.tap("w")
    assert game.polled == {"up"}


def use_dialog(dialog, driver):
    dialog.dialog_text = "Sure?"
    actions = heard(dialog.custom_action)
    button = dialog.add_button("Later")
    dialog.popup_centered()
    driver.click(button)
    return actions == ["Later"]


def use_menu(menu, driver):
    chosen = heard(menu.index_pressed)
    menu.popup()
    menu.set_focused_item(1)
    driver.tap("enter")
    return chosen == [1]


def use_list(rows, driver):
    rows.get_button("jump").grab_focus()
    driver.tap("enter", "w")
    driver.click(button_named(rows, "Keep both"))
    return "w" in map(str, driver.tree.input_map.get_bindings(fw.BindingSlot("jump")))


def use_rebind_menu(menu, driver):
    driver.tree.root.size = 900, 700
    menu.hide()
    menu.show()
    return use_list(menu.list, driver)


def use_debugger(debugger, driver):
    debugger.close_console()
    driver.tap("w")
    driver.type("`tree\n")
    return debugger.get_trace_lines() and "/root/Game" in "".join(debugger.get_console_lines())


WIDGETS = {
    "dialog": (fw.ConfirmationDialog, "popup", use_dialog),
    "menu": (lambda: fw.PopupMenu(items=["a", "b"]), "popup", use_menu),
    "list": (lambda: fw.RebindList(actions=["jump"]), "show", use_list),
    "rebind menu": (lambda: fw.RebindMenu(actions=["jump"]), "show", use_rebind_menu),
    "debugger": (lambda: fw.InputDebugger(tracing=True), "open_console", use_debugger),
}


@pytest.mark.parametrize("how", ["free", "queue_free"])
@pytest.mark.parametrize("name", WIDGETS)
def test_any_built_in_child_may_be_freed(tree, driver, game, name, how):
    make, opening, use = WIDGETS[name]
    index, count = -1, 0
    while index < count:
        widget = tree.root.add_child(make())
        getattr(widget, opening)()
        driver.step()
        below = widget.walk()[1:]
        for child in widget.get_children() if index < 0 else [below[index]]:
            getattr(child, how)()
        driver.step(2)
        assert use(widget, driver), index
        widget.free()
        tree.input_map.set_bindings({fw.BindingSlot("jump"): ["space"]})
        index, count = index + 1, len(below)


def test_a_dialog_whose_children_are_all_freed_still_has_its_buttons(root, driver):
    dialog = root.add_child(fw.ConfirmationDialog(dialog_text="Quit?"))
    dialog.popup_centered()
    for child in dialog.get_children():
        child.queue_free()
    driver.step(2)
    answers = heard(dialog.confirmed)
    driver.click(button_named(dialog, "OK"))
    assert answers and dialog.get_label().text == dialog.dialog_text
