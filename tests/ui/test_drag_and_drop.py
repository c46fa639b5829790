"""Drag and drop, by mouse, keyboard and gamepad."""

import pytest

import framework as fw
from tests.support.garbage import leaving_no_cycles
from tests.support.ui import heard


class Holding:
    """It gives its item away, and takes one while it is empty."""

    item = preview = None

    def _get_drag_data(self, at_position):
        self.picked_at, self.preview = at_position, fw.Button(text="Preview")
        self.set_drag_preview(self.preview)
        return self.item and self

    def _can_drop_data(self, at_position, data):
        return self.item is None

    def _drop_data(self, at_position, data):
        self.item, data.item, self.dropped_at = data.item, None, at_position


class Slot(Holding, fw.ColorRect):
    pass


class ButtonSlot(Holding, fw.Button):
    pass


def row_of(parent, kind=Slot, **properties):
    row = parent.add_child(fw.HBoxContainer(separation=0, **properties))
    slots = [row.add_child(kind(custom_minimum_size=(50, 50))) for _ in range(3)]
    slots[0].item, slots[2].item = "sword", "shield"
    return slots


def items(slots):
    return [each.item for each in slots]


def pick_up(driver, at=(10, 10)):
    driver.move_mouse(at)
    driver.press("mouse/left")
    driver.move_mouse(fw.Vector2(*at) + fw.Vector2(11, 0))


UNMOVED, MOVED = ["sword", None, "shield"], [None, "sword", "shield"]


def test_the_mouse_carries_a_preview_and_drops(root, driver, game):
    first, second, _ = slots = row_of(root)
    began, ended = heard(root.gui_drag_began), heard(root.gui_drag_ended)
    driver.move_mouse((10, 10))
    driver.press("mouse/left")
    driver.move_mouse((20, 10))
    assert not root.gui_is_dragging()
    driver.move_mouse((70, 30))
    assert (
        root.gui_get_drag_data() is first and first.picked_at == (10, 10) and first.preview.global_position == (70, 30)
    )
    assert root.gui_get_hovered_control() is second and (len(began), len(ended)) == (1, 0)
    driver.release("mouse/left")
    assert items(slots) == MOVED and second.dropped_at == (20, 30) and len(ended) == 1
    assert first.is_drag_successful() and root.gui_is_drag_successful() and not fw.is_instance_valid(first.preview)
    assert not game.events and not game.polled


@pytest.mark.parametrize("end", ["refused", "nowhere", "escape", "right click", "lose focus", "code"])
def test_a_drag_that_fails_drops_nothing(root, driver, game, end):
    slots, ended = row_of(root), heard(root.gui_drag_ended)
    pick_up(driver)
    driver.move_mouse({"refused": slots[2], "nowhere": (400, 400)}.get(end, slots[1]))
    {
        "escape": lambda: driver.tap("escape"),
        "right click": lambda: driver.tap("mouse/right"),
        "lose focus": driver.lose_focus,
        "code": root.gui_cancel_drag,
    }.get(end, list)()
    driver.release("mouse/left")
    assert items(slots) == UNMOVED and len(ended) == 1 and not root.gui_is_drag_successful()
    assert not root.gui_is_dragging() and not fw.is_instance_valid(slots[0].preview)
    assert not game.polled and not [each for each in game.events if each.is_pressed()]


def test_no_data_means_no_drag_and_no_preview(root, driver):
    slots = row_of(root)
    pick_up(driver, (60, 10))
    assert not root.gui_is_dragging() and not fw.is_instance_valid(slots[1].preview)


def test_a_dragged_button_is_not_pressed(root, driver):
    slots = row_of(root, ButtonSlot)
    pressed = [heard(each.pressed) for each in slots]
    driver.drag(slots[0], slots[1])
    assert items(slots) == MOVED and not any(pressed) and not slots[0].button_pressed
    driver.click(slots[1])
    assert len(pressed[1]) == 1


@pytest.mark.parametrize(("stop", "expected"), [(fw.MouseFilter.PASS, MOVED), (fw.MouseFilter.STOP, UNMOVED)])
@pytest.mark.parametrize("covered", [0, 1])
def test_the_question_passes_up_as_the_mouse_does(root, driver, stop, expected, covered):
    slots = row_of(root)
    slots[covered].add_child(fw.Control(size=(50, 50), mouse_filter=stop))
    driver.drag(slots[0], slots[1])
    assert items(slots) == expected


@pytest.mark.parametrize(("accept", "right"), [("space", "right"), ("pad/a", "pad/dpad_right")])
def test_accept_picks_up_and_drops(root, driver, game, accept, right):
    slots = row_of(root)
    slots[0].grab_focus()
    driver.tap(accept, right)
    assert slots[0].preview.global_position == (75, 25) and slots[1].has_focus()
    driver.tap(accept)
    assert items(slots) == MOVED and slots[1].dropped_at == (25, 25) and not root.gui_is_dragging()
    assert not game.events and not game.polled


@pytest.mark.parametrize("kind", [Slot, ButtonSlot])
def test_accept_can_be_held_like_a_mouse_button(root, driver, game, kind):
    slots = row_of(root, kind)
    pressed = [heard(each.pressed) for each in slots if kind is ButtonSlot]
    slots[0].grab_focus()
    driver.press("pad/a")
    driver.tap("pad/left_stick_right")
    driver.release("pad/a")
    assert items(slots) == MOVED and not any(pressed) and not game.polled


def test_a_tap_still_presses_a_button_that_can_be_dragged(root, driver):
    first, *_ = row_of(root, ButtonSlot)
    pressed = heard(first.pressed)
    first.grab_focus()
    driver.tap("enter", "right")
    assert len(pressed) == 1 and not root.gui_is_dragging()


def test_accept_on_an_empty_slot_is_the_games(root, driver, game):
    row_of(root)[1].grab_focus()
    driver.tap("space")
    assert game.polled == {"jump"}


def test_a_drag_ends_with_the_menu_that_it_was_in(root, driver):
    first, *_ = row_of(root)
    first.grab_focus()
    driver.tap("enter")
    first.get_parent().hide()
    driver.step()
    assert not root.gui_is_dragging() and not fw.is_instance_valid(first.preview)


def test_a_new_scene_ends_a_drag(tree, root, driver):
    row_of(root)
    pick_up(driver)
    tree.change_scene_to_node(fw.Node())
    driver.step()
    assert not root.gui_is_dragging()


def test_each_player_carries_their_own(root, driver):
    rows = [row_of(root, player=player, position=(0, 100 * player)) for player in (1, 2)]
    for player, slots in enumerate(rows, 1):
        driver.input.for_player(player).assign_joypad(player - 1)
        slots[0].grab_focus()
        driver.tap("pad/a", "pad/dpad_right", device=player - 1)
    assert root.gui_get_drag_data(2) is rows[1][0]
    driver.tap("pad/b", device=0)
    driver.tap("pad/a", device=1)
    assert list(map(items, rows)) == [UNMOVED, MOVED]


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_forced_drag_is_dropped_by_the_next_press(root, driver, by_mouse):
    slots, preview = row_of(root), fw.Label(text="Sword")
    take = slots[0].get_parent().add_child(fw.Button(text="Take"))
    take.pressed.connect(lambda: take.force_drag(slots[0], preview))
    if by_mouse:
        driver.click(take)
        assert preview.global_position == take.get_global_rect().get_center()
        driver.click(slots[1])
    else:
        take.grab_focus()
        driver.tap("enter", "left", "left", "enter")
    assert items(slots) == MOVED and not fw.is_instance_valid(preview)


def test_forwarding_needs_no_subclass_and_leaves_no_cycle(root, driver):
    dropped = []
    with leaving_no_cycles():
        source, target = (root.add_child(fw.TextureRect(position=(x, 0), size=(50, 50))) for x in (0, 100))
        source.set_drag_forwarding(lambda at, source=source: source.size.x)
        target.set_drag_forwarding(None, lambda at, data: True, lambda at, data: dropped.append(data))
        driver.drag(source, target)
        source.grab_focus()
        driver.tap("enter", "right", "enter")
        source.free()
        target.free()
        del source, target
    assert dropped == [50, 50]


def test_the_source_may_be_freed_on_the_way(root, driver):
    source, dropped = row_of(root)[0], []
    target = root.add_child(fw.Control(position=(0, 100), size=(50, 50)))
    target.set_drag_forwarding(None, lambda at, data: True, lambda at, data: dropped.append(at))
    pick_up(driver)
    source.get_parent().free()
    driver.move_mouse(target)
    driver.release("mouse/left")
    assert dropped == [(25, 25)]


@pytest.mark.parametrize("hook", ["_get_drag_data", "_can_drop_data", "_drop_data"])
@pytest.mark.parametrize("deed", ["raise", "free", "cancel"])
def test_a_hook_may_do_anything(root, driver, hook, deed):
    def meddle(self, *arguments):
        answer = getattr(Holding, hook)(self, *arguments)
        {"raise": lambda: 1 / 0, "free": self.get_parent().free, "cancel": root.gui_cancel_drag}[deed]()
        return answer

    row_of(root, type("Meddler", (Slot,), {hook: meddle}))
    began, ended, errors = heard(root.gui_drag_began), heard(root.gui_drag_ended), 0
    for step in (lambda: pick_up(driver), lambda: driver.move_mouse((70, 10)), lambda: driver.release("mouse/left")):
        try:
            step()
        except ZeroDivisionError:
            errors += 1
    driver.step()
    assert errors == (deed == "raise") and len(began) == len(ended) and not root.gui_is_dragging()
    assert not root.find_children(kind=fw.CanvasLayer)


def test_a_slot_shows_its_focus_unless_it_is_given_none(root, driver):
    class Still(Slot):
        focus_mode = fw.FocusMode.NONE

    second = row_of(root, position=(10, 10))[1]
    before = driver.screenshot().getpixel((80, 8))
    second.grab_focus()
    assert driver.screenshot().getpixel((80, 8)) != before and not Still().focus_mode


def test_mistakes_are_named(root):
    control = root.add_child(fw.Control())
    with pytest.raises(RuntimeError, match="_get_drag_data"):
        control.set_drag_preview(fw.Label())
    with pytest.raises(ValueError, match="None"):
        control.force_drag(None)
    with pytest.raises(ValueError, match="no parent"):
        control.force_drag(1, control)
    with pytest.raises(RuntimeError, match="not in a tree"):
        fw.Control().force_drag(1)
