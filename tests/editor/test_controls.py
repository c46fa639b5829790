"""Controls from Godot's scenes: where they stand, and what they do."""

import gc
import json
import pickle
import sys
import weakref
from pathlib import Path

import pytest

import framework as fw

MENUS = Path(__file__).parent / "saved" / "menus"
RECTS = json.loads((MENUS / "rects.json").read_text(encoding="utf-8"))


@pytest.fixture
def driver():
    return fw.Driver(fw.SceneTree(size=(1152, 648)))


@pytest.fixture
def show(driver, folder):
    return lambda body: driver.tree.root.add_child(folder.build(body))


def saved(driver, name):
    return driver.tree.root.add_child(fw.load_scene(MENUS / f"{name}.tscn").instantiate())


@pytest.mark.parametrize("name", RECTS)
def test_every_control_stands_where_godot_puts_it(driver, caplog, name):
    scene = saved(driver, name)
    driver.tree.step()
    for path, expected in RECTS[name].items():
        corner, size = scene.get_node(path).get_global_rect()
        assert [*corner, *size] == pytest.approx(expected, abs=1.1), path
    assert not caplog.messages
    copy = driver.tree.root.add_child(scene.duplicate())
    assert [copy.get_node(path).size for path in RECTS[name]] == [scene.get_node(path).size for path in RECTS[name]]


@pytest.mark.parametrize("name", RECTS)
def test_every_menu_draws_in_every_state(driver, name):
    for control in saved(driver, name).walk():
        if isinstance(control, fw.Popup):
            control.popup_centered()
        elif control.focus_mode:
            control.grab_focus()
            driver.move_mouse(control.get_global_rect().get_center())
        driver.tree.step()
    assert len(driver.screenshot().getcolors(2**20)) > 10


def test_a_menu_can_be_pickled_and_is_freed_without_the_collector(driver):
    scene = saved(driver, "settings")
    copy = pickle.loads(pickle.dumps(fw.load_scene(MENUS / "settings.tscn").instantiate().get_node("Column")))
    assert copy.get_minimum_size() == scene.get_node("Column").get_minimum_size()
    scene.get_node("List").popup_centered()
    nodes = [weakref.ref(each) for each in scene.walk()]
    gc.disable()
    try:
        scene.free()
        del scene
        driver.tree.step()
        assert not any(each() is not None for each in nodes)
    finally:
        gc.enable()


def test_groups_shortcuts_and_neighbours(driver):
    column = saved(driver, "settings").get_node("Column")
    easy, hard, _, save = column.get_children()
    driver.click(easy)
    assert easy.button_pressed and not hard.button_pressed
    driver.tap("up")
    assert save.has_focus()
    presses = []
    save.pressed.connect(lambda: presses.append(1))
    driver.tap("s", "meta+s" if sys.platform == "darwin" else "ctrl+s", "pad/y")
    assert len(presses) == 2


def test_a_shortcut_context_is_kept_and_what_is_for_screen_readers_is_named(show, caplog):
    top = show("""
        [node name="Top" type="Control"]
        accessibility_name = "Menu"
        accessibility_controls_nodes = Array[NodePath]([NodePath("Save")])
        [node name="Save" type="Button" parent="." node_paths=PackedStringArray("shortcut_context")]
        shortcut_context = NodePath("..")
    """)
    assert top.get_node("Save").shortcut_context is top
    assert caplog.messages == [
        "scene.tscn:3: Control.accessibility_name is not supported, and is left out",
        "scene.tscn:4: Control.accessibility_controls_nodes is not supported, and is left out",
    ]


def test_an_option_button_has_its_items(driver):
    options = saved(driver, "settings").get_node("Column/Size")
    assert options.items == ["Small", "", "Large", "Huge"]
    assert (options.text, options.get_selected_id(), options.icon.get_width()) == ("Large", 7, 8)
    driver.click(options)
    assert [options.get_popup().is_item_checked(index) for index in range(4)] == [False, False, True, False]
    driver.tap("down", "up", "up", "enter")  # round, and onto neither the disabled item nor the separator
    assert options.selected == 0


def test_an_instance_changes_some_items(folder):
    folder.scene(
        '[node name="A" type="OptionButton"]\nitem_count = 2\nselected = 1\n'
        'popup/item_0/text = "One"\npopup/item_1/text = "Two"',
        "options.tscn",
    )
    options = folder.build("""
        [ext_resource type="PackedScene" path="res://options.tscn" id="1"]
        [node name="B" instance=ExtResource("1")]
        item_count = 3
        popup/item_0/text = "Uno"
        popup/item_2/text = "Tres"
    """)
    assert (options.items, options.selected) == (["Uno", "Two", "Tres"], 1)


def test_a_menu_may_stay_open_while_its_boxes_are_ticked(driver):
    menu = saved(driver, "settings").get_node("List")
    menu.index_pressed.connect(lambda index: menu.set_item_checked(index, not menu.is_item_checked(index)))
    menu.popup_centered()
    driver.tap("down", "down", "enter")
    assert menu.visible and not menu.is_item_checked(1)
    driver.tap("enter", "up", "enter")
    assert menu.is_item_checked(1) and not menu.visible and menu.get_item_id(0) == 4


def test_a_dialog_has_its_size_and_a_cross_that_cancels(driver):
    dialog, heard = saved(driver, "settings").get_node("Sure"), []
    dialog.canceled.connect(lambda: heard.append("canceled"))
    dialog.show()
    assert dialog.get_rect() == fw.Rect2(426, 264, 300, 120) and dialog.title == "Please Confirm..."
    driver.click((500, 250))
    assert dialog.visible
    driver.click((716, 248))
    assert heard == ["canceled"] and not dialog.visible


@pytest.mark.parametrize(("mode", "corner"), [("layout_mode = 1", (552, 302)), ("layout_mode = 0", (0, 0))])
def test_a_preset_counts_only_in_the_anchors_mode(show, mode, corner):
    top = show(f"""
        [node name="Top" type="Control"]
        anchor_right = 1.0
        anchor_bottom = 1.0
        [node name="Box" type="ColorRect" parent="."]
        custom_minimum_size = Vector2(48, 44)
        {mode}
        anchors_preset = 8
    """)
    assert top.get_node("Box").position == corner


def test_a_container_undoes_a_saved_scale_and_a_sprite_gives_an_area(show, folder):
    folder.write("badge.png", (MENUS.parent / "structure" / "badge.png").read_bytes())
    sprite = show("""
        [ext_resource type="Texture2D" path="res://badge.png" id="1"]
        [node name="Sprite" type="Sprite2D"]
        texture = ExtResource("1")
        [node name="Row" type="HBoxContainer" parent="."]
        anchor_right = 1.0
        [node name="Box" type="ColorRect" parent="Row"]
        layout_mode = 2
        scale = Vector2(2, 2)
    """)
    assert sprite.get_node("Row").size.x == 8 and sprite.get_node("Row/Box").scale == (1, 1)


def test_what_a_script_adds_matches_its_scene(driver, show, folder):
    hud = show('[node name="Hud" type="CanvasLayer"]\n[node name="Column" type="VBoxContainer" parent="."]')
    elsewhere = driver.tree.root.add_child(fw.Button(text="Play"))
    ours = elsewhere.get_minimum_size()
    for parent in (hud, hud.get_node("Column")):
        assert parent.add_child(fw.Button(text="Play")).get_minimum_size() == (41, 31) != ours
        assert parent.add_child(fw.Button(text="Play", built_in_theme=fw.BuiltInTheme.FRAMEWORK)).size == ours
        assert (
            parent.add_child(fw.load_scene(folder.write("b.yaml", "type: Button\ntext: Play")).instantiate()).size
            == ours
        )
    holder = fw.Node2D()
    elsewhere.reparent(hud.add_child(holder))
    assert elsewhere.get_minimum_size() == (41, 31)
    font = elsewhere.get_theme_default_font()
    assert font.get_string_size("Play", font_size=elsewhere.get_theme_default_font_size()) == (33, 23)


def test_our_own_menus_work_with_godots_theme(driver, show):
    top = show('[node name="Top" type="Control"]\nanchor_right = 1.0\nanchor_bottom = 1.0\ntooltip_text = "Hello"')
    driver.tree.input_map.add_action("jump", bindings=["space"])
    driver.move_mouse((5, 5))
    driver.wait(1)
    tooltip, label = driver.tree.root.find_child("Tooltip").get_child(0), top.add_child(fw.Label(text="Hello"))
    assert tooltip.size - label.size == (16, 4)
    top.add_child(fw.RebindMenu())
    top.add_child(fw.ActionPrompt(action="jump"))
    top.add_child(fw.AcceptDialog(dialog_text="Saved")).popup_centered()
    assert len(driver.screenshot().getcolors(2**20)) > 10


class Listener(fw.Node):
    def _ready(self):
        self.heard = []

    def _unhandled_input(self, event):
        if event.is_pressed():
            self.heard.append(event.button_index)


def test_a_hud_that_covers_the_screen_stops_clicks_but_not_polling_or_the_wheel(driver, show):
    driver.tree.input_map.add_action("fire", bindings=["mouse/left"])
    game, behind = driver.tree.root.add_child(Listener()), driver.tree.root.add_child(fw.Button(size=(50, 50)))
    hud = show("""
        [node name="Hud" type="Control"]
        anchor_right = 1.0
        anchor_bottom = 1.0
        [node name="Pause" type="Button" parent="."]
        offset_left = 100.0
        text = "Pause"
    """)
    for place, is_polled in (((20, 20), True), (hud.get_node("Pause"), False)):
        driver.move_mouse(place)
        driver.press("mouse/left")
        assert driver.input.is_action_pressed("fire") is is_polled and not behind.button_pressed
        driver.release("mouse/left")
        driver.tap("mouse/wheel_up")
    assert game.heard == [fw.MouseButton.WHEEL_UP] and not driver.input.is_action_pressed("fire")


def test_a_control_is_drawn_on_whole_pixels_and_measured_between_them(driver, show):
    box = show("""
        [node name="Box" type="ColorRect"]
        offset_left = 10.5
        offset_right = 20.5
        offset_bottom = 10.0
    """)
    row = [driver.screenshot().getpixel((x, 5))[0] == 255 for x in (10, 11, 20, 21)]
    assert row == [False, True, True, False] and box.global_position.x == 10.5
    box.rotation = 1
    assert box.get_global_rect().is_equal_approx(fw.Rect2(10.5, 0, 10, 10))


def test_what_we_lack_is_named_and_what_we_do_anyway_is_not(folder, caplog):
    folder.build("""
        [node name="Field" type="LineEdit"]
        mouse_force_pass_scroll_events = false
        text_direction = 1
        context_menu_enabled = false
        focus_mode = 3
    """)
    assert caplog.messages == [
        "scene.tscn:3: LineEdit.mouse_force_pass_scroll_events is not supported, and is left out"
    ]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("Control", "anchors_preset = 16"),
        ("Control", 'layout_mode = "1"'),
        ("Control", "focus_next = 3"),
        ("Control", "offset_left = nan"),
        ("Label", "theme_override_colors/font_color = 3"),
        ("Label", 'theme_override_fonts/font = "/etc/font.ttf"'),
        ("OptionButton", "item_count = 1000000000"),
        ("PopupMenu", "item_0/text = 5"),
        ("AcceptDialog", "size = 5"),
    ],
)
def test_a_wrong_value_is_refused_at_its_line(folder, kind, line):
    with pytest.raises(fw.ProjectError, match=r"scene\.tscn:3"):
        folder.build(f'[node name="A" type="{kind}"]\n{line}')
