"""The default look of lists, trees, tabs and menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from framework.core import Color
from framework.ui.theme.godot_icons import Icon, Pen
from framework.ui.theme.stylebox import StyleBoxEmpty, StyleBoxFlat, StyleBoxLine

if TYPE_CHECKING:
    from framework.ui.theme.palette import Palette

_SIDES = "left", "top", "right", "bottom"
_DOWN, _RIGHT, _LEFT = (4, 6, 8, 10, 12, 6), (6, 4, 10, 8, 6, 12), (10, 4, 6, 8, 10, 12)
_TICK, _DASH = (4, 8.3, 6.9, 11.2, 12.2, 5.1), (4, 8, 12, 8)


def list_items(
    palette: Palette, box: Callable[..., StyleBoxFlat], well: Color, on_accent: Color
) -> dict[str, dict[str, Any]]:
    surface, text, accent, radius, _ = palette
    shade, clear, small = partial(surface.lerp, text), Color.TRANSPARENT, radius * 0.66
    outline = {"outline_size": 0, "font_outline_color": Color.BLACK}
    glow, lit, brighter = (
        box(each, corner=small) for each in (text.with_alpha(0.07), *map(accent.with_alpha, (0.3, 0.4)))
    )
    marks = _marks(accent, on_accent, shade(0.3), well)
    rows = outline | {
        "panel": box(well, shade(0.18), 4, 4),
        "hovered": glow,
        **dict.fromkeys(("selected", "selected_focus"), lit),
        **dict.fromkeys(("hovered_selected", "hovered_selected_focus"), brighter),
        "cursor": box(accent.with_alpha(0), accent.lightened(0.25), corner=small),
        "cursor_unfocused": StyleBoxEmpty(),
        "font_hovered_color": None,
        "font_selected_color": None,
        "font_hovered_selected_color": None,
        "guide_color": clear,
        "scrollbar_h_separation": 4,
    }
    title, line = box(shade(0.08), x=6, y=4, corner=0), StyleBoxLine(color=shade(0.18), grow_begin=-4, grow_end=-4)
    tab = box(shade(0.06), x=14, y=7).duplicate(corner_radius_bottom_left=0, corner_radius_bottom_right=0)
    tabs = outline | {
        "tab_selected": tab.duplicate(bg_color=shade(0.16), border_width_bottom=2, border_color=accent),
        "tab_hovered": tab.duplicate(bg_color=shade(0.12)),
        "tab_unselected": tab,
        "tab_disabled": tab.duplicate(bg_color=shade(0.02)),
        "tab_focus": box(accent.with_alpha(0), accent.lightened(0.25)).duplicate(border_width=2),
        "button_highlight": box(text.with_alpha(0.12), x=2, y=2, corner=small),
        "button_pressed": box(accent.with_alpha(0.4), x=2, y=2, corner=small),
        **dict.fromkeys(("font_selected_color", "font_hovered_color")),
        "font_unselected_color": shade(0.7),
        **{f"icon_{state}_color": Color.WHITE for state in ("selected", "hovered", "unselected")},
        "icon_disabled_color": Color(1, 1, 1, 0.4),
        "drop_mark_color": accent,
        "h_separation": 6,
        "icon_max_width": 0,
        "hover_switch_wait_msec": 500,
        "close": strokes(shade(0.7), (4, 4, 12, 12), (4, 12, 12, 4)),
        **{name: strokes(shade(0.7), way) for name, way in (("increment", _RIGHT), ("decrement", _LEFT))},
        **{name: strokes(text, way) for name, way in (("increment_highlight", _RIGHT), ("decrement_highlight", _LEFT))},
    }
    return {
        "ItemList": rows | {"h_separation": 12, "v_separation": 8, "icon_margin": 6, "line_separation": 2},
        "Tree": rows
        | {name: icon for name, icon in marks.items() if not name.startswith("radio")}
        | {f"inner_item_margin_{side}": 4 * (side in ("left", "right")) for side in _SIDES}
        | {
            **dict.fromkeys(("h_separation", "button_margin"), 2),
            **dict.fromkeys(("check_h_separation", "icon_h_separation"), 6),
            "v_separation": 4,
            "item_margin": 18,
            "icon_max_width": 0,
            "draw_guides": 0,
            "draw_relationship_lines": 0,
            "relationship_line_width": 1,
            "relationship_line_color": shade(0.2),
            "drop_position_color": accent,
            "dragging_unfold_wait_msec": 500,
            "arrow": strokes(shade(0.65), _DOWN),
            "arrow_collapsed": strokes(shade(0.65), _RIGHT),
            "select_arrow": strokes(shade(0.65), _DOWN),
            "updown": strokes(shade(0.65), (4.5, 6, 8, 2.5, 11.5, 6), (4.5, 10, 8, 13.5, 11.5, 10)),
            "title_button_normal": title,
            "title_button_hover": title.duplicate(bg_color=shade(0.15)),
            "title_button_pressed": title.duplicate(bg_color=surface.lerp(accent, 0.45)),
            "title_button_color": shade(0.8),
            "title_button_font": None,
            "title_button_font_size": None,
            "button_hover": box(text.with_alpha(0.12), x=4, y=4, corner=small),
            "button_pressed": box(accent.with_alpha(0.4), x=4, y=4, corner=small),
            "custom_button": box(shade(0.13), corner=small),
            "editor_color": surface,
        },
        "TabBar": tabs,
        "TabContainer": tabs
        | {
            "panel": box(surface, shade(0.1), 10, 10),
            "tabbar_background": StyleBoxEmpty(),
            "side_margin": 8,
            "icon_separation": 6,
            "menu": strokes(shade(0.7), (2, 4, 14, 4), (2, 8, 14, 8), (2, 12, 14, 12)),
        },
        "PopupMenu": outline
        | {name: icon for name, icon in marks.items() if not name.startswith("indeterminate")}
        | dict.fromkeys(("separator", "labeled_separator_left", "labeled_separator_right"), line)
        | dict.fromkeys(("font_accelerator_color", "font_separator_color"), shade(0.6))
        | dict.fromkeys(("item_start_padding", "item_end_padding"), 10)
        | {
            "panel": box(shade(0.05), shade(0.22), 4, 4),
            "backdrop_color": clear,
            "hover": lit,
            "font_hover_color": None,
            "h_separation": 8,
            "v_separation": 12,
            "indent": 12,
            "icon_max_width": 0,
            "gutter_compact": 1,
            "submenu": strokes(shade(0.65), (10, 4, 14, 8, 10, 12)),
        },
    }


def strokes(color: Color, *lines: tuple[float, ...], size: tuple[int, int] = (16, 16)) -> Icon:
    """Each line is the x and y of its points in turn."""
    return Icon(*size, partial(_paint_strokes, color, lines))


def _marks(accent: Color, on_accent: Color, border: Color, well: Color) -> dict[str, Icon]:
    painters = {
        "checked": partial(_paint_mark, accent, accent, 3.5, on_accent, _TICK),
        "indeterminate": partial(_paint_mark, accent, accent, 3.5, on_accent, _DASH),
        "unchecked": partial(_paint_mark, border, well, 3.5, on_accent, ()),
        "radio_checked": partial(_paint_mark, accent, on_accent, 8, on_accent, (), rim=4.5),
        "radio_unchecked": partial(_paint_mark, border, well, 8, on_accent, ()),
    }
    states = {"": 1.0, "_disabled": 0.4}
    return {
        name + state: Icon(16, 16, paint, alpha) for name, paint in painters.items() for state, alpha in states.items()
    }


def _paint_mark(
    edge: Color, fill: Color, radius: float, ink: Color, line: tuple[float, ...], pen: Pen, rim: float = 1.5
) -> None:
    pen.box(_bytes(edge), radius, 0, 0, 16, 16)
    pen.box(_bytes(fill), radius - rim, rim, rim, 16 - rim, 16 - rim)
    _paint_strokes(ink, (line,), pen)


def _paint_strokes(color: Color, lines: tuple[tuple[float, ...], ...], pen: Pen) -> None:
    for line in filter(None, lines):
        pen.line(_bytes(color), *line)


def _bytes(color: Color) -> tuple[int, ...]:
    return tuple(round(each * 255) for each in color)
