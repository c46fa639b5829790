"""Reads Tiled's files. Those in XML are put in the form of its JSON, so that one reader serves both."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from pathlib import Path
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from framework.core import AssetError, Color, Vector2
from framework.scene.source import Source

MAX_BYTES = 32 * 1024 * 1024

Raw = dict[str, Any]
"""A JSON object. What came from XML has text where JSON has numbers and flags."""

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


@contextmanager
def blaming(file: Path, part: str = "") -> Iterator[None]:
    """Turns what a damaged file makes its reader raise into an error that names the file, and the part of it."""
    damaged = f"{file}: damaged: {part and f'{part}: '}"
    try:
        yield
    except KeyError as error:
        raise AssetError(f"{damaged}{error} is missing") from None
    except RecursionError:
        raise AssetError(f"{damaged}it is nested too deeply") from None
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, expat.ExpatError) as error:
        raise AssetError(f"{damaged}{error}") from None
    except OSError as error:
        raise AssetError(f"{file}: cannot be read: {error}") from None


def source_of(file: Path) -> Source:
    """What a value that a node refuses is blamed on."""
    return Source(lambda _, cause: AssetError(f"{file}: damaged: {cause}"))


def read(file: Path, kind: str) -> Raw:
    """The top of a file that should hold a `map`, a `tileset`, a `template` or a `project`."""
    with blaming(file):
        if (size := file.stat().st_size) > MAX_BYTES:
            raise AssetError(f"{file}: {size:,} bytes; the limit for a Tiled file is {MAX_BYTES:,}")
        data = file.read_bytes()
        start = data[:400].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
        if start not in (b"<", b"{"):
            raise AssetError(f"{file}: not a Tiled {kind}: it is {'neither XML nor JSON' if start else 'empty'}")
        raw: Raw = _from_xml(data.lstrip()) if start == b"<" else json.loads(data)
    if (found := raw.get("type", kind)) != kind:
        raise AssetError(f'{file}: not a Tiled {kind}: it holds a "{found}"')
    return raw


def number(raw: Raw, key: str, default: float | None = 0.0) -> float:
    """With no default, it must be there."""
    if raw.get(key) in (None, ""):
        if default is None:
            raise KeyError(key)
        return default
    try:
        if isfinite(value := float(raw[key])):
            return value
    except (ValueError, TypeError):
        pass
    raise ValueError(f'"{key}" must be a number, and is {raw[key]!r:.40}')


def whole(raw: Raw, key: str, default: int | None = 0) -> int:
    return int(number(raw, key, default))


def pair(raw: Raw, x: str = "x", y: str = "y", default: float | None = 0.0) -> Vector2:
    return Vector2(number(raw, x, default), number(raw, y, default))


def is_true(value: object) -> bool:
    return str(value).strip().lower() in ("true", "1")


def class_of(raw: Raw) -> str:
    """That of an object or a tile, which has had two names."""
    return str(raw.get("class") or raw.get("type") or "")


def color_of(text: str) -> Color:
    """Tiled puts the alpha first."""
    digits = text.strip().removeprefix("#")
    return Color.html(digits[2:] + digits[:2] if len(digits) == 8 else digits)


def _from_xml(data: bytes) -> Raw:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
    parser.Parse(data, True)
    top = builder.close()
    return _as_json(top) | {"type": top.tag}


def _refuse_declaration(*_: object) -> NoReturn:
    raise ValueError("its DOCTYPE declares entities or attributes, which could grow without limit")


def _as_json(element: Element) -> Raw:
    """Leaves out the elements that no game needs, and those that it does not know."""
    raw: Raw = element.attrib
    for child in element:
        match tag := child.tag:
            case _ if tag in _LAYER_TYPES and element.tag != "tile":
                raw.setdefault("layers", []).append(_as_json(child) | {"type": _LAYER_TYPES[tag]})
            case "tileset" | "object" | "tile" if element.tag != "template":
                raw.setdefault(f"{tag}s", []).append(_as_json(child))
            case "tileset" | "object" | "objectgroup" | "tileoffset" | "grid":
                raw[tag] = _as_json(child)
            case "properties":
                raw.setdefault(tag, []).extend(map(_as_property, child.iterfind("property")))
            case "data":
                chunks = [each.attrib | {"data": _cells_in(each)} for each in child.iterfind("chunk")]
                raw |= child.attrib | {"data": _cells_in(child), "chunks": chunks}
            case "image":
                raw["image"], raw["imagedata"] = child.get("source"), child.findtext("data")
                raw["transparentcolor"] = child.get("trans")
            case "animation":
                raw[tag] = [frame.attrib for frame in child.iterfind("frame")]
            case "polygon" | "polyline":
                raw[tag] = [
                    dict(zip("xy", each.split(",", 1), strict=False)) for each in child.get("points", "").split()
                ]
            case "ellipse" | "capsule" | "point":
                raw[tag] = True
            case "text":
                raw[tag] = child.attrib | {"text": child.text or ""}
    return raw


def _cells_in(element: Element) -> list[str] | str:
    return [each.get("gid", "0") for each in element.iterfind("tile")] or (element.text or "").strip()


def _as_property(element: Element) -> Raw:
    value: Any = element.get("value") or element.text or ""
    if element.get("type") == "class":
        value = [_as_property(each) for each in element.iterfind("properties/property")]
    elif element.get("type") == "list":
        value = [_as_property(each) for each in element.iterfind("item")]
    return element.attrib | {"value": value}
