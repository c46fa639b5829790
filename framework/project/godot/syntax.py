"""Parses Godot's text format, which scenes, resources, project.godot and .import files share."""

# kernel
from __future__ import annotations

import re
from base64 import b64decode
from math import inf
from pathlib import Path
from typing import Any, NamedTuple, final

from framework.core import NodePath
from framework.core.native import native
from framework.project.godot.variants import PACKED_TYPES, VALUE_TYPES
from framework.scene.source import Fault

MAX_BYTES = 64_000_000
MAX_DEPTH: int = 64
GODOT_3 = "this is a Godot 3 file: open the project in Godot 4, which converts it, and save the file again"

# The scanner looks at bytes, which compile to C's.
_END: int = 0
_NEWLINE: int = ord("\n")
_SPACE: int = ord(" ")
_QUOTE: int = ord('"')
_BACKSLASH: int = ord("\\")
_COMMENT: int = ord(";")
_IS_IN_WORD: bytearray = bytearray(chr(code).isalnum() or chr(code) in "_.+-" for code in range(128)) + bytearray(128)

_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|[\s\S])")
_CONFLICT = re.compile(rb"<{7}|={7}|>{7}|\|{7}")
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r"}
_WORDS: dict[str, Any] = {"true": True, "false": False, "null": None, "nil": None, "inf_neg": -inf}


class Reference(NamedTuple):
    """`ExtResource("id")`, `SubResource("id")` or `Resource("path")`."""

    kind: str
    id: str


class InlineObject(NamedTuple):
    """`Object(Class, "name": value, ...)`, as project.godot writes input events."""

    kind: str
    properties: dict[str, Any]


@final
@native
class Section:
    """`[tag name=value ...]`, and the entries below it, each with its line."""

    def __init__(self, tag: str, line: int) -> None:
        self.tag, self.line = tag, line
        self.attributes: dict[str, Any] = {}
        self.entries: dict[str, tuple[Any, int]] = {}

    def get(self, name: str, default: Any = None) -> Any:
        return self.entries[name][0] if name in self.entries else default


def read_bytes(file: Path, fault: Fault) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise fault(None, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise fault(None, f"the file is too large: the limit is {MAX_BYTES // 1_000_000} MB")
    return data


def read_sections(file: Path, fault: Fault) -> list[Section]:
    """The first has no tag, and holds whatever comes before the others."""
    data = read_bytes(file, fault)
    if data.startswith((b"RSRC", b"RSCC")):
        raise fault(None, "this is a binary file: in Godot, save it again as a .tscn or .tres file")
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise fault(data.count(b"\n", 0, error.start) + 1, "this is not UTF-8 text, as Godot saves it") from None
    return _Parser(bytearray(text + "\0\0", "utf-8"), fault).sections()


@final
@native
class _Parser:
    def __init__(self, data: bytearray, fault: Fault) -> None:
        self._data: bytearray = data
        self._fault = fault
        self._at: int = 0
        self._line: int = 1

    def sections(self) -> list[Section]:
        section = Section("", 1)
        found = [section]
        while self._peek() != _END or self._at < len(self._data) - 2:
            line = self._line
            if self._accept(ord("[")):
                section = Section(self._until(ord("]"), _SPACE), line)
                found.append(section)
                while not self._accept(ord("]")):
                    name = self._word()
                    self._require(name != "" and self._accept(ord("=")), '"name=value" or "]"')
                    section.attributes[name] = self._value(0)
            else:
                start = self._at
                name = self._text() if self._peek() == _QUOTE else self._until(ord("="), ord("=")).rstrip()
                if not name or self._data[self._at] == _NEWLINE or not self._accept(ord("=")):
                    self._at, self._line = start, line
                    self._require(False, '"name = value" or a [section]')
                section.entries[name] = self._value(0), line
        return found

    def _value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self._error(f"values are nested too deep: the limit is {MAX_DEPTH}")
        first = self._peek()
        if first == _QUOTE:
            return self._text()
        if word := self._word():
            if self._data[self._at] == ord("(") or self._data[self._at] == ord("["):
                return self._call(word, depth + 1)
            return _WORDS[word] if word in _WORDS else self._number(word)
        if self._accept(ord("[")):
            return self._items(ord("]"), depth + 1)
        if self._accept(ord("{")):
            return self._pairs(ord("}"), depth + 1)
        self._require(first in b"&^" and self._data[self._at + 1] == _QUOTE, "a value")
        self._at += 1
        return self._text() if first == ord("&") else NodePath(self._text())

    def _call(self, kind: str, depth: int) -> Any:
        if self._accept(ord("[")):  # as in `Array[int]([1, 2])`
            self._until(ord("]"), ord("]"))
            self._accept(ord("]"))
        self._require(self._accept(ord("(")), '"("')
        if kind == "Object":
            self._peek()
            kind = self._word()
            self._accept(ord(","))
            return InlineObject(kind, self._pairs(ord(")"), depth))
        arguments = self._items(ord(")"), depth)
        try:
            return self._construct(kind, arguments)
        except (TypeError, ValueError, OverflowError) as error:
            raise self._error(f"this {kind} is not right: {error}") from None

    def _construct(self, kind: str, arguments: list[Any]) -> Any:
        if kind in VALUE_TYPES:
            count, make = VALUE_TYPES[kind]
            if len(arguments) != count:
                raise self._error(f"{kind} takes {count} numbers, and has {len(arguments)}")
            return make(*arguments)
        last = arguments[-1] if arguments else None
        if kind in ("ExtResource", "SubResource", "Resource") and isinstance(last, (str, int)):
            return Reference(kind, str(last))
        if kind == "NodePath" and type(last) is str:
            return NodePath(last)
        if kind == "PackedByteArray" and type(last) is str:
            return b64decode(last, validate=True)
        if kind in PACKED_TYPES:
            return PACKED_TYPES[kind](arguments)
        if (kind, type(last)) in (("Array", list), ("Dictionary", dict), ("StringName", str)):
            return last
        if kind in ("Callable", "Signal", "RID"):  # these mean nothing in a file
            return None
        is_old = kind.startswith("Pool") or kind in ("Transform", "Quat")
        raise self._error(GODOT_3 if is_old else f'"{kind}(...)" is not a value that Godot saves')

    def _items(self, closing: int, depth: int) -> list[Any]:
        found = []
        while not self._accept(closing):
            found.append(self._value(depth))
            self._end_item(closing)
        return found

    def _pairs(self, closing: int, depth: int) -> dict[Any, Any]:
        found = {}
        while not self._accept(closing):
            key = self._value(depth)
            self._require(self._accept(ord(":")), '":"')
            try:
                found[tuple(key) if type(key) is list else key] = self._value(depth)
            except TypeError:
                raise self._error("a dictionary cannot be a key in Python") from None
            self._end_item(closing)
        return found

    def _end_item(self, closing: int) -> None:
        if not self._accept(ord(",")) and self._peek() != closing:
            self._require(False, f'"," or "{chr(closing)}"')

    def _number(self, word: str) -> Any:
        try:
            return float(word) if "." in word or not word.lstrip("+-").isdecimal() else int(word)
        except ValueError:
            raise self._error(f'expected a value, and got "{word[:40]}"') from None

    def _text(self) -> str:
        data, start, line, has_escapes = self._data, self._at + 1, self._line, False
        at: int = start
        while data[at] != _QUOTE:
            if data[at] == _BACKSLASH:
                at, has_escapes = at + 1, True
            if data[at] == _NEWLINE:
                line += 1
            at += 1
            if at >= len(data) - 1:
                raise self._error("a quote is not closed")
        self._at, self._line = at + 1, line
        text = data[start:at].decode("utf-8")
        return _unescaped(text) if has_escapes else text

    def _word(self) -> str:
        data, start = self._data, self._at
        while _IS_IN_WORD[data[self._at]]:
            self._at += 1
        return data[start : self._at].decode("utf-8")

    def _until(self, one: int, other: int) -> str:
        """Or to the end of the line."""
        data, start = self._data, self._at
        while data[self._at] not in (one, other, _NEWLINE, _END):
            self._at += 1
        return data[start : self._at].decode("utf-8")

    def _peek(self) -> int:
        """Passes over space and comments, and gives the byte after them."""
        while True:
            byte: int = self._data[self._at]
            if byte == _COMMENT:
                self._until(_NEWLINE, _NEWLINE)
            elif byte == _END or byte > _SPACE:
                return byte
            else:
                self._at, self._line = self._at + 1, self._line + (byte == _NEWLINE)

    def _accept(self, byte: int) -> bool:
        if self._peek() != byte:
            return False
        self._at += 1
        return True

    def _require(self, is_met: bool, wanted: str) -> None:
        if not is_met:
            got = self._data[self._at : self._at + 40].partition(b"\n")[0].rstrip(b"\0").decode("utf-8", "ignore")
            raise self._error(f"expected {wanted}, and got " + (f"`{got}`" if got else "the end of the file"))

    def _error(self, cause: str) -> Exception:
        if _CONFLICT.match(self._data, self._data.rfind(b"\n", 0, self._at + 1) + 1):
            cause = "this is a merge conflict marker: finish the merge"
        return self._fault(self._line, cause)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_escaped_character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _escaped_character(match: re.Match[str]) -> str:
    code = match[1]
    return _ESCAPES.get(code, code) if len(code) == 1 else chr(min(int(code[1:], 16), 0x10FFFF))
