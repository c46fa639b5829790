"""Reads AngelCode's BMFont files, in their text, XML and binary forms."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache
from html import unescape
from struct import Struct, unpack_from
from struct import error as StructError
from typing import TYPE_CHECKING, Any

from framework.core import AssetError
from framework.core.assets import find_asset
from framework.graphics.texture import decode_image
from framework.text.bitmap import BitmapTypeface, Picture, Sheet

if TYPE_CHECKING:
    from pathlib import Path

    from PIL.Image import Image

_Records = dict[str, list[dict[str, Any]]]

_RECORD = re.compile(
    r'(?:^|<)[ \t]*(info|common|page|char|kerning)((?:[ \t]+\w+=(?:"[^\n]*?"(?=[\s/>]|$)|[^\s>]*))+)', re.M
)
_FIELD = re.compile(r'(\w+)=(?:"(.*?)"(?=\s|$)|([^\s/]*))')
_PAGE_NAMES = 3
# The blocks of the binary form, by number.
_BLOCKS = {
    1: ("info", Struct("<h"), "size"),
    2: ("common", Struct("<2H6xB"), "lineHeight base packed"),
    4: ("char", Struct("<I4H3h2B"), "id x y width height xoffset yoffset xadvance page chnl"),
    5: ("kerning", Struct("<2Ih"), "first second amount"),
}
_CHANNELS = {1: "B", 2: "G", 4: "R", 8: "A"}


def read_bmfont(path: Path, data: bytes) -> BitmapTypeface:
    try:
        return BitmapTypeface(path, _sheet_of(_binary(data) if data.startswith(b"BMF\3") else _text(data), path))
    except (LookupError, ValueError, StructError) as error:
        cause = f"it gives no {error}" if isinstance(error, KeyError) else error
        raise AssetError(f"{path}: damaged, or not a BMFont file ({cause})") from None


def _text(data: bytes) -> _Records:
    text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace")
    records = defaultdict(list)
    for kind, fields in _RECORD.findall(text):
        records[kind].append({name: unescape(quoted) or bare for name, quoted, bare in _FIELD.findall(fields)})
    return dict(records)


def _binary(data: bytes) -> _Records:
    records: _Records = {}
    start = 4
    while start < len(data):
        number, size = unpack_from("<BI", data, start)
        block, start = data[start + 5 : start + 5 + size], start + 5 + size
        if len(block) < size:
            raise ValueError("it is cut short")
        if number == _PAGE_NAMES:
            names = block.decode().split("\0")[:-1]
            records["page"] = [{"id": index, "file": name} for index, name in enumerate(names)]
        elif number in _BLOCKS:
            kind, layout, fields = _BLOCKS[number]
            rows = layout.iter_unpack(block) if number > _PAGE_NAMES else [layout.unpack_from(block)]
            records[kind] = [dict(zip(fields.split(), row, strict=True)) for row in rows]
    return records


def _sheet_of(records: _Records, path: Path) -> Sheet:
    common, files = records["common"][0], {int(page["id"]): page["file"] for page in records["page"]}
    height, base, is_packed = _whole(common["lineHeight"]), _whole(common["base"]), int(common.get("packed", 0))
    page_of, pictures = cache(_page), {}
    for char in records["char"]:
        code, x, y, width, tall, dx, dy = (_whole(char[name]) for name in _BLOCKS[4][2].split()[:7])
        channel = _CHANNELS.get(int(char.get("chnl", 0)), "") if is_packed else ""
        page = page_of(path.parent / files[int(char.get("page", 0))].replace("\\", "/"), channel)
        pictures[code] = Picture(page, (x, y, x + width, y + tall), (dx, dy - base), _whole(char["xadvance"]))
    pairs = {(int(each["first"]), int(each["second"])): float(each["amount"]) for each in records.get("kerning", ())}
    size = abs(_whole(records.get("info", [{}])[0].get("size", 0))) or height
    return Sheet(size, base, height - base, pictures, pairs)


def _whole(number: str | int) -> int:
    if not abs(value := float(number)) < 2**31:
        raise ValueError(f"{number} is out of range")
    return round(value)


def _page(path: Path, channel: str) -> Image:
    """A page with nothing transparent is white letters on black."""
    from PIL import Image

    image = decode_image(find_asset(path, "page of the font"), path)
    if not channel and image.getchannel("A").getextrema()[0] != 255:
        return image
    white = Image.new("RGBA", image.size, "white")
    white.putalpha(image.getchannel(channel) if channel else image.convert("L"))
    return white
