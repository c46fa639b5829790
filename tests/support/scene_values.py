"""Right and plausibly wrong YAML for any property, made from its type alone."""

import inspect
import os
from collections import abc
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np
import soundfile
from PIL import Image

import framework as fw
from framework.core.property_list import parameter_types, properties_of

CLASSES = [each for name in fw.__all__ if isinstance(each := getattr(fw, name), type)]
FILES = {fw.Texture2D: "a.png", fw.Font: "a.ttf", fw.AudioStream: "a.wav", fw.PackedScene: "part.yaml"}
WRONG_ANYWHERE = ["null", "nope", "3", "[]", "[1, 2]", "{}", "{a: 1}", "true"]
_NUMBERS = ["1", "2", "0", "-1", "0.5", "3", "40", "-0.001", "5000"]
_TEXTS = [
    "Other",
    "jump",
    "move",
    "default",
    "'..'",
    "'.'",
    "''",
    "nope",
    "Other:position",
    "':visible'",
    "Master",
    "f1",
]
_PLAIN = ["1", "0.5", "hide", "[1, 2]", "true", "red", "null", "[queue_redraw, 1]"]
_ROWS = {fw.Vector2: 2, fw.Vector2i: 2, fw.Vector3: 3, fw.Vector3i: 3, fw.Quaternion: 4, fw.Rect2: 4, fw.Rect2i: 4}
_FIXED = {
    bool: ["true", "false"],
    int: _NUMBERS,
    float: _NUMBERS,
    str: _TEXTS,
    fw.Color: ["red", "transparent", "[9, 0, 0]"],
    abc.Callable: ["get_path", "Other:is_inside_tree", "nope"],
    np.ndarray: ["[[1, 2], [3, 4]]", "[1]", "[[1, 1, 1, 1]]", "[[1], 2]"],
}
_ITEMS = {
    "font": fw.Font,
    "font_size": float,
    "font_color": fw.Color,
    "player_colors": list[fw.Color],
    **dict.fromkeys(("normal", "panel", "fill", "grabber", "focus"), fw.StyleBox),
    **dict.fromkeys(("separation", "h_separation", "margin_left", "grabber_size", "bar_width", "line_spacing"), float),
}


def write_assets(folder):
    Image.new("RGB", (32, 32), "red").save(folder / "a.png")
    soundfile.write(folder / "a.wav", np.zeros(800), 8000)
    (folder / "a.ttf").write_bytes(fw.Font.default().path.read_bytes())
    (folder / "part.yaml").write_text("type: Node2D")
    (folder / "damaged.bin").write_bytes(b"\x89PNG nothing")


class Values:
    """`care` is the chance that each part of a value is the most ordinary one."""

    def __init__(self, random, care):
        self.random, self.care = random, care

    def pick(self, options):
        options = list(options)
        return options[0] if self.random.random() < self.care else self.random.choice(options)

    def of(self, hint, depth=0):
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if self.random.random() > 0.9 + self.care / 10 or depth > 6:
            return self.random.choice(WRONG_ANYWHERE)
        if origin in (Union, UnionType):
            return self.of(self.random.choice([each for each in arguments if each is not NoneType]), depth)
        if origin is Literal:
            return self.pick(arguments)
        if origin in _FIXED:
            return self.pick(_FIXED[origin])
        if origin in _ROWS:
            same = self.random.random() < 0.4 and self.pick(_NUMBERS)
            return _listed(same or self.pick(_NUMBERS) for _ in range(_ROWS[origin]))
        if origin is Any or origin is object or not isinstance(origin, type):
            return self.pick(_PLAIN)
        if origin is type:
            return self.pick(each.__name__ for each in CLASSES if issubclass(each, arguments[0]))
        if issubclass(origin, Enum):
            return self.random.choice(list(origin.__members__)).lower()
        if issubclass(origin, fw.Node):
            return self.pick(
                [*(name for name, kind in NEIGHBOURS.items() if issubclass(kind, origin)), "'.'", "Subject"]
            )
        if issubclass(origin, os.PathLike):
            return self.pick(["a.png", "damaged.bin", "missing.png"])
        if origin is tuple and arguments and arguments[-1] is not ...:
            return _listed(self.of(each, depth + 1) for each in arguments)
        if origin.__module__ in ("builtins", "collections.abc"):
            return self._collection(origin, arguments or (Any, Any), depth + 1)
        return self._object(origin, depth + 1)

    def _collection(self, origin, arguments, depth):
        count = range(self.pick([1, 3, 2, 0, 4]))
        if not issubclass(origin, abc.Mapping):
            return _listed(self.of(arguments[0], depth) for _ in count)
        if hasattr(arguments[1], "_fw_type_for"):
            return _mapped({name: self.of(_ITEMS[name], depth) for name in self.random.sample(list(_ITEMS), 1)})
        keys = ["Control", "Label", "Button"] if "ThemeItem" in str(arguments[1]) else None
        return _mapped(
            {self.pick(keys) if keys else self.of(arguments[0], depth): self.of(arguments[1], depth) for _ in count}
        )

    def _object(self, base, depth):
        if base in FILES and self.random.random() < 0.7:
            return self.pick([FILES[base], "damaged.bin", "missing.png"])
        is_protocol = getattr(base, "_is_protocol", False)
        members = [name for name in vars(base) if name[0] != "_"]
        kinds = [k for k in CLASSES if (all(hasattr(k, m) for m in members) if is_protocol else issubclass(k, base))]
        return self.object_of(self.random.choice(kinds or [base]), depth)

    def object_of(self, kind, depth=0, **given):
        maker = kind.__init__ if hasattr(kind.__init__, "__code__") else kind.__new__
        hints = {name: each.type for name, each in properties_of(kind).items()} if issubclass(kind, fw.Object) else {}
        needed = []
        if hasattr(maker, "__code__"):
            hints |= parameter_types(maker)
            parameters = inspect.signature(maker).parameters
            needed = [name for name in parameter_types(maker) if parameters[name].default is inspect.Parameter.empty]
        share = 0 if given else max(2 / (len(hints) + 1), 0.2)
        names = [*needed, *(name for name in hints if self.random.random() < share)]
        values = {name: self.of(hints[name], depth) for name in names}
        if kind in FILES and needed:
            values[needed[0]] = FILES[kind]
        return _mapped({"type": kind.__name__} | values | given)


NEIGHBOURS = {"Other": fw.Node2D, "Widget": fw.Button, "Screen": fw.SubViewport}


def _listed(values):
    return f"[{', '.join(values)}]"


def _mapped(values):
    return f"{{{', '.join(f'{key}: {value}' for key, value in values.items())}}}"
