"""Each Control and style has Godot's defaults, enum numbers and theme items, apart from those listed here."""

import json
from fnmatch import fnmatch
from pathlib import Path

import pytest

import framework as fw

CLASSES = json.loads((Path(__file__).parent / "saved" / "menus" / "classes.json").read_text(encoding="utf-8"))

# A scene that sets one of these is told so, unless its value makes no difference or the reader translates it.
LACKING = {
    "Control": "accessibility_* layout_mode localize_numeral_system "
    "mouse_force_pass_scroll_events tooltip_auto_translate_mode "
    "language text_direction structured_text_* autowrap_trim_flags",
    "Label": "justification_flags paragraph_separator tab_stops",
    "BaseButton": "shortcut_feedback shortcut_in_tooltip align_to_largest_stylebox *_mirrored",
    "LineEdit": "backspace_deletes_* caret_mid_grapheme *_menu_enabled drag_and_drop_* draw_control_chars "
    "icon_expand_mode right_icon_scale middle_mouse_paste_enabled virtual_keyboard_* clear_button_color_pressed",
    "ScrollBar": "scroll_focus *crement*",  # no picture, where Godot has an empty one
    "ScrollContainer": "draw_focus_border *scroll_hint*",
    "Popup": "always_on_top borderless content_scale_* exclude_from_capture extend_to_title force_native "
    "initial_position keep_title_visible max_size min_size *imize_disabled mode mouse_passthrough* nonclient_area "
    "popup_w* sharp_corners title transient* transparent unfocusable unresizable wrap_controls dialog_close_on_escape",
    "PopupMenu": "prefer_native_menu shrink_* system_menu_id font_separator font_separator_size *separator_outline* "
    "submenu_mirrored",
    "MenuBar": "prefer_global_menu start_index font_focus_color font_hover_pressed_color",
    "ItemList": "*scroll_hint*",
    "Tree": "*scroll_hint* scroll_border scroll_speed scrollbar_margin_* scrollbar_v_separation *_hl_line_* *_dimmed* "
    "custom_button_* arrow_collapsed_mirrored title_button_font*",
    "TabBar": "drop_mark",
    "TabContainer": "all_tabs_in_front drop_mark menu_highlight",
    "SpinBox": "*_separator updown",
    "SplitContainer": "drag_area_highlight_in_editor *touch_dragger*",
    "FoldableContainer": "title_text_direction",
    "ColorPickerButton": "edit_intensity bg",
    "ColorPicker": "edit_intensity add_preset *_arrow center_slider_grabbers color_hue color_script focused_* "
    "label_width margin menu_option overbright_indicator picker_cursor* picker_focus_* sample_* screen_picker shape_*",
    "StyleBoxFlat": "anti_aliasing_size",
    "LabelSettings": "stacked_*",
}
DIFFERENT = {
    "Control": "focus_neighbor_* focus_next focus_previous",  # None, and not an empty path
    "OptionButton": "toggle_mode",  # it does not stay down while its list is open
    **dict.fromkeys(("LinkButton", "MenuButton", "MenuBar"), "focus_mode"),  # none, with no screen reader to take it
    "PopupMenu": "size",  # it fits its items
    "AcceptDialog": "ok_button_text",  # "OK", which is what an empty one shows
    "StyleBox": "content_margin_*",  # the border's width, and not -1
}
MEMBERS_LACKING = {
    *("FOCUS_ACCESSIBILITY", "VC_GLYPHS_RTL"),
    *("MODE_OKHSL", "SHAPE_OKHSL_CIRCLE", "SHAPE_OK_HS_RECTANGLE", "SHAPE_OK_HL_RECTANGLE"),
}


def is_listed(table, holder, name):
    lists = (patterns for kind, patterns in table.items() if isinstance(holder, getattr(fw, kind)))
    return any(fnmatch(name, pattern) for patterns in lists for pattern in patterns.split())


def plain(value):
    """As the builder writes it."""
    if isinstance(value, fw.StyleBox):
        return [plain(value.get_minimum_size()), plain(getattr(value, "bg_color", getattr(value, "color", None)))]
    if isinstance(value, fw.Resource):
        return plain(value.get_size()) if isinstance(value, fw.Texture2D) else None
    if value is None or isinstance(value, str | int):
        return value
    return round(value, 3) if isinstance(value, float) else list(map(plain, value))


@pytest.fixture(params=CLASSES)
def example(request, folder):
    if issubclass(getattr(fw, kind := request.param), fw.Node):
        return folder.build(f'[node name="A" type="{kind}"]')
    return fw.load_resource(folder.write("a.tres", f'[gd_resource type="{kind}" format=3]'))


def test_defaults(example):
    is_control = isinstance(example, fw.Control) and not isinstance(example, fw.Popup)
    defaults = (CLASSES["Control"]["defaults"] if is_control else {}) | CLASSES[type(example).__name__]["defaults"]
    for name, expected in defaults.items():
        if not hasattr(example, name):
            assert is_listed(LACKING, example, name), name
        elif name == "size":
            assert is_listed(DIFFERENT, example, name) or plain(example.size) == expected
        elif not (is_listed(DIFFERENT, example, name) or name == "anchors_preset"):
            assert plain(getattr(example, name)) == expected, name


def test_enum_numbers(example):
    for name, members in CLASSES[type(example).__name__]["enums"].items():
        if hasattr(example, name):
            ours = type(getattr(example, name)).__members__
            for title, number in members.items():
                is_same = any(title.endswith(each) and member == number for each, member in ours.items())
                assert is_same or title in MEMBERS_LACKING or title.endswith("_MAX"), title


def test_theme_items(example):
    for name, expected in CLASSES[type(example).__name__]["items"].items():
        if not is_listed(LACKING, example, name):
            assert plain(example.get_theme_item(name)) == expected, name
