"""The default look, made from a handful of colours."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from framework.core import Color
from framework.ui.theme.list_items import list_items
from framework.ui.theme.stylebox import StyleBoxEmpty, StyleBoxFlat

CLEAR = Color.TRANSPARENT
FONT_ROLES = "normal", "bold", "italics", "bold_italics", "mono"
_LIT_STATES = "hover", "pressed", "hover_pressed", "focus"


class Palette(NamedTuple):
    """The colours and roundness from which `Theme.from_palette` makes a whole theme."""

    surface: Color = Color("#232837")
    """Panels. Buttons and borders are mixed from this and `text`."""
    text: Color = Color("#e9edf7")
    accent: Color = Color("#5b9dff")
    radius: float = 6.0
    players: tuple[Color, ...] = (Color("#ff7a70"), Color("#5ec8ff"), Color("#7ee08a"), Color("#ffd45e"))
    """The focus rings of local players, from player 1."""


@cache
def built_in_items() -> dict[str, dict[str, Any]]:
    return items_for(Palette())


def items_for(palette: Palette) -> dict[str, dict[str, Any]]:
    surface, text, accent, radius, players = palette
    well = surface.darkened(0.35) if surface.g < text.g else surface.lightened(0.6)
    on_accent = Color("#10131c") if 0.3 * accent.r + 0.6 * accent.g + 0.1 * accent.b > 0.5 else Color.WHITE

    def shade(amount: float) -> Color:
        return surface.lerp(text, amount)

    def box(fill: Color, border: Color = CLEAR, x: float = 0, y: float = 0, corner: float = radius) -> StyleBoxFlat:
        return StyleBoxFlat(
            bg_color=fill,
            border_color=border,
            border_width=1 if border.a else 0,
            corner_radius=corner,
            content_margin_left=x,
            content_margin_right=x,
            content_margin_top=y,
            content_margin_bottom=y,
        )

    def button(normal: Color, hover: Color, pressed: Color, x: float = 14, y: float = 7) -> dict[str, Any]:
        disabled = shade(0.04).with_alpha(normal.a)
        fills = {"normal": normal, "hover": hover, "pressed": pressed, "disabled": disabled}
        return {state: box(fill, x=x, y=y) for state, fill in fills.items()}

    def spin_arrow(way: str) -> dict[str, Any]:
        fills = {
            "": shade(0.13),
            "_hovered": shade(0.21),
            "_pressed": surface.lerp(accent, 0.45),
            "_disabled": shade(0.04),
        }
        inks = {"": text, "_hover": text, "_pressed": text, "_disabled": shade(0.38)}
        return (
            {f"{way}_background{state}": box(fill, corner=radius * 0.66) for state, fill in fills.items()}
            | {f"{way}{state}_icon_modulate": ink for state, ink in inks.items()}
            | dict.fromkeys(way + state for state in inks)
        )

    outline = {"outline_size": 0, "font_outline_color": Color.BLACK}
    checks = dict.fromkeys(("checked", "unchecked", "checked_disabled", "unchecked_disabled"))
    glow, pill = text.with_alpha(0.07), 99.0
    ring = box(accent.with_alpha(0), accent.lightened(0.25), corner=radius).duplicate(border_width=2)
    return {
        **list_items(palette, box, well, on_accent),
        "Control": {
            "font_size": 16,
            "font_color": text,
            "font_disabled_color": shade(0.38),
            "accent_color": accent,
            "focus": ring,
            "player_colors": players,
        },
        "Label": {
            "normal": StyleBoxEmpty(),
            "line_spacing": 3,
            "paragraph_spacing": 0,
            "shadow_outline_size": None,
            "font_shadow_color": CLEAR,
            "shadow_offset_x": 1,
            "shadow_offset_y": 1,
        }
        | outline,
        "HeaderLarge": {"font_size": 30, "bold": True},
        "HeaderMedium": {"font_size": 22, "bold": True},
        "HeaderSmall": {"font_size": 17, "bold": True},
        "Caption": {"font_size": 14, "font_color": shade(0.65)},
        "KeyCap": {"normal": box(shade(0.12), shade(0.35), 8, 2), "font_size": 14, "bold": True},
        "Tooltip": {"normal": box(well, shade(0.25), 9, 5), "font_size": 14},
        "Overlay": {"normal": box(well.with_alpha(0.85), x=10, y=8), "font_size": 13},
        "Panel": {"panel": box(surface, shade(0.1), corner=radius * 1.5)},
        "PanelContainer": {"panel": box(surface, shade(0.1), 14, 14, radius * 1.5)},
        "Popup": {"panel": box(surface, shade(0.22), 20, 18, radius * 1.5), "backdrop_color": Color(0, 0, 0, 0.55)},
        "Console": {"panel": box(well, x=12, y=10, corner=0), "backdrop_color": CLEAR},
        "Button": button(shade(0.13), shade(0.21), surface.lerp(accent, 0.45))
        | outline
        | {"h_separation": 8, "icon_max_width": 0, "line_spacing": 0, "icon": None, "hover_pressed": None}
        | {f"font_{state}_color": None for state in _LIT_STATES}
        | {f"icon_{state}_color": Color.WHITE for state in ("normal", *_LIT_STATES)}
        | {"icon_disabled_color": Color(1, 1, 1, 0.4)},
        "OptionButton": {"arrow": None, "arrow_margin": 4, "modulate_arrow": 0},
        "PrimaryButton": button(accent, accent.lightened(0.18), accent.darkened(0.15))
        | {"font_color": on_accent, "focus": ring.duplicate(border_color=text)},
        "EmptyBinding": {"normal": box(shade(0.06), x=14, y=7), "font_color": shade(0.45)},
        "MenuBar": button(shade(0.08), shade(0.16), surface.lerp(accent, 0.45), 12, 6)
        | outline
        | {"h_separation": 4, "font_hover_color": None, "font_pressed_color": None},
        "CheckBox": button(CLEAR, glow, CLEAR, 6)
        | checks
        | {f"radio_{name}": None for name in checks}
        | {"checkbox_checked_color": Color.WHITE, "checkbox_unchecked_color": Color.WHITE},
        "CheckButton": button(CLEAR, glow, CLEAR, 6)
        | checks
        | {"button_checked_color": Color.WHITE, "button_unchecked_color": Color.WHITE},
        "Switch": {"off_color": shade(0.3), "well_color": well, "mark_color": on_accent, "knob_color": Color.WHITE}
        | {"check_v_offset": 0},
        "LineEdit": {
            "normal": box(well, shade(0.18), 10, 7),
            "read_only": box(surface, shade(0.12), 10, 7),
            "font_placeholder_color": shade(0.45),
            "caret_color": text,
            "caret_width": 1.5,
            "selection_color": accent.with_alpha(0.4),
            "font_selected_color": None,
            "font_uneditable_color": None,
            "minimum_character_width": 4,
            "clear": None,
            "clear_button_color": shade(0.65),
        }
        | outline,
        "TextEdit": {
            "normal": box(well, shade(0.18), 10, 7),
            "read_only": box(surface, shade(0.12), 10, 7),
            "background_color": CLEAR,
            "font_placeholder_color": shade(0.45),
            "font_readonly_color": shade(0.75),
            "font_selected_color": None,
            "caret_color": text,
            "caret_width": 1.5,
            "selection_color": accent.with_alpha(0.4),
            "current_line_color": glow,
            "line_spacing": 4,
            "wrap_offset": 4,
            "bar_separation": 4,
        }
        | outline,
        "RichTextLabel": {
            "normal": StyleBoxEmpty(),
            "link_color": accent.lightened(0.25 * (surface.g < text.g)),
            "selection_color": accent.with_alpha(0.4),
            "line_separation": 3,
            "paragraph_separation": 0,
            "table_h_separation": 12,
            "table_v_separation": 6,
            "text_highlight_h_padding": 2,
            "text_highlight_v_padding": 1,
            "underline_alpha": 80,
            "strikethrough_alpha": 80,
            "shadow_offset_x": 1,
            "shadow_offset_y": 1,
            "bar_separation": 6,
        }
        | dict.fromkeys(("default_color", "font_selected_color", "shadow_outline_size"))
        | dict.fromkeys(("font_shadow_color", "table_odd_row_bg", "table_even_row_bg", "table_border"), CLEAR)
        | {f"{role}_{item}": None for role in FONT_ROLES for item in ("font", "font_size")}
        | outline,
        "Slider": {
            "slider": box(shade(0.18), corner=pill),
            "grabber_area": box(accent, corner=pill),
            "grabber": box(Color.WHITE.darkened(0.08), shade(0.4), corner=pill),
            "grabber_highlight": box(Color.WHITE, accent, corner=pill),
            "grabber_area_highlight": None,
            "grabber_disabled": None,
            "grabber_size": 18,
            "grabber_offset": 0,
            "center_grabber": 0,
            "tick": None,
            "tick_offset": 0,
            "thickness": 6,
            "tick_color": shade(0.3),
        },
        "ProgressBar": {"background": box(well, x=4, y=3), "fill": box(surface.lerp(accent, 0.7)), "font_size": 14}
        | outline,
        "ScrollContainer": {"panel": StyleBoxEmpty(), "bar_separation": 6}
        | dict.fromkeys(("scroll", "grabber", "grabber_highlight", "bar_width")),
        "ScrollBar": {
            "scroll": box(text.with_alpha(0.06), corner=pill),
            "grabber": box(shade(0.3), corner=pill),
            "grabber_highlight": box(shade(0.42), corner=pill),
            "grabber_pressed": box(shade(0.55), corner=pill),
            "bar_width": 8,
        }
        | dict.fromkeys(("increment", "increment_highlight", "decrement", "decrement_highlight"))
        | dict.fromkeys(("padding_left", "padding_top", "padding_right", "padding_bottom"), 0),
        "SpinBox": {"buttons_width": 22, "field_and_buttons_separation": 2, "buttons_vertical_separation": 2}
        | {"set_min_buttons_width_from_icons": 1}
        | spin_arrow("up")
        | spin_arrow("down"),
        "LinkButton": {f"font_{state}_color": None for state in _LIT_STATES}
        | {"font_color": accent.lerp(text, 0.25), "font_hover_color": accent.lerp(text, 0.6), "underline_spacing": 2}
        | outline,
        "ColorPickerButton": button(shade(0.13), shade(0.21), surface.lerp(accent, 0.45), 5, 5),
        "ColorPickerPopup": {"panel": box(shade(0.05), shade(0.22), 10, 10), "backdrop_color": CLEAR},
        "ColorPicker": {"sv_width": 220, "sv_height": 140, "h_width": 22},
        "SplitContainer": {"separation": 12, "minimum_grab_thickness": 6, "autohide": 0, "grabber": None}
        | dict.fromkeys(("h_grabber", "v_grabber"), box(shade(0.3), corner=pill))
        | {"grabber_highlight": box(accent, corner=pill), "split_bar_background": StyleBoxEmpty()},
        "FoldableContainer": {"panel": box(CLEAR, x=10, y=8), "h_separation": 6}
        | dict.fromkeys(("title_panel", "title_collapsed_panel"), box(shade(0.08), x=8, y=6))
        | dict.fromkeys(("title_hover_panel", "title_collapsed_hover_panel"), box(shade(0.15), x=8, y=6))
        | dict.fromkeys(("hover_font_color", "collapsed_font_color"), text)
        | dict.fromkeys(("expanded_arrow", "expanded_arrow_mirrored", "folded_arrow", "folded_arrow_mirrored"))
        | outline,
        "FlowContainer": {"h_separation": 4, "v_separation": 4},
        "Separator": {"separation": 9, "color": shade(0.14), "separator": None},
        "BoxContainer": {"separation": 4},
        "GridContainer": {"h_separation": 4, "v_separation": 4},
        "MarginContainer": dict.fromkeys(("margin_left", "margin_top", "margin_right", "margin_bottom"), 0),
    }
