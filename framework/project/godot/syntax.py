"""Parses Godot's text format, which scenes, resources, project.godot and .import files share."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Callable, Sequence
from math import inf, nan
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from framework.core import NodePath
from framework.project.godot.variants import PACKED_TYPES, VALUE_TYPES
from framework.scene.source import Fault

MAX_BYTES = 64_000_000
MAX_DEPTH = 64

_GAP = r"(?:\s++|;.*+)*+"
_TEXT = r'"([^"\\]*+(?:\\[\s\S][^"\\]*+)*+)"'
# Its groups: a mark and its text; a type and the plain numbers in its brackets; a word; or the next character.
_ANY_VALUE = rf'{_GAP}(?:([&^]?){_TEXT}|(\w++)\(([^()"\[{{]*+)\)|([\w.+-]++)|(\S?))'
_VALUE = re.compile(_ANY_VALUE)
_ATTRIBUTE = re.compile(rf"{_GAP}(?:\]|(\w++) *+={_ANY_VALUE})")
_STATEMENT = re.compile(rf'{_GAP}(?:\[([^\s\]]++)|(?:{_TEXT}|([^\s=<>"\[][^=\n]*+)) *+={_ANY_VALUE}|\Z)')
_NEXT = re.compile(rf"{_GAP}(\S?)")
_TYPE_ARGUMENTS = re.compile(r"\[[^\[\]]*+\]")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|[\s\S])")
_CONFLICT = re.compile(r"^(<{7}|={7}|>{7}|\|{7})", re.MULTILINE)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r"}
_WORDS = {"true": True, "false": False, "null": None, "nil": None}
_WORDS_FOR_NUMBERS = {"inf": inf, "-inf": -inf, "inf_neg": -inf, "nan": nan}


class Reference(NamedTuple):
    """`ExtResource("id")`, `SubResource("id")` or `Resource("path")`."""

    kind: str
    id: str


class InlineObject(NamedTuple):
    """`Object(Class, "name": value, ...)`, as project.godot writes input events."""

    kind: str
    properties: dict[str, Any]


class Section:
    """`[tag name=value ...]`, and the entries below it, each with its line."""

    __slots__ = ("attributes", "entries", "line", "tag")

    def __init__(self, tag: str, line: int) -> None:
        self.tag, self.line = tag, line
        self.attributes: dict[str, Any] = {}
        self.entries: dict[str, tuple[Any, int]] = {}

    def get(self, name: str, default: Any = None) -> Any:
        return self.entries[name][0] if name in self.entries else default


def read_sections(file: Path, fault: Fault) -> list[Section]:
    """The first has no tag, and holds whatever comes before the others."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise fault(None, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise fault(None, f"the file is too large: the limit is {MAX_BYTES // 1_000_000} MB")
    if data.startswith((b"RSRC", b"RSCC")):
        raise fault(None, "this is a binary file: in Godot, save it again as a .tscn or .tres file")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise fault(data.count(b"\n", 0, error.start) + 1, "this is not UTF-8 text, as Godot saves it") from None
    return _Parser(text.replace("\r\n", "\n"), fault).sections()


class _Parser:
    def __init__(self, text: str, fault: Fault) -> None:
        self._text, self._fault, self._at = text, fault, 0

    def sections(self) -> list[Section]:
        text, line, counted = self._text, 1, 0
        found = [section := Section("", 1)]
        while True:
            match = _STATEMENT.match(text, self._at) or self._expected('"name = value" or a [section]')
            tag, quoted, name, *value = match.groups()
            self._at, start = match.end(), match.start(1 if tag else 3 if name else 2)
            if start < 0:
                return found
            line, counted = line + text.count("\n", counted, start), start
            if tag:
                found.append(section := Section(tag, line))
                self._attributes(section.attributes)
            else:
                section.entries[name.rstrip() if name else _unescaped(quoted)] = self._finish(value, 0), line

    def _attributes(self, attributes: dict[str, Any]) -> None:
        while True:
            match = _ATTRIBUTE.match(self._text, self._at) or self._expected('"name=value" or "]"')
            name, *value = match.groups()
            self._at = match.end()
            if name is None:
                return
            attributes[name] = self._finish(value, 0)

    def _value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            self._fail(f"values are nested too deep: the limit is {MAX_DEPTH}")
        match: Any = _VALUE.match(self._text, self._at)
        self._at = match.end()
        return self._finish(match.groups(), depth)

    def _finish(self, groups: Sequence[Any], depth: int) -> Any:
        """The value whose start `_ANY_VALUE` has matched."""
        mark, text, kind, numbers, word, opening = groups
        if text is not None:
            text = _unescaped(text) if "\\" in text else text
            return NodePath(text) if mark == "^" else text
        if kind is not None:
            return self._construct(kind, self._numbers(numbers))
        if word is not None:
            if self._text.startswith(("(", "["), self._at):
                return self._call(word, depth + 1)
            return _WORDS[word] if word in _WORDS else self._number(word)
        if opening == "[":
            return self._items("]", lambda: self._value(depth + 1))
        if opening == "{":
            return self._dictionary(self._items("}", lambda: self._pair(depth + 1)))
        self._at -= len(opening)
        self._fail("a quote is not closed") if opening == '"' else self._expected("a value")

    def _call(self, kind: str, depth: int) -> Any:
        if typed := _TYPE_ARGUMENTS.match(self._text, self._at):  # as in `Array[int]([1, 2])`
            self._at = typed.end()
        self._skip("(")
        if kind != "Object":
            return self._construct(kind, self._items(")", lambda: self._value(depth)))
        match: Any = _VALUE.match(self._text, self._at)
        self._at = match.end()
        self._skip(",", is_optional=True)
        return InlineObject(match[5] or "", self._dictionary(self._items(")", lambda: self._pair(depth))))

    def _construct(self, kind: str, arguments: list[Any]) -> Any:
        try:
            if kind in VALUE_TYPES:
                count, make = VALUE_TYPES[kind]
                if len(arguments) != count:
                    self._fail(f"{kind} takes {count} numbers, and has {len(arguments)}")
                return make(*arguments)
            match kind, arguments:
                case "ExtResource" | "SubResource" | "Resource", [*_, str() | int() as name]:
                    return Reference(kind, str(name))
                case "NodePath", [str(path)]:
                    return NodePath(path)
                case "PackedByteArray", [str(encoded)]:
                    return b64decode(encoded, validate=True)
                case ("Array", [list(value)]) | ("Dictionary", [dict(value)]) | ("StringName", [str(value)]):
                    return value
                case "Callable" | "Signal" | "RID", _:  # these mean nothing in a file
                    return None
                case _ if kind in PACKED_TYPES:
                    return PACKED_TYPES[kind](arguments)
        except (TypeError, ValueError, OverflowError) as error:
            self._fail(f"this {kind} is not right: {error}")
        is_old = kind.startswith("Pool") or kind in ("Transform", "Quat")
        self._fail(GODOT_3 if is_old else f'"{kind}(...)" is not a value that Godot saves')

    def _items(self, closing: str, read: Callable[[], Any]) -> list[Any]:
        found = []
        while not self._skip(closing, is_optional=True):
            found.append(read())
            if not self._skip(",", is_optional=True):
                self._skip(closing)
                break
        return found

    def _pair(self, depth: int) -> tuple[Any, Any]:
        key = self._value(depth)
        self._skip(":")
        return key, self._value(depth)

    def _dictionary(self, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
        try:
            return {tuple(key) if type(key) is list else key: value for key, value in pairs}
        except TypeError:
            self._fail("a dictionary cannot be a key in Python")

    def _numbers(self, text: str) -> list[Any]:
        words = text.split(",") if text.strip() else []
        try:
            return list(map(float if "." in text else int, words))
        except ValueError:
            return [self._number(word.strip()) for word in words]

    def _number(self, word: str) -> float:
        if word in _WORDS_FOR_NUMBERS:
            return _WORDS_FOR_NUMBERS[word]
        try:
            return int(word) if word.lstrip("+-").isdecimal() else float(word)
        except ValueError:
            self._fail(f'expected a value, and got "{word}"')

    def _skip(self, character: str, is_optional: bool = False) -> bool:
        match: Any = _NEXT.match(self._text, self._at)
        if match[1] == character:
            self._at = match.end()
        elif not is_optional:
            self._expected(f'"{character}"')
        return bool(match[1] == character)

    def _expected(self, wanted: str) -> NoReturn:
        match: Any = _NEXT.match(self._text, self._at)
        self._at = match.start(1)
        got = self._text[self._at : self._at + 40].partition("\n")[0]
        self._fail(f"expected {wanted}, and got {f'`{got}`' if got else 'the end of the file'}")

    def _fail(self, cause: str) -> NoReturn:
        if (marker := _CONFLICT.search(self._text)) and self._text.find("\n", self._at, marker.start() - 1) < 0:
            self._at, cause = marker.start(), "this is a merge conflict marker: finish the merge"
        raise self._fault(self._text.count("\n", 0, self._at) + 1, cause) from None


GODOT_3 = "this is a Godot 3 file: open the project in Godot 4, which converts it, and save the file again"


def _unescaped(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        code = match[1]
        return _ESCAPES.get(code, code) if len(code) == 1 else chr(min(int(code[1:], 16), 0x10FFFF))

    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
