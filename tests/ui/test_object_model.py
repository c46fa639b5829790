"""Controls as objects: their properties, their resources, a game's own names, and being freed."""

import weakref

import pytest

import framework as fw
from framework.ui.parts import HidesParts
from tests.support.garbage import leaving_no_cycles

pytestmark = pytest.mark.usefixtures("small_heap")

EXPORTED = [getattr(fw.ui, name) for name in fw.ui.__all__]
CONTROLS = [kind for kind in EXPORTED if isinstance(kind, type) and issubclass(kind, fw.Node)]


def test_a_control_is_one_class():
    assert fw.Control.__bases__ == (fw.CanvasItem,)
    assert (fw.OptionButton.__bases__, fw.PopupMenu.__bases__) == (fw.MenuButton.__bases__, (HidesParts, fw.Popup))


def test_the_property_list_has_the_right_types():
    types = {each.name: each.type for each in fw.CheckBox.get_property_list()}
    assert (types["anchor_left"], types["offset_top"], types["disabled"]) == (float, float, bool)
    assert (types["scale"], types["mouse_filter"], types["focus_mode"]) == (fw.Vector2, fw.MouseFilter, fw.FocusMode)
    assert (types["theme"], types["button_group"]) == (fw.Theme | None, fw.ButtonGroup | None)
    assert types["focus_next"] == fw.Control | str | None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[(name, 3) for name in ("size", "position", "scale", "text", "theme_type_variation", "label_settings")],
        *[(name, "big") for name in ("theme", "offset_left", "anchor_top", "font_size", "mouse_filter")],
    ],
)
def test_nonsense_is_refused_at_once(name, value):
    with pytest.raises((TypeError, ValueError), match=str(value)):
        setattr(fw.Label(), name, value)


def test_a_subclass_has_its_private_names_to_itself(root, driver):
    class Chooser(fw.OptionButton):
        def _ready(self):
            self._text = self._items = self._layout = self._theme = self._size = "mine"

    chooser = root.add_child(Chooser(items=["a", "b"]))
    driver.click(chooser)
    driver.tap("down", "enter")
    assert (chooser.text, chooser._text, chooser._items) == ("b", "mine", "mine")


def test_a_copy_of_a_theme_follows_its_style_boxes(root):
    theme, box = fw.Theme(), fw.StyleBoxFlat()
    theme.set_stylebox("normal", "Button", box)
    button = root.add_child(fw.Button(theme=theme.duplicate()))
    theme.clear_item("normal", "Button")
    before = button.size.x
    box.content_margin_left = 10
    assert button.size.x == before + 10


def test_a_theme_stops_following_a_style_box_that_it_has_let_go():
    theme, box, changes = fw.Theme(), fw.StyleBoxFlat(), []
    theme.set_stylebox("normal", "Button", box)
    theme.set_stylebox("normal", "Button", fw.StyleBoxEmpty())
    theme.changed.connect(lambda: changes.append(theme))
    box.bg_color = "red"
    assert not changes


def test_a_copy_of_a_group_or_a_shortcut_is_its_own():
    group, shortcut = fw.ButtonGroup(allow_unpress=True), fw.Shortcut(events="f5")
    button = fw.CheckBox(button_group=group)
    shortcut.duplicate().events.append("f6")
    assert group.get_buttons() == [button] and not group.duplicate().get_buttons() and shortcut.events == ["f5"]


def test_a_duplicate_has_the_same_settings_and_still_follows_its_theme(root):
    column = root.add_child(
        fw.VBoxContainer(theme=fw.Theme(default_font_size=30), anchors_preset=fw.LayoutPreset.CENTER)
    )
    column.add_child(fw.Label(text="x", font_color="red"))
    column.add_child(fw.OptionButton(items=["a", "b"], selected=1)).set_item_id(1, 7)
    copy = root.add_child(column.duplicate())
    label, chooser = copy.get_children()
    assert copy.get_rect() == column.get_rect() and chooser.get_selected_id() == 7
    assert label.theme_overrides == {"font_color": fw.Color.RED}


class Alike(fw.Button):
    def __eq__(self, other):
        return True

    def __len__(self):
        return 0


def test_controls_are_told_apart_by_identity(root, driver):
    popup = root.add_child(fw.Popup())
    column = popup.add_child(fw.ScrollContainer(custom_minimum_size=(200, 200))).add_child(fw.VBoxContainer())
    first, second, third = (column.add_child(Alike(text="row")) for _ in range(3))
    first.focus_neighbor_bottom, entered = third, []
    third.focus_entered.connect(lambda: entered.append(third))
    popup.popup_centered()
    assert first.has_focus()
    driver.tap("down")
    assert third.has_focus() and len(entered) == 1
    driver.tap("up")
    assert second.has_focus()
    for row in (first, third):
        driver.move_mouse(row)
        assert root.gui_get_hovered_control() is row and row.is_hovered()
    assert not first.is_hovered()


@pytest.mark.parametrize("kind", CONTROLS)
def test_a_freed_control_needs_no_collector(root, driver, kind):
    theme, group = fw.Theme(), fw.ButtonGroup()

    def use_and_free():
        column = root.add_child(fw.VBoxContainer(theme=theme))
        node, neighbour = column.add_child(kind()), column.add_child(fw.CheckBox(button_group=group))
        if isinstance(node, fw.OptionButton | fw.PopupMenu):
            node.items = ["a", "b"]
        if isinstance(node, fw.Popup):
            node.popup_centered()
        if isinstance(node, fw.Control):
            node.custom_minimum_size, node.tooltip_text = (50, 50), "tip"
            node.focus_next, neighbour.focus_next = neighbour, node
            driver.click(node)
            driver.move_mouse((10, 10))
            driver.wait(0.6)
        ghosts = [weakref.ref(each) for each in column.walk()]
        column.queue_free()
        return ghosts

    use_and_free()  # loads fonts and modules
    driver.step()
    with leaving_no_cycles():
        ghosts = use_and_free()
        driver.step(2)
        assert not [ghost for ghost in ghosts if ghost() is not None]


def test_a_popup_neither_keeps_nor_focuses_a_freed_control(root, driver):
    button, dialog = root.add_child(fw.Button()), root.add_child(fw.AcceptDialog())
    button.grab_focus()
    dialog.popup_centered()
    ghost = weakref.ref(button)
    button.free()
    del button
    assert ghost() is None
    driver.tap("escape")
    assert not dialog.visible and root.gui_get_focus_owner() is None


def test_a_popup_cannot_open_again_as_it_is_freed(root, driver):
    popup = root.add_child(fw.Popup())
    popup.popup_centered()
    popup.popup_hide.connect(lambda: (popup.hide(), popup.show()), one_shot=True)
    popup.free()
    driver.press("w")
    assert driver.input.is_key_pressed(fw.Key.W)


@pytest.mark.parametrize("part", ["get_ok_button", "get_cancel_button", "get_label", "get_children"])
def test_a_dialog_opens_without_the_parts_that_a_game_has_freed(root, driver, part):
    dialog = root.add_child(fw.ConfirmationDialog(dialog_text="Sure?"))
    found = getattr(dialog, part)()
    for each in found if isinstance(found, list) else [found]:
        each.free()
    dialog.add_child(fw.LineEdit())
    dialog.popup_centered()
    driver.tap("escape")
    assert not dialog.visible
