"""Fonts. Text is measured from the game's own files, so layout is the same on any machine, with a window or without."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING, Any, Self

from framework.core import Property, Resource, Vector2, Vector3, remaps
from framework.core.conversions import as_character, not_negative
from framework.core.resource import follow_instead
from framework.core.vector2 import vector
from framework.text.enums import DEFAULT_FONT_SIZE, FILLS, WORDS, TextDirection
from framework.text.stack import Face, Stack, open_sans_at, packaged
from framework.text.typeface import Typeface, load_typeface

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.ImageFont import FreeTypeFont

    from framework.text.shaper import Shaper
    from framework.text.strings import Strings

_SEMIBOLD, _SIZES_KEPT = 600, 8
_BMFONT_SUFFIXES = ".fnt", ".font"
_AXIS_TAGS = {"weight": "wght", "width": "wdth", "slant": "slnt", "italic": "ital", "optical_size": "opsz"}


def as_tag(name: str | int) -> str:
    """OpenType's name for an axis or a feature: four letters, which Godot also writes as one number."""
    tag = (name % 2**32).to_bytes(4).decode("latin-1") if isinstance(name, int) else name.removeprefix("custom_")
    tag = _AXIS_TAGS.get(tag, tag)
    if not (len(tag) == 4 and tag.isascii() and tag.isprintable()):
        raise ValueError(f'{name!r} is no OpenType tag, which has four letters, as "wght" and "smcp" do')
    return tag


def _as_feature(value: int) -> int:
    if not 0 <= value < 2**16:
        raise ValueError(f"a feature is 0 for off, 1 for on, or the number of an alternative, and not {value!r}")
    return int(value)


def tag_table(storage: str, convert: Callable[[Any], float] = _as_feature) -> Any:
    """A property with numbers by OpenType's tags. It gives out copies, so that no change goes unnoticed."""

    def read(font: Font) -> dict[Any, float]:
        return dict(getattr(font, storage, ()))

    def write(font: Font, values: Mapping[Any, float]) -> None:
        setattr(font, storage, tuple((as_tag(name), convert(value)) for name, value in values.items()))
        font._fw_changed()

    return property(read, write)


class Font(Resource):
    """A font file from the project: TrueType, OpenType, WOFF, WOFF2, a collection, or a BMFont."""

    allow_system_fallback = Property(True, bool)
    """Whether what neither it nor its fallbacks have is drawn with the framework's fonts, and then the system's."""
    opentype_feature_overrides: dict[Any, int] = tag_table("_fw_feature_overrides")
    """Features to turn on or off, as in `{"liga": 0, "tnum": 1}`."""

    _fw_own_face: Face
    _fw_fallbacks: tuple[Font, ...] = ()
    _fw_known_stack: Stack | None = None
    _fw_known_strings: Mapping[tuple[float, int, bool], Strings] = {}

    def __init__(self, path: str | os.PathLike[str], **properties: Any) -> None:
        from framework.core.assets import find_asset

        file = remaps.file_for(self, find_asset(path, "font"), Font._fw_remap)
        if file.suffix.lower() in _BMFONT_SUFFIXES:
            from framework.text.bmfont import read_bmfont

            self._fw_own_face = Face(load_typeface(file, read_bmfont))
        else:
            self._fw_own_face = Face(load_typeface(file))
        super().__init__(**properties)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if not name.startswith("_fw_known")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for font in self._fw_fallbacks:
            follow_instead(self, "_fw_changed", None, font)

    @property
    def path(self) -> Path:
        """Its file."""
        return self._fw_typeface.path

    @property
    def fallbacks(self) -> list[Font]:
        """The fonts to try, in order, for letters that it lacks. Assign a whole list, of fonts or paths."""
        return list(self._fw_fallbacks)

    @fallbacks.setter
    def fallbacks(self, fonts: Iterable[Font | str | os.PathLike[str] | None]) -> None:
        if isinstance(fonts, Font | str | os.PathLike):
            raise TypeError(f"fallbacks is a list: write [{fonts!r}]")
        chosen = tuple(self._fw_as_part(each) for each in fonts if each is not None)
        for font in chosen:
            follow_instead(self, "_fw_changed", None, font)
        for font in self._fw_fallbacks:
            follow_instead(self, "_fw_changed", font, None)
        self._fw_fallbacks = chosen
        self._fw_changed()

    @staticmethod
    @cache
    def default(bold: bool = False, italic: bool = False) -> Font:
        """Roboto, from the font-roboto package."""
        style = "Bold" * bold + "Italic" * italic or "Regular"
        return Font._fw_of(Face(packaged("font_roboto", f"Roboto-{style}.ttf")))

    @staticmethod
    def from_image(path: str | os.PathLike[str], characters: str, columns: int, rows: int = 1) -> Font:
        """A font from a grid of equal cells, which hold these characters in order. Its own size is a cell's height."""
        from framework.core.assets import find_asset
        from framework.graphics.texture import decode_image
        from framework.text.bitmap import BitmapTypeface, Grid, sheet_from_grid

        file, cells = find_asset(path, "image"), ((ord(each), 0, 0, 0) for each in characters)
        return Font._fw_of(
            Face(BitmapTypeface(file, sheet_from_grid(decode_image(file, file), Grid(columns, rows), cells)))
        )

    def face(self, size: float) -> FreeTypeFont:
        """Pillow's font at a size in pixels, for drawing on images."""
        from PIL import ImageFont

        typeface = self._fw_typeface
        if not typeface.face.glyph_count:
            raise TypeError(f"{typeface.path.name} is a bitmap font, which Pillow cannot draw with")
        data, index = BytesIO(typeface.face.blob.data), typeface.variation.face_index
        face = ImageFont.FreeTypeFont(data, size, index, layout_engine=ImageFont.Layout.BASIC)
        if typeface.face.has_var_data and typeface.variation.axes:
            face.set_variation_by_axes(list(typeface.font.get_var_coords_design()))
        return face

    def get_advance(self, character: str, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """How far one character moves the pen, when it stands alone."""
        return self._fw_strings(font_size, snaps=False).strips[character].width

    def get_char_size(self, char: int | str, font_size: float = DEFAULT_FONT_SIZE) -> Vector2:
        """The advance of one character, or of the one with this number, by the font's height."""
        return vector(self.get_advance(as_character(char), font_size), self.get_height(font_size))

    def get_string_size(
        self,
        text: str,
        alignment: int = 0,
        width: float = -1,
        font_size: float = DEFAULT_FONT_SIZE,
        justification_flags: int = FILLS,
        direction: int = TextDirection.AUTO,
    ) -> Vector2:
        """The size of one line as `draw_string` draws it."""
        return self._fw_strings(font_size, direction).measure(text, alignment, width, justification_flags)

    def get_multiline_string_size(
        self,
        text: str,
        alignment: int = 0,
        width: float = -1,
        font_size: float = DEFAULT_FONT_SIZE,
        max_lines: int = -1,
        brk_flags: int = WORDS,
        justification_flags: int = FILLS,
        direction: int = TextDirection.AUTO,
    ) -> Vector2:
        """The size of text as `draw_multiline_string` draws it."""
        strings = self._fw_strings(font_size, direction)
        return strings.size_of(strings.wrapped(text, alignment, width, max_lines, brk_flags, justification_flags))

    def get_ascent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """From the top of a line to its baseline, in the tallest of it and its fallbacks."""
        return max(face.ascent(font_size) for face in self._fw_stack.faces)

    def get_descent(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """From the baseline to the bottom of a line, in the deepest of it and its fallbacks."""
        return max(face.descent(font_size) for face in self._fw_stack.faces)

    def get_height(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """The height of a line, in the highest of it and its fallbacks."""
        return max(face.ascent(font_size) + face.descent(font_size) for face in self._fw_stack.faces)

    def get_underline_position(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """How far below the baseline the middle of an underline is."""
        return self.get_underline_thickness(font_size) / 2 - self._fw_typeface.metric("UNDERLINE_OFFSET") * font_size

    def get_underline_thickness(self, font_size: float = DEFAULT_FONT_SIZE) -> float:
        """How thick an underline is."""
        return self._fw_typeface.metric("UNDERLINE_SIZE") * font_size

    def has_char(self, char: int | str) -> bool:
        """Whether it or one of its `fallbacks` has a character, or the one with this number."""
        return any(face.typeface.has(as_character(char)) for face in self._fw_stack.faces)

    def get_supported_chars(self) -> str:
        """Every character that it or one of its `fallbacks` has."""
        return "".join(map(chr, sorted({code for face in self._fw_stack.faces for code in face.typeface.characters()})))

    def get_font_name(self) -> str:
        """Its family, such as "Roboto"."""
        return self._fw_typeface.family

    def get_face_count(self) -> int:
        """How many fonts its file holds. A `FontVariation` chooses among them."""
        return max(int(self._fw_typeface.face.count), 1)

    def get_supported_variation_list(self) -> dict[str, Vector3]:
        """The least, greatest and usual value of each axis of a variable font, by its tag."""
        axes = self._fw_typeface.face.axis_infos
        return {axis.tag: Vector3(axis.min_value, axis.max_value, axis.default_value) for axis in axes}

    @classmethod
    def _fw_of(cls, face: Face) -> Self:
        font = cls.__new__(cls)
        font._fw_own_face = face
        Resource.__init__(font)
        return font

    @property
    def _fw_stack(self) -> Stack:
        if self._fw_known_stack is None:
            own = self._fw_own_stack()
            others = tuple(face for font in self._fw_fallbacks for face in font._fw_stack.faces)
            self._fw_known_stack = own._replace(faces=(own.faces[0], *others)) if others else own
        return self._fw_known_stack

    @property
    def _fw_typeface(self) -> Typeface:
        return self._fw_stack.faces[0].typeface

    def _fw_own_stack(self) -> Stack:
        """What it would be without its `fallbacks`."""
        return Stack((self._fw_own_face,), tuple(self.opentype_feature_overrides.items()), self.allow_system_fallback)

    def _fw_shaper(self, size: float, language: str = "", snaps: bool = True) -> Shaper:
        from framework.text.shaper import shaper_for  # a game with no text starts sooner without it

        return shaper_for(self._fw_stack if snaps else self._fw_stack.unsnapped(), size, language)

    def _fw_strings(self, size: float, direction: int = TextDirection.AUTO, snaps: bool = True) -> Strings:
        if (strings := self._fw_known_strings.get(key := (size, direction, snaps))) is None:
            from framework.text.strings import Strings

            strings = Strings(self._fw_shaper(not_negative(size), "", snaps), direction)
            self._fw_known_strings = dict([*self._fw_known_strings.items(), (key, strings)][-_SIZES_KEPT:])
        return strings

    def _fw_parts(self) -> tuple[Font, ...]:
        """The fonts that it is made from."""
        return self._fw_fallbacks

    def _fw_as_part(self, font: Font | str | os.PathLike[str]) -> Font:
        font = font if isinstance(font, Font) else Font(font)
        waiting = [font]
        while waiting:
            if (each := waiting.pop()) is self:
                raise ValueError("a font cannot be made from itself, or fall back on itself")
            waiting += each._fw_parts()
        return font

    def _fw_remap(self, file: Path) -> None:
        self._fw_own_face = self._fw_own_face._replace(typeface=Font(file)._fw_typeface)

    def _fw_changed(self) -> None:
        self._fw_known_stack, self._fw_known_strings = None, {}
        super()._fw_changed()


@cache
def open_sans() -> Font:
    """Godot's default font."""
    return Font._fw_of(Face(open_sans_at(_SEMIBOLD), is_rounded=True))


def in_whole_pixels(font: Font) -> Font:
    """The font as it is now, measured as Godot measures it."""
    if (stack := font._fw_stack.rounded()) == font._fw_stack:
        return font
    rounded = Font._fw_of(stack.faces[0])
    rounded.fallbacks = [Font._fw_of(face) for face in stack.faces[1:]]
    rounded.opentype_feature_overrides, rounded.allow_system_fallback = (
        dict(stack.features),
        stack.allows_system_fallback,
    )
    return rounded
