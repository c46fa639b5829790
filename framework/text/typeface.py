"""A font file, opened by HarfBuzz."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from io import BytesIO
from struct import error as StructError
from struct import unpack_from
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import AssetError

if TYPE_CHECKING:
    from pathlib import Path

MAX_FONT_BYTES = 64 * 2**20
UPRIGHT = 1.0, 0.0, 0.0, 1.0
_FAMILY, _OLDER_FAMILY = 16, 1  # in OpenType's table of names
_EMBOLDEN_UNIT = 1 / 16  # of the size, as in Godot


class Variation(NamedTuple):
    """Which of the shapes in a file are meant, and how they are altered."""

    face_index: int = 0
    axes: tuple[tuple[str, float], ...] = ()
    embolden: float = 0.0
    matrix: tuple[float, float, float, float] = UPRIGHT
    """By rows, with y up."""
    is_smooth: bool = True


_PLAIN = Variation()


class Typeface:
    """One set of glyphs. Its lengths are shares of the font size."""

    kerning: dict[tuple[int, int], float] | None = None
    """By pairs of glyphs, for a font whose kerning HarfBuzz cannot read."""

    def __init__(self, path: Path, face: Any, variation: Variation = _PLAIN) -> None:
        self.path, self.face, self.variation = path, face, variation
        self.units: int = face.upem
        self.font = self.scaled(self.units)
        extents, grown = self.font.get_font_extents("ltr"), round(self.font.synthetic_bold[1] * self.units)
        self.ascent: float = (extents.ascender - grown) / self.units  # bolder letters keep their lines' height
        self.descent: float = -extents.descender / self.units

    def __reduce__(self) -> tuple[Any, ...]:
        return read_typeface, (self.path, self.face.blob.data, self.variation)

    def __deepcopy__(self, memo: object) -> Typeface:
        return self

    def scaled(self, units: int) -> Any:
        """HarfBuzz's font, which measures in whole numbers, of which the size has this many."""
        import uharfbuzz as hb

        font = hb.Font(self.face)
        font.scale = units, units
        font.set_variations(dict(self.variation.axes))
        if strength := self.variation.embolden * _EMBOLDEN_UNIT:
            font.synthetic_bold = strength, strength, True
        return font

    def size_for(self, size: float) -> float:
        """The size that it has when this one is asked for."""
        return size

    def varied(self, variation: Variation) -> Typeface:
        return self if variation == self.variation else _varied(self, variation)

    def has(self, character: str) -> bool:
        return bool(self.font.get_nominal_glyph(ord(character)))

    def characters(self) -> Iterable[int]:
        return map(int, self.face.unicodes)

    def style(self, tag: str) -> float:
        """Its WEIGHT, WIDTH or ITALIC."""
        import uharfbuzz as hb

        return float(self.font.get_style_value(hb.StyleTag[tag]))

    def metric(self, tag: str) -> float:
        import uharfbuzz as hb

        return float(self.font.get_metric_position_with_fallback(hb.OTMetricsTag[tag]) / self.units)

    @property
    def family(self) -> str:
        return str(self.face.get_name(_FAMILY) or self.face.get_name(_OLDER_FAMILY) or "")

    @cached_property
    def has_color(self) -> bool:
        return bool(self.face.has_color_png or self.face.has_color_paint or self.face.has_color_layers)


@lru_cache(maxsize=256)
def _varied(typeface: Typeface, variation: Variation) -> Typeface:
    import uharfbuzz as hb

    is_same_face = variation.face_index == typeface.variation.face_index
    if not (is_same_face or 0 <= variation.face_index < typeface.face.count):
        raise AssetError(f"{typeface.path}: there is no face {variation.face_index}; it has {typeface.face.count}")
    face = typeface.face if is_same_face else hb.Face(typeface.face.blob, variation.face_index)
    return Typeface(typeface.path, face, variation)


def read_typeface(path: Path, data: bytes, variation: Variation = _PLAIN) -> Typeface:
    """`data` is a TrueType, OpenType, WOFF or WOFF2 font, or a collection."""
    import uharfbuzz as hb

    _check_size(path, len(data))
    if data.startswith((b"wOFF", b"wOF2")):
        data = _unpacked(path, data)
    face = hb.Face(data, variation.face_index)
    if not face.glyph_count or _is_cut_short(data):
        raise AssetError(f"{path}: damaged, or not a TrueType, OpenType or WOFF font")
    return Typeface(path, face, variation)


def load_typeface(path: Path, read: Callable[[Path, bytes], Typeface] = read_typeface) -> Typeface:
    """Fonts of one file share it, until the file changes."""
    status = path.stat()
    _check_size(path, status.st_size)
    return _load(path, read, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=32)
def _load(path: Path, read: Callable[[Path, bytes], Typeface], _size: int, _modified: int) -> Typeface:
    return read(path, path.read_bytes())


def _check_size(path: Path, size: int) -> None:
    if size > MAX_FONT_BYTES:
        raise AssetError(f"{path}: {size / 2**20:.0f} MB; the limit for a font is {MAX_FONT_BYTES // 2**20} MB")


def _unpacked(path: Path, data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    _check_size(path, int.from_bytes(data[16:20]))  # what it says that it unpacks to
    try:
        font, unpacked = TTFont(BytesIO(data), recalcBBoxes=False, recalcTimestamp=False), BytesIO()
        font.flavor = None
        font.save(unpacked, reorderTables=None)
    except Exception as error:  # fontTools lets out whatever its parsing or decompressing met
        raise AssetError(f"{path}: damaged ({error})") from None
    return unpacked.getvalue()


def _is_cut_short(data: bytes) -> bool:
    """HarfBuzz would open such a file, and quietly draw nothing."""
    try:
        start = unpack_from(">I", data, 12)[0] if data.startswith(b"ttcf") else 0
        tables = range(start + 12, start + 12 + 16 * unpack_from(">H", data, start + 4)[0], 16)
        return any(sum(unpack_from(">2I", data, table + 8)) > len(data) for table in tables)
    except StructError:
        return True
