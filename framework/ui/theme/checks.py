"""Which theme items there are, and what each takes. A game's own Controls and variations may add their own."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from framework import ui  # whose classes load when they are first needed
from framework.canvas import Texture2D
from framework.core import Color, Resource
from framework.core.color import as_color, color_or_none
from framework.core.conversions import finite, not_negative
from framework.core.errors import UnknownNameError, unknown
from framework.core.subclassing import is_engine_class, subclasses_of
from framework.text.font import Font
from framework.ui.theme.palette import FONT_ROLES, built_in_items
from framework.ui.theme.stylebox import StyleBox

ANY_CONTROL = "Control"
_ICONS = "icon", "arrow", "clear", "tick"

if TYPE_CHECKING:
    ThemeItem = Any
else:

    class ThemeItem:
        """The annotation of an item's value, from which a scene file learns its type."""

        @staticmethod
        def _fw_type_for(name):
            if name.endswith(("font", "color", "_modulate")):
                return (Font if name.endswith("font") else Color) | None
            is_style = _conversions().get(name) in (_as_style_box, _as_optional_style_box, _as_grabber)
            return (StyleBox if is_style else Resource) | Any


def lineage_of(theme_type: str) -> tuple[str, ...]:
    """The types that one of the framework's Controls finds items under, from the most general. Others have none."""
    return getattr(getattr(ui, theme_type), "_fw_theme_types", ()) if theme_type in ui.__all__ else ()


def as_override(kind: Any, name: str, value: Any, themed: Callable[[], Collection[str]]) -> Any:
    """Checks an item for one Control of a class. `themed` gives those that its themes have."""
    native = native_items(kind._fw_theme_types)
    if name not in native and name not in themed() and (is_engine_class(kind) or _is_misspelt(name, value, native)):
        raise UnknownNameError(unknown(f"{kind.__name__} theme item", name, native))
    return as_item(name, value, native)


def as_theme_entry(theme_type: str, name: str, value: Any) -> Any:
    """Checks an item for a theme's type, which may be a variation or a class that does not exist yet."""
    types = lineage_of(theme_type)
    if name in (native := native_items(types or (ANY_CONTROL, theme_type))) and types:
        return as_item(name, value, native)
    if types:
        for each in ui.__all__:
            getattr(ui, each)  # so that all of its subclasses exist
    kinds = [each for each in subclasses_of(ui.Control) if theme_type in each._fw_theme_types]
    if not kinds:
        require_spelling("theme type", theme_type, built_in_items())
    used = {each for kind in kinds for each in native_items(kind._fw_theme_types)} or _conversions()
    if name not in used and ((types and theme_type != ANY_CONTROL) or _is_misspelt(name, value, used)):
        raise UnknownNameError(unknown(f"{theme_type} theme item", name, used))
    return as_item(name, value, used if kinds else native)


def as_item(name: str, value: Any, native: Collection[str]) -> Any:
    """What to keep for an item. Only the `native` ones, which the framework's widgets read, have a fixed kind."""
    try:
        if name in native:
            return _conversions()[name](value)
        return color_or_none(value) if name.endswith("color") else value
    except (TypeError, ValueError) as error:
        error.args = (f'the theme item "{name}" cannot be {value!r:.80}: {error}',)
        raise


@cache
def native_items(types: tuple[str, ...]) -> frozenset[str]:
    return frozenset({"font", "bold", *(name for each in types for name in built_in_items().get(each, ()))})


def kinds_of_items() -> dict[str, str]:
    """Under which heading Godot keeps each of the items that our widgets read."""
    styles = dict.fromkeys((_as_style_box, _as_optional_style_box), "styles")
    kinds = styles | {as_color: "colors", color_or_none: "colors", _as_icon: "icons", _as_grabber: "icons"}
    found = {name: kinds.get(convert, "constants") for name, convert in _conversions().items()}
    return found | {name: f"{kind}s" for name in found for kind in ("font", "font_size") if name.endswith(kind)}


def require_spelling(role: str, name: str, known: Collection[str]) -> None:
    """For a name that may be a game's own, unless it is one slip of the finger from a known one."""
    if name not in known and (meant := [each for each in known if _is_slip(name, each)]):
        raise UnknownNameError(unknown(role, name, meant))


def _is_misspelt(name: str, value: Any, known: Collection[str]) -> bool:
    """Whether it is one slip from an item that would take this value. So a style box may be called `front`."""
    return any(_is_slip(name, each) and _takes(each, value) for each in known)


def is_taken(name: str, value: Any) -> bool:
    """Whether no widget would refuse the value under this name."""
    return name not in _conversions() or _takes(name, value)


def _takes(name: str, value: Any) -> bool:
    try:
        _conversions()[name](value)
    except (TypeError, ValueError):
        return False
    return True


def _is_slip(typed: str, meant: str) -> bool:
    """After the first letter: one more, less or wrong, or two that are swapped. A digit is there on purpose."""
    a, b = typed.lower(), meant.lower()
    while a and a[0] == b[:1]:
        a, b = a[1:], b[1:]
    return len(a) < len(typed) and not a[:1].isdigit() and (a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b)


@cache
def _conversions() -> Mapping[str, Callable[[Any], Any]]:
    by_type: dict[type, Callable[[Any], Any]] = {Color: as_color, type(None): color_or_none, tuple: _as_colors}
    examples = [pair for items in built_in_items().values() for pair in items.items()]
    found = {
        name: _as_style_box if isinstance(example, StyleBox) else by_type.get(type(example), _as_number)
        for name, example in examples
    }
    found |= {name: _as_icon for name, example in examples if isinstance(example, Texture2D)}
    found |= {name: color_or_none for name, example in examples if example is None and found[name] is as_color}
    found |= {name: _as_icon for name in found if name in _ICONS or name.removesuffix("_disabled").endswith("checked")}
    found |= dict.fromkeys(("hover_pressed", "grabber_area_highlight", "separator"), _as_optional_style_box)
    found |= dict.fromkeys(("grabber", "grabber_highlight", "grabber_disabled", "h_grabber", "v_grabber"), _as_grabber)
    found |= {way + state: _as_icon for way in ("up", "down") for state in ("", "_hover", "_pressed", "_disabled")}
    found |= {name: _as_icon for name in found if name.startswith(("increment", "decrement", "expanded_", "folded_"))}
    found |= {"scroll": _as_optional_style_box, "bar_width": _as_optional_size}
    found |= {f"{role}_font": _as_optional_font for role in (*FONT_ROLES, "title_button")}
    found |= {f"{role}_font_size": _as_optional_size for role in (*FONT_ROLES, "title_button")}
    sizes = {"font_size": _as_size, "outline_size": _as_size, "shadow_outline_size": _as_optional_size}
    return found | sizes | {"font": _as_font, "bold": _as_flag}


def _of_kind(kind: Any, wanted: str) -> Callable[[Any], Any]:
    def check(value: object) -> object:
        if not isinstance(value, kind):
            raise TypeError(f"it takes {wanted}")
        return value

    return check


_as_style_box = _of_kind(StyleBox, "a StyleBox, such as a StyleBoxFlat")
_as_optional_style_box = _of_kind(StyleBox | None, "a StyleBox, such as a StyleBoxFlat")
_as_grabber = _of_kind(StyleBox | Texture2D | None, "a StyleBox or a Texture2D")
_as_icon = _of_kind(Texture2D | None, "a Texture2D")
_as_font = _of_kind(Font, "a Font")
_as_optional_font = _of_kind(Font | None, "a Font")
_as_flag = _of_kind(bool, "true or false")


def _as_number(value: Any) -> float:
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise TypeError("it takes a number")
    return value if isinstance(value, int) else finite(value)


def _as_size(value: Any) -> float:
    return not_negative(_as_number(value))


def _as_optional_size(value: Any) -> float | None:
    return None if value is None else _as_size(value)


def _as_colors(colors: Any) -> tuple[Color, ...]:
    if not isinstance(colors, list | tuple) or not colors:
        raise TypeError("it takes a list of one or more colours")
    return tuple(map(as_color, colors))
