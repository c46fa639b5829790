"""Reads Tiled's files, XML or JSON, and makes them safe and complete enough for pytiled-parser."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from framework.core import AssetError
from framework.scene.source import Source

MAX_BYTES = 32 * 1024 * 1024
MAX_CELLS = 4_000_000

Raw = Any
"""An XML element, or the JSON object that says the same."""

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_JSON_KEYS = {"tileset": "tilesets", "layer": "layers", "object": "objects", "tile": "tiles", "chunk": "chunks"}
_UNSET = {"string": ("string", ""), "file": ("string", ""), "color": ("color", "#00000000")}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "tileset": {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0},
    "layer": {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0, "draworder": "topdown"},
    "object": {"id": 0, "name": "", "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": 1},
}


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    """Turns what a damaged file makes a parser raise into an error that names the file."""
    try:
        yield
    except KeyError as error:
        raise AssetError(f"{file}: damaged: {error} is missing") from None
    except RecursionError:
        raise AssetError(f"{file}: damaged: it is nested too deeply") from None
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, SyntaxError, AssertionError) as error:
        raise AssetError(f"{file}: damaged: {error}") from None
    except (OSError, EOFError, RuntimeError, zlib.error) as error:
        raise AssetError(f"{file}: cannot be read: {error}") from None


def source_of(file: Path) -> Source:
    """What a value that a node refuses is blamed on."""
    return Source(lambda _, cause: AssetError(f"{file}: damaged: {cause}"))


def read(file: Path, kind: str) -> Raw:
    """The top of a file that should hold a `map`, a `tileset` or a `template`."""
    if (size := file.stat().st_size) > MAX_BYTES:
        raise AssetError(f"{file}: {size:,} bytes; the limit for a Tiled file is {MAX_BYTES:,}")
    data = file.read_bytes()
    start = data[:400].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    if start not in (b"<", b"{"):
        raise AssetError(f"{file}: not a Tiled {kind}: it is {'neither XML nor JSON' if start else 'empty'}")
    raw = ElementTree.fromstring(data.lstrip()) if start == b"<" else json.loads(data)
    if (found := raw.tag if isinstance(raw, Element) else raw.get("type", kind)) != kind:
        raise AssetError(f'{file}: not a Tiled {kind}: it holds a "{found}"')
    return raw


def fields(raw: Raw) -> dict[str, Any]:
    return raw.attrib if isinstance(raw, Element) else raw


def children(raw: Raw, kind: str) -> list[Raw]:
    if isinstance(raw, Element):
        return [each for each in raw if each.tag in (_LAYER_TAGS if kind == "layer" else (kind,))]
    if kind in raw:  # a template's one object or tileset, or a tile's collision layer
        return [raw[kind]]
    found = raw.get(_JSON_KEYS.get(kind), [])
    return list(found.values() if isinstance(found, dict) else found)


def parse(raw: Raw, kind: str, **arguments: Any) -> Any:
    """pytiled-parser's form of a layer, an object or a tileset, with Tiled's defaults for whatever is left out."""
    from pytiled_parser.parsers.json import layer as json_layer
    from pytiled_parser.parsers.json import tiled_object as json_object
    from pytiled_parser.parsers.json import tileset as json_tileset
    from pytiled_parser.parsers.tmx import layer, tiled_object, tileset

    _complete(raw, kind)
    parsers: dict[str, Any] = {"layer": json_layer, "object": json_object, "tileset": json_tileset}
    if isinstance(raw, Element):
        parsers = {"layer": layer, "object": tiled_object, "tileset": tileset}
    return parsers[kind].parse(raw, encoding="utf-8", **arguments)


def parse_properties(raw: Raw) -> dict[str, Any]:
    from pytiled_parser.parsers.json import properties as json_properties
    from pytiled_parser.parsers.tmx import properties

    _complete_properties(raw)
    if isinstance(raw, Element):
        return next((properties.parse(each) for each in children(raw, "properties")), {})
    return json_properties.parse(raw.get("properties", []))


def detach(raw: Raw, kind: str) -> list[Raw]:
    """Takes out the children of one kind, so that they can be parsed one by one."""
    taken = children(raw, kind)
    if isinstance(raw, Element):
        gone = set(taken)
        raw[:] = [each for each in raw if each not in gone]
    else:
        raw[_JSON_KEYS[kind]] = []
    return taken


def is_blank_image_layer(raw: Raw) -> bool:
    if isinstance(raw, Element):
        return raw.tag == "imagelayer" and not any(each.get("source") for each in children(raw, "image"))
    return raw.get("type") == "imagelayer" and not raw.get("image")


def check_tile_data(top: Raw, file: Path) -> None:
    """Refuses a map with too many cells before any is decoded, and data that does not fit its layer."""
    blocks, layers = [], children(top, "layer")
    for layer in layers:
        layers += children(layer, "layer")
        if isinstance(layer, Element):
            holders = children(layer, "data")
        else:
            holders = [layer] if layer.get("type") == "tilelayer" else []
        for holder in holders:
            for side in ("width", "height"):
                fields(layer).setdefault(side, fields(top).get(side))
            chunks = children(holder, "chunk")
            if not chunks and int(fields(top).get("infinite", 0)) and not _content(holder):  # nothing is painted on it
                layer.remove(holder) if isinstance(layer, Element) else layer.pop("data", None)
            else:
                blocks += [(layer, holder, each, each) for each in chunks] or [(layer, holder, holder, layer)]
    counts = [abs(int(fields(sized)["width"]) * int(fields(sized)["height"])) for *_, sized in blocks]
    if sum(counts) > MAX_CELLS:
        raise AssetError(f"{file}: its layers have {sum(counts):,} cells in all; the limit is {MAX_CELLS:,}")
    for (layer, holder, block, _), count in zip(blocks, counts, strict=True):
        name = fields(layer).get("name", "")
        if fields(holder).get("compression") == "zstd":
            raise AssetError(f'{file}: layer "{name}" uses Zstandard; set Tile Layer Format to CSV or zlib in Tiled')
        if (found := _count_cells(holder, block, count)) != count:
            amount = "more" if found > count else f"{found:g}"
            raise AssetError(f'{file}: damaged: layer "{name}" should have {count} cells, and has {amount}')


def _count_cells(holder: Raw, block: Raw, expected: int) -> float:
    content, form = _content(block), fields(holder)
    if form.get("encoding") == "base64":
        data = base64.b64decode(content)
        if form.setdefault("compression", ""):
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, 4 * expected + 4)  # zlib or gzip
        return len(data) / 4
    form.pop("encoding", None)
    if isinstance(block, Element):
        cells = [each.get("gid", "0") for each in children(block, "tile")] or content.replace(",", " ").split()
        block.text = ",".join(cells)
        return len(cells)
    return len(content)


def _content(block: Raw) -> Any:
    return (block.text or "").strip() if isinstance(block, Element) else block.get("data") or []


def _complete(raw: Raw, kind: str) -> None:
    own = fields(raw)
    own.pop("template", None)
    for name, default in _DEFAULTS.get(kind, {}).items():
        own.setdefault(name, default)
    _complete_properties(raw)
    for image in children(raw, "image") if isinstance(raw, Element) else ():
        image.attrib = {"width": 0, "height": 0} | image.attrib
    for each in children(raw, "object") if kind == "layer" else ():
        _complete(each, "object")
    for each in children(raw, "tile") if kind == "tileset" else ():
        _complete(each, "tile")
    for each in children(raw, "objectgroup") if kind == "tile" else ():
        fields(each).setdefault("type", "objectgroup")
        _complete(each, "layer")


def _complete_properties(raw: Raw) -> None:
    listed = raw.findall("./properties/property") if isinstance(raw, Element) else raw.get("properties", [])
    for each in listed if isinstance(listed, list) else []:
        own = fields(each)
        kind = own.setdefault("type", "string")
        if kind == "class" and isinstance(each, Element):
            own["value"] = parse_properties(each)
        elif kind == "list":
            own["type"], own["value"] = "parsed", _parse_items(each)
        elif kind == "object":
            own["type"] = "int"
        elif kind in _UNSET and not own.get("value") and not (isinstance(each, Element) and each.text):
            own["type"], own["value"] = _UNSET[kind]


def _parse_items(listing: Raw) -> list[Any]:
    """A list property's values, by way of properties that are named by their places."""
    holder: Raw
    if isinstance(listing, Element):
        holder = Element("list")
        properties = ElementTree.SubElement(holder, "properties")
        for place, item in enumerate(children(listing, "item")):
            item.tag, item.attrib["name"] = "property", str(place)
            properties.append(item)
    else:
        holder = {"properties": [item | {"name": place} for place, item in enumerate(listing["value"])]}
    return list(parse_properties(holder).values())
