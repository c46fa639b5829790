"""The items of Godot's default theme, for the widgets that we have."""

from __future__ import annotations

from typing import Any

from framework.core import Color, Vector2
from framework.ui.theme import godot_icons as icons
from framework.ui.theme.list_items import strokes
from framework.ui.theme.palette import CLEAR, Palette, items_for
from framework.ui.theme.stylebox import StyleBox, StyleBoxEmpty, StyleBoxFlat, StyleBoxLine


def _grey(value: float, alpha: float = 1.0) -> Color:
    return Color(value, value, value, alpha)


_TEXT, _BRIGHT, _FAINT = _grey(0.875), _grey(0.95), _grey(0.875, 0.5)
_WELL, _FAINT_WELL, _FILL, _LIT = _grey(0.1, 0.6), _grey(0.1, 0.3), _grey(1, 0.4), _grey(1, 0.75)


def godot_items() -> dict[str, dict[str, Any]]:
    """They lie over ours, so that there is something for the items and variations that Godot lacks."""
    found = items_for(Palette(surface=_grey(0.25), text=_TEXT, radius=3))
    for theme_type, items in (
        _text_items() | _button_items() | _range_items() | _panel_items() | _widget_items() | _list_items()
    ).items():
        found[theme_type] = found.get(theme_type, {}) | items
    return found | {"PrimaryButton": {}}


def _padded(style: StyleBox, x: float, y: float) -> StyleBox:
    style.content_margin_left = style.content_margin_right = x
    style.content_margin_top = style.content_margin_bottom = y
    return style


def _box(color: Color, x: float = 4, y: float = 4, radius: float = 3, **others: Any) -> StyleBox:
    return _padded(StyleBoxFlat(bg_color=color, corner_radius=radius, **others), x, y)


def _text_items() -> dict[str, dict[str, Any]]:
    return {
        "Control": {
            "font_disabled_color": _FAINT,
            "focus": _box(_LIT, draw_center=False, border_width=2, expand_margin=2),
        },
        "Label": {"font_color": Color.WHITE, "font_shadow_color": _grey(0, 0), "shadow_outline_size": 1},
        "HeaderSmall": {"font_size": 20},
        "HeaderMedium": {"font_size": 24},
        "HeaderLarge": {"font_size": 28},
        "TooltipPanel": {"panel": _box(_grey(0, 0.5), 8, 2)},
        "TooltipLabel": {"font_color": _TEXT, "font_size": 16},
        "LineEdit": {
            "normal": _box(_WELL, border_width_bottom=2, border_color=_grey(0, 0.6)),
            "read_only": _box(_FAINT_WELL, border_width_bottom=2, border_color=_grey(0, 0.3)),
            "font_selected_color": Color.WHITE,
            "font_uneditable_color": _FAINT,
            "font_placeholder_color": _grey(0.875, 0.6),
            "caret_color": _BRIGHT,
            "caret_width": 1,
            "selection_color": _grey(0.5),
            "clear": icons.cross(),
            "clear_button_color": _TEXT,
        },
        "TextEdit": {
            "normal": _box(_WELL, border_width_bottom=2, border_color=_grey(0, 0.6)),
            "read_only": _box(_FAINT_WELL, border_width_bottom=2, border_color=_grey(0, 0.3)),
            "font_placeholder_color": _grey(0.875, 0.6),
            "font_readonly_color": _FAINT,
            "caret_color": _TEXT,
            "caret_width": 1,
            "selection_color": _grey(0.5),
            "current_line_color": Color(0.25, 0.25, 0.26, 0.8),
            "wrap_offset": 10,
            "bar_separation": 0,
        },
        "RichTextLabel": {
            "default_color": Color.WHITE,
            "link_color": CLEAR,
            "selection_color": Color(0.1, 0.1, 1, 0.8),
            "shadow_outline_size": 1,
        }
        | dict.fromkeys(("line_separation", "bar_separation"), 0)
        | dict.fromkeys(("table_h_separation", "table_v_separation"), 3)
        | dict.fromkeys(("text_highlight_h_padding", "text_highlight_v_padding"), 3)
        | dict.fromkeys(("underline_alpha", "strikethrough_alpha"), 50),
    }


def _button_items() -> dict[str, dict[str, Any]]:
    fills = {"normal": _WELL, "hover": _grey(0.225, 0.6), "pressed": _grey(0, 0.6), "disabled": _FAINT_WELL}

    def bare(x: float, *states: str) -> dict[str, Any]:
        return {state: _padded(StyleBoxEmpty(), x, 4) for state in (*fills, *states)}

    return {
        "Button": {state: _box(fill) for state, fill in fills.items()}
        | dict.fromkeys(("font_hover_color", "font_focus_color"), _BRIGHT)
        | dict.fromkeys(("font_pressed_color", "font_hover_pressed_color"), Color.WHITE)
        | {"h_separation": 4},
        "FlatButton": bare(4) | {"pressed": _box(_grey(0, 0.51))},
        "CheckBox": bare(4, "hover_pressed") | icons.check_icons(),
        "CheckButton": bare(6, "hover_pressed") | icons.switch_icons(),
        "OptionButton": {state: _box(fill, 8) for state, fill in fills.items()} | {"arrow": icons.arrow()},
    }


def _range_items() -> dict[str, dict[str, Any]]:
    tracks = {"slider": _WELL, "grabber_area": _FILL, "grabber_area_highlight": _LIT}
    grabbers = {"grabber": _FILL, "grabber_highlight": _LIT, "grabber_pressed": _grey(0.75, 0.75)}
    return {
        "Slider": {name: _box(fill, radius=4) for name, fill in tracks.items()} | icons.grabber_icons(),
        "HSlider": {"tick": icons.tick(4, 8)},
        "VSlider": {"tick": icons.tick(8, 4)},
        "ProgressBar": {
            "background": _box(_FAINT_WELL, 2, 2, 6),
            "fill": _box(_FILL, 2, 2, 6),
            "font_color": _BRIGHT,
            "font_size": 16,
        },
        "ScrollBar": {name: _box(fill, radius=10) for name, fill in grabbers.items()},
        "HScrollBar": {"scroll": _box(_WELL, 0, 4, 10)},
        "VScrollBar": {"scroll": _box(_WELL, 4, 0, 10)},
        "ScrollContainer": {"bar_separation": 0},
    }


def _panel_items() -> dict[str, dict[str, Any]]:
    line = _padded(StyleBoxLine(color=_grey(0.5)), 4, 0)
    frame = _box(_grey(0.25), 10, 8, expand_margin=8, expand_margin_top=32, expand_margin_bottom=6)
    frame.content_margin_top = 28
    return {
        "Panel": {"panel": _box(_WELL, 0, 0)},
        "PanelContainer": {"panel": _box(_WELL, 0, 0)},
        "Separator": {"separation": 4},
        "HSeparator": {"separator": line},
        "VSeparator": {"separator": _padded(StyleBoxLine(color=_grey(0.5), vertical=True), 0, 4)},
        "Popup": {"panel": _box(_grey(0.25), 0, 0, 0), "backdrop_color": CLEAR},
        "PopupPanel": {"panel": _box(_WELL)},
        "PopupMenu": {
            "panel": _box(_grey(0.25), border_width=2, border_color=_grey(0.175)),
            "hover": _box(_grey(0.4)),
            **dict.fromkeys(("separator", "labeled_separator_left", "labeled_separator_right"), line),
            "font_accelerator_color": _grey(0.7, 0.8),
            "indent": 10,
            "submenu": strokes(_grey(1, 0.45), (2, 5, 5, 8, 2, 11), size=(8, 16)),
            "font_hover_color": _TEXT,
            "font_disabled_color": _grey(0.4, 0.8),
            "font_separator_color": _TEXT,
            "h_separation": 4,
            "v_separation": 4,
            "item_start_padding": 2,
            "item_end_padding": 2,
            "outline_size": 0,
        }
        | icons.check_icons(),
        "AcceptDialog": {"panel": _box(_grey(0.25), 8, 8, 0), "buttons_separation": 10},
        "Window": {
            "embedded_border": frame,
            "title_color": _TEXT,
            "title_font_size": 16,
            "title_height": 36,
            "close": icons.cross(),
            "close_h_offset": 18,
            "close_v_offset": 24,
        },
    }


def _widget_items() -> dict[str, dict[str, Any]]:
    hover, pressed, nothing = _box(_grey(0.225, 0.6)), _box(_grey(0, 0.6)), StyleBoxEmpty()
    square_below: dict[str, Any] = {"corner_radius_bottom_left": 0, "corner_radius_bottom_right": 0}
    spin_box: dict[str, Any] = {"buttons_width": 16, "buttons_vertical_separation": 0}
    for way, direction in (("up", Vector2.UP), ("down", Vector2.DOWN)):
        inks = {"": _TEXT, "_hover": _BRIGHT, "_pressed": _BRIGHT, "_disabled": _FAINT}
        fills = {"": nothing, "_hovered": hover, "_pressed": pressed, "_disabled": nothing}
        spin_box |= {way + state: icons.chevron(16, 8, direction) for state in inks}
        spin_box |= {f"{way}{state}_icon_modulate": ink for state, ink in inks.items()}
        spin_box |= {f"{way}_background{state}": fill for state, fill in fills.items()}
    return {
        "SpinBox": spin_box,
        "LinkButton": {"font_color": _TEXT, "font_pressed_color": Color.WHITE}
        | dict.fromkeys(("font_hover_color", "font_focus_color"), _BRIGHT),
        "ColorPickerButton": {"normal": _box(_WELL), "hover": hover, "pressed": pressed, "disabled": _box(_FAINT_WELL)}
        | dict.fromkeys(("font_color", "font_hover_color", "font_focus_color"), Color.WHITE)
        | {"font_pressed_color": _grey(0.8), "font_disabled_color": _grey(0.9, 0.3)},
        "ColorPickerPopup": {"panel": _box(_grey(0.25), 8, 8)},
        "ColorPicker": {"sv_width": 256, "sv_height": 256, "h_width": 30},
        "SplitContainer": {"autohide": 1, "grabber_highlight": None}
        | {"h_grabber": icons.grip(8, 48), "v_grabber": icons.grip(48, 8)},
        "HSplitContainer": {"grabber": icons.grip(8, 48)},
        "VSplitContainer": {"grabber": icons.grip(48, 8)},
        "FoldableContainer": {
            "panel": _box(_WELL, corner_radius_top_left=0, corner_radius_top_right=0),
            "title_panel": pressed.duplicate(**square_below),
            "title_hover_panel": hover.duplicate(**square_below),
            "title_collapsed_panel": pressed,
            "title_collapsed_hover_panel": hover,
            "focus": _box(_LIT, draw_center=False, border_width=2),
            "hover_font_color": _BRIGHT,
            "collapsed_font_color": Color.WHITE,
            "font_outline_color": Color.WHITE,
            "h_separation": 2,
            "expanded_arrow": icons.chevron(16, 16, Vector2.DOWN, 0.4),
            "expanded_arrow_mirrored": icons.chevron(16, 16, Vector2.UP, 0.4),
            "folded_arrow": icons.chevron(16, 16, Vector2.RIGHT, 0.4),
            "folded_arrow_mirrored": icons.chevron(16, 16, Vector2.LEFT, 0.4),
        },
    }


def _list_items() -> dict[str, dict[str, Any]]:
    hover, pressed, ring = _box(_grey(0.225, 0.6)), _box(_grey(0, 0.6)), _text_items()["Control"]["focus"]
    buttons = {"normal": _box(_WELL), "hover": hover, "pressed": pressed, "disabled": _box(_FAINT_WELL)}
    rows = {
        "panel": _box(_WELL),
        "hovered": _box(_grey(1, 0.07)),
        **dict.fromkeys(("selected", "selected_focus"), _box(_grey(1, 0.3))),
        **dict.fromkeys(("hovered_selected", "hovered_selected_focus"), _box(_FILL)),
        **dict.fromkeys(("cursor", "cursor_unfocused"), ring),
        **dict.fromkeys(("font_selected_color", "font_hovered_selected_color"), Color.WHITE),
        **dict.fromkeys(("h_separation", "v_separation"), 4),
        "font_hovered_color": _BRIGHT,
        "guide_color": _grey(0.7, 0.25),
    }
    tab = _box(_FAINT_WELL, 10, 4, 0, border_width_left=1, border_width_right=1, border_color=_grey(0.175))
    tabs = {
        "tab_selected": _box(_WELL, 10, 4, 0, border_width_top=2, border_color=_LIT),
        "tab_unselected": tab.duplicate(bg_color=_grey(0, 0.6)),
        **dict.fromkeys(("tab_hovered", "tab_disabled"), tab),
        "tab_focus": ring,
        "button_highlight": _box(_WELL),
        "button_pressed": pressed,
        **dict.fromkeys(("font_selected_color", "font_hovered_color"), _BRIGHT),
        "font_unselected_color": _grey(0.7),
        **dict.fromkeys(("icon_disabled_color", "drop_mark_color"), Color.WHITE),
        "h_separation": 4,
        "close": icons.cross(),
    }
    return {
        "ItemList": rows | {"font_color": _grey(0.65), "icon_margin": 4, "scrollbar_h_separation": 0},
        "Tree": rows
        | icons.check_icons()
        | dict.fromkeys(("inner_item_margin_left", "inner_item_margin_right"), 0)
        | dict.fromkeys(("check_h_separation", "icon_h_separation", "button_margin"), 4)
        | {
            "panel": _box(_WELL).duplicate(content_margin_bottom=5),
            "font_color": _grey(0.7),
            "item_margin": 16,
            "draw_guides": 1,
            "relationship_line_color": _grey(0.27),
            "drop_position_color": Color.WHITE,
            "select_arrow": icons.arrow(),
            "title_button_normal": pressed,
            "title_button_hover": _box(_WELL),
            "title_button_pressed": hover,
            "title_button_color": _TEXT,
            "button_hover": hover,
            "button_pressed": pressed,
            "custom_button": _box(_WELL),
        },
        "TabBar": tabs,
        "TabContainer": tabs | {"panel": _box(_WELL, 0, 0), "icon_separation": 4},
        "MenuBar": buttons | {"font_hover_color": _BRIGHT, "font_pressed_color": Color.WHITE},
        "MenuButton": {"font_disabled_color": _grey(1, 0.3)},
    }
