"""Draws an SVG file. resvg is given a checked copy, which names no other file and has a size that we have set."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py

from framework.core import AssetError
from framework.core.terminal import get_logger
from framework.graphics.texture import MAX_IMAGE_SIDE, check_size, decode_image

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 16 * 2**20
MAX_ELEMENTS = 200_000
MAX_DEPTH = 64

_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_LENGTH = re.compile(r"([-+]?[\d.]+(?:e[-+]?\d+)?)(px|pt|pc|mm|cm|in|%|)")
_LINK = re.compile(r"""url\(\s*["']?#([^)"'\s]+)""")
_SUBJECT = re.compile(r"(?:[\w.#>-]*(?=[.#])|[\w.#>-]*>)?([.#]?[\w-]+)")
# Godot draws none of these either. All but text can take any amount of time or memory.
_LEFT_OUT = re.compile(r"text|pattern|marker|fe(?!GaussianBlur)[A-Z]\w*")


def draw_svg(path: Path, scale: float) -> Image:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"the limit is {MAX_BYTES // 2**20} MB")
        root = ElementTree.fromstring(path.read_bytes().lstrip())
        if _name_of(root.tag) != "svg":
            raise ValueError("it does not start with <svg>")
        _Meter(root).measure(root, 0)
        _set_size(root, scale, path)
        if left_out := _clean(root, path):
            get_logger().warning("%s: these are not supported, and are left out: %s", path, ", ".join(sorted(left_out)))
        drawn = resvg_py.svg_to_bytes(ElementTree.tostring(root, "unicode"), skip_system_fonts=True, dpi=96)
    except AssetError:
        raise
    except (ElementTree.ParseError, ValueError, LookupError, OSError) as error:
        raise AssetError(f"{path}: cannot read the SVG: {error}") from None
    return decode_image(BytesIO(drawn), path)


class _Meter:
    """Counts elements as they will be drawn: again wherever they are linked to."""

    def __init__(self, root: Element) -> None:
        self._by_id: dict[str, list[Element]] = {}
        self._known: dict[Element, tuple[int, int]] = {}
        for each in root.iter():
            self._by_id.setdefault(each.get("id", ""), []).append(each)
        masks = {each.get("id") for each in root.iter() if _name_of(each.tag) in ("mask", "clipPath")}
        self._styled: dict[str, list[str]] = {}
        """The masks that style sheets give, by the last name in a selector. "*" is for less plain selectors."""
        for rule in "".join("".join(each.itertext()) for each in root.findall(".//{*}style")).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if links := [each for each in _LINK.findall(declarations) if each in masks]:
                for selector in selectors.split(","):
                    name = _SUBJECT.fullmatch(("*", *selector.split())[-1][-200:])
                    self._styled.setdefault(name[1] if name else "*", []).extend(links)

    def measure(self, element: Element, depth: int) -> tuple[int, int]:
        """How many it stands for, and how deep they go."""
        if element not in self._known and depth <= MAX_DEPTH:
            count = height = 1
            for part in [*element, *(each for link in self._links(element) for each in self._by_id.get(link, ()))]:
                more, below = self.measure(part, depth + 1)
                count, height = count + more, max(height, below + 1)
                if count > MAX_ELEMENTS:
                    raise ValueError(f"it draws too many elements: the limit is {MAX_ELEMENTS:,}")
            self._known[element] = count, height
        if depth > MAX_DEPTH or depth + self._known[element][1] > MAX_DEPTH:
            raise ValueError(f"its elements include themselves, or are nested too deep: the limit is {MAX_DEPTH}")
        return self._known[element]

    def _links(self, element: Element) -> list[str]:
        classes = (f".{each}" for each in element.get("class", "").split())
        names = "*", _name_of(element.tag), f"#{element.get('id')}", *classes
        found = [link for name in names for link in self._styled.get(name, ())]
        for name, value in element.items():
            is_link = _name_of(name) == "href" and value.strip().startswith("#")
            found += value.strip()[1:].split()[:1] if is_link else _LINK.findall(value)
        return found


def _set_size(root: Element, scale: float, path: Path) -> None:
    box = [float(each) for each in root.get("viewBox", "").replace(",", " ").split()][2:] or [0.0, 0.0]
    width, height = (
        _pixels(root.get(name, "100%"), whole) for name, whole in zip(("width", "height"), box, strict=True)
    )
    if not (width > 0 and height > 0):
        raise ValueError("it needs a width and a height, or a viewBox")
    if max(width, height) * scale > MAX_IMAGE_SIDE:
        check_size(width * scale, height * scale, path)
    if not any(box):
        root.set("viewBox", f"0 0 {width} {height}")
    root.attrib |= {name: str(max(int(side * scale + 0.5), 1)) for name, side in (("width", width), ("height", height))}


def _pixels(length: str, whole: float) -> float:
    if (match := _LENGTH.fullmatch(length.strip().lower())) is None:
        return whole
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS_PER[match[2]])


def _clean(root: Element, path: Path) -> set[str]:
    """Removes all that could reach outside it, or has no bound on its cost. Returns what to tell the user of."""
    left_out = set()
    for element in root.iter():
        if "}" not in element.tag:  # files that people type often have no xmlns
            element.tag = f"{{{_NAMESPACE}}}{element.tag}"
        unwanted = {tag for child in element if _LEFT_OUT.fullmatch(tag := _name_of(child.tag))}
        left_out |= {f"<{tag}>" for tag in unwanted}
        element[:] = [child for child in element if _name_of(child.tag) not in unwanted]
        if unwanted and _name_of(element.tag) == "filter":  # what is left of it would hide the shape, or only blur it
            element[:] = [Element("feOffset")]
        for name, value in list(element.items()):
            # To resvg, an image's "#name" is a file's name too.
            if _name_of(name) == "href" and (_name_of(element.tag) == "image" or not value.startswith("#")):
                del element.attrib[name]
                if value.startswith("data:"):
                    element.set(name, _checked_picture(value, path))
                elif _name_of(element.tag) != "a":
                    left_out.add("links to other files")
    return left_out


def _checked_picture(url: str, path: Path) -> str:
    image, png = decode_image(BytesIO(b64decode(url.partition(",")[2])), path), BytesIO()
    image.save(png, "PNG", compress_level=1)
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"


def _name_of(tag: str) -> str:
    return tag.rpartition("}")[2]
