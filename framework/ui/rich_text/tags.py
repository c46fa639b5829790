"""What each BBCode tag does. One that cannot be obeyed raises ValueError or LookupError, before it writes anything."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any

from framework.canvas import Font, FontVariation, Texture2D
from framework.core import Color, NodePath, Rect2, Transform2D, Vector2
from framework.text.font import as_tag
from framework.ui.enums import HorizontalAlignment, InlineAlignment, ListType, MetaUnderline, TextDirection
from framework.ui.rich_text.document import Document
from framework.ui.rich_text.effects import BUILT_IN, RichTextEffect

# BBCode may come from a player, so nothing in it is larger than this.
MAX_FONT_SIZE, MAX_OUTLINE, MAX_PIXELS, MAX_PERCENT, MAX_COLUMNS, MAX_BULLET = 512, 64, 4096, 100, 64, 16

Loader = Callable[[str, type], Any]
_VALUE = r"""(?:"[^"]*"|'[^']*'|\S*)"""
_OPTION, _HEAD = re.compile(rf" (\w+)=({_VALUE})"), re.compile(f"={_VALUE}")
_NUMBER = re.compile(r"\s*[-+]?(?:\d{1,12}\.?\d*|\.\d+)")
_LANGUAGE = re.compile(r"[\w-]{0,35}", re.ASCII)
_CHARACTERS = {"lb": "[", "rb": "]", "br": "\r", "shy": "\xad", "alm": "\u061c", "wj": "\u2060"} | {
    name: chr(first + index)
    for first, names in ((0x200C, "zwnj zwj lrm rlm"), (0x202A, "lre rle pdf lro rlo"), (0x2066, "lri rli fsi pdi"))
    for index, name in enumerate(names.split())
}
_ALIGNMENTS = {name: each for each in HorizontalAlignment for name in (each.name.lower(), each.name[0].lower())}
_DIRECTIONS = {name: TextDirection(n) for n, each in enumerate(("auto", "ltr", "rtl")) for name in (each, each[0])}
_OF_THE_PICTURE = {"top": 0, "t": 0, "center": 1, "c": 1, "bottom": 2, "b": 2, "baseline": 3, "l": 3}
_OF_THE_TEXT = {"top": 0, "t": 0, "center": 4, "c": 4, "baseline": 8, "l": 8, "bottom": 12, "b": 12}
_NUMBERINGS = {"1": ListType.NUMBERS, "a": ListType.LETTERS, "i": ListType.ROMAN}
_UNDERLINES = {"never": MetaUnderline.NEVER, "always": MetaUnderline.ALWAYS, "hover": MetaUnderline.ON_HOVER}
_SPACINGS = {"glyph": "gl", "space": "sp", "top": "top", "bottom": "bt"}


class Tag:
    """Such as `[img=top width=20]`."""

    def __init__(self, name: str, source: str, text: str, load: Loader) -> None:
        self.name, self.rest, self.load = name, source[len(name) :], load
        self.text = text  # from it to the next tag

    @property
    def value(self) -> str:
        """All that follows its `=`, which it must have."""
        if not self.rest.startswith("="):
            raise ValueError(f"[{self.name}] needs a value")
        return _unquoted(self.rest[1:])

    @cached_property
    def options(self) -> dict[str, str]:
        """The value that follows its name, if any, is under ""."""
        head = _HEAD.match(self.rest)
        found = {name: _unquoted(value) for name, value in _OPTION.findall(self.rest, head.end() if head else 0)}
        return found | {"": _unquoted(head[0][1:])} if head else found

    def get(self, *names: str) -> str:
        return next((self.options[each] for each in names if each in self.options), "")

    def take_text(self) -> str:
        text, self.text = self.text, ""
        return text


def push_effect(document: Document, tag: Tag, effect: RichTextEffect) -> None:
    document.push_customfx(effect, {name: _guessed(value) for name, value in tag.options.items()})


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _number(text: str, most: float = MAX_PIXELS) -> float:
    """As in Godot, it is whatever number the text starts with, or 0."""
    number = float(found[0]) if (found := _NUMBER.match(text)) else 0.0
    if abs(number) > most:
        raise ValueError(f"the limit is {most}")
    return number


def _length(text: str) -> float:
    return _number(text, MAX_PERCENT if text.endswith("%") else MAX_PIXELS)


@lru_cache(maxsize=256)
def _color(text: str, default: Any = None) -> Any:
    try:
        return Color.html(text[:32])
    except ValueError:
        return default


def _rect(text: str) -> Rect2:
    return Rect2(*map(_number, text.split(","))) if text.count(",") == 3 else Rect2()


def _guessed(text: str) -> Any:
    if "," in text:
        return [_guessed(each) for each in text.split(",")]
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if text.startswith("$"):
        return NodePath(text[1:])
    return _color(text, text) if text.startswith("#") else {"true": True, "false": False}.get(text, text)


def _inline_alignment(words: list[str], default: InlineAlignment) -> InlineAlignment:
    if not words or words[0] not in _OF_THE_PICTURE:
        return default
    return InlineAlignment(_OF_THE_PICTURE[words[0]] | _OF_THE_TEXT[words[:2][-1]])


def _opentype(text: str) -> tuple[tuple[str, float], ...]:
    pairs = (each.partition("=") for each in text.split(",") if each)
    return tuple((as_tag(name.strip()), _number(value or "1")) for name, _, value in pairs)


def _switches(text: str) -> tuple[tuple[str, int], ...]:
    return tuple((name, max(int(value), 0)) for name, value in _opentype(text))


def _language(text: str) -> str:
    if not _LANGUAGE.fullmatch(text):
        raise ValueError("no such language")
    return text


def _bare(act: Callable[[Document], None]) -> Callable[[Document, Tag], None]:
    def obey(document: Document, tag: Tag) -> None:
        if tag.rest:
            raise ValueError(f"[{tag.name}] takes nothing")
        act(document)

    return obey


def _tint(document: Document, tag: Tag) -> None:
    document.push_style(**{tag.name: _color(tag.value)})


def _line(document: Document, tag: Tag) -> None:
    push = document.push_underline if tag.name == "u" else document.push_strikethrough
    push(_color(tag.get("color"), Color.TRANSPARENT))


def _character(document: Document, tag: Tag) -> None:
    if not (code := int(tag.value[:8], 16)) or 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
        raise ValueError("no such character")
    document.add_text(chr(code))


def _font(document: Document, tag: Tag) -> None:
    face = document.levels[-1].style.face
    variation: dict[str, Any] = {
        f"spacing_{side}": _number(tag.get(f"{side}_spacing", short), MAX_OUTLINE) for side, short in _SPACINGS.items()
    }
    variation["variation_embolden"] = round(_number(tag.get("embolden", "emb"), 2), 1)
    variation["variation_opentype"] = _opentype(tag.get("opentype_variation", "otv"))
    variation["opentype_features"] = _switches(tag.get("opentype_features", "otf"))
    if slant := round(_number(tag.get("slant", "sln"), 2), 2):
        variation["variation_transform"] = Transform2D(Vector2(1, slant), Vector2.DOWN, Vector2.ZERO)
    size, path = max(int(_number(tag.get("size", "s"), MAX_FONT_SIZE)), 0), tag.get("", "name", "n")
    path = tag.value if path and len(tag.options) == 1 and "" in tag.options else path  # it may have spaces
    changes = dict(face.variation) | {name: value for name, value in variation.items() if value}
    font = tag.load(path, Font) if path else face.font
    if index := int(_number(tag.get("face_index", "fi"))):
        font = FontVariation(tag.load(path, Font), variation_face_index=index)
        font.get_height()  # which fails now, and not while drawing, if the file has no such face
    document.push_face(font=font, size=size or face.size, variation=tuple(changes.items()))


def _features(document: Document, tag: Tag) -> None:
    variation = dict(document.levels[-1].style.face.variation) | {"opentype_features": _switches(tag.value)}
    document.push_face(variation=tuple(variation.items()))


def _link(document: Document, tag: Tag) -> None:
    if tag.rest.startswith("="):
        document.push_meta(tag.value)
    else:
        underline = _UNDERLINES[tag.get("underline") or "always"]
        document.push_meta(tag.get("href") or _unquoted(tag.text), underline, tag.get("tooltip"))


def _paragraph(document: Document, tag: Tag) -> None:
    alignment, direction = _ALIGNMENTS.get(tag.get("align")), _DIRECTIONS.get(tag.get("direction", "dir"))
    stops = [_number(each) for each in tag.get("tab_stops").split(",") if each]
    document.push_paragraph(alignment, direction, _language(tag.get("language", "lang")), tab_stops=stops)


def _list(document: Document, tag: Tag) -> None:
    numbering, bullet = tag.get("type") or "1", tag.get("bullet") or "•"
    if len(bullet) > MAX_BULLET:
        raise ValueError("the bullet is too long")
    kind = ListType.DOTS if tag.name == "ul" else _NUMBERINGS[numbering.lower()]
    document.push_list(0, kind, numbering.isupper(), bullet)


def _image(document: Document, tag: Tag) -> None:
    width, _, height = tag.get("").partition("x") if tag.get("")[:1].isdigit() else ("", "", "")
    width, height = tag.get("width") or width, tag.get("height") or height
    document.add_image(
        tag.load(_unquoted(tag.text), Texture2D),
        _length(width),
        _length(height),
        _color(tag.get("color"), Color.WHITE),
        _inline_alignment(tag.get("align", "").split(","), InlineAlignment.CENTER),
        _rect(tag.get("region")),
        pad=tag.get("pad") == "true",
        tooltip=tag.get("tooltip"),
        width_in_percent=width.endswith("%"),
        height_in_percent=height.endswith("%"),
    )
    tag.take_text()
    document.push_style()


def _rule(document: Document, tag: Tag) -> None:
    width, height = tag.get("width") or "90%", tag.get("height") or "2"
    color, alignment = _color(tag.get("color"), Color.WHITE), _ALIGNMENTS[tag.get("align") or "center"]
    document.add_hr(_length(width), _length(height), color, alignment, width.endswith("%"), height.endswith("%"))


def _drop_cap(document: Document, tag: Tag) -> None:
    path, size = tag.get("font", "f"), _number(tag.get("font_size") or "48", MAX_FONT_SIZE)
    outline = _number(tag.get("outline_size"), MAX_OUTLINE), _color(tag.get("outline_color"), Color.BLACK)
    font = tag.load(path, Font) if path else None
    document.push_dropcap(tag.text, font, int(size), _rect(tag.get("margins")), _color(tag.get("color")), *outline)
    tag.take_text()
    document.push_style()


def _table(document: Document, tag: Tag) -> None:
    columns, *words = tag.options[""].split(",")
    row = int(_number(words[2])) if len(words) > 2 else -1
    count = max(int(_number(columns, MAX_COLUMNS)), 1)
    document.push_table(count, _inline_alignment(words, InlineAlignment.TOP), row)


def _cell(document: Document, tag: Tag) -> None:
    padding, ratio, table = _rect(tag.get("padding")).abs(), tag.get("", "expand"), document.levels[-1].table
    if ratio and table is not None:
        column = len(table.cells) % len(table.columns)
        document.set_table_column_expand(column, True, int(_number(ratio)), tag.get("shrink") != "false")
    document.push_cell()
    document.set_cell_padding(padding)
    if (border := _color(tag.get("border"))) is not None:
        document.set_cell_border_color(border)
    if fills := tag.get("bg"):
        odd, even = (_color(each, Color.TRANSPARENT) for each in (fills.split(",") * 2)[:2])
        document.set_cell_row_background_color(odd, even)


def _built_in_effect(document: Document, tag: Tag) -> None:
    effect, env = BUILT_IN[tag.name][0], BUILT_IN[tag.name][1].copy()
    for name in env.keys() & tag.options.keys():
        env[name] = _color(tag.options[name], env[name]) if name == "color" else _number(tag.options[name])
    document.push_customfx(effect, env)


ALONE: dict[str, Callable[[Document, Tag], None]] = {
    **{name: _bare(partial(Document.add_text, text=text)) for name, text in _CHARACTERS.items()},
    "char": _character,
    "hr": _rule,
}
"""The tags that are never closed."""

PAIRED: dict[str, Callable[[Document, Tag], None]] = {
    "b": _bare(Document.push_bold),
    "i": _bare(Document.push_italics),
    "code": _bare(Document.push_mono),
    **dict.fromkeys(("u", "s"), _line),
    **dict.fromkeys(("color", "bgcolor", "fgcolor", "outline_color"), _tint),
    "outline_size": lambda document, tag: document.push_outline_size(int(_number(tag.value, MAX_OUTLINE))),
    "font_size": lambda document, tag: document.push_font_size(int(_number(tag.value, MAX_FONT_SIZE))),
    "font": _font,
    **dict.fromkeys(("opentype_features", "otf"), _features),
    "lang": lambda document, tag: document.push_language(_language(tag.value)),
    "url": _link,
    "hint": lambda document, tag: document.push_hint(tag.value),
    **{each.name.lower(): _bare(partial(Document.push_paragraph, alignment=each)) for each in HorizontalAlignment},
    "p": _paragraph,
    "indent": _bare(partial(Document.push_indent, level=1)),
    **dict.fromkeys(("ul", "ol"), _list),
    "img": _image,
    "dropcap": _drop_cap,
    "table": _table,
    "cell": _cell,
    **dict.fromkeys(BUILT_IN, _built_in_effect),
}
