"""A value from a YAML file. It stays text until asked what it is, and knows its line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf, isfinite
from typing import NamedTuple, NoReturn

from framework.core import Color
from framework.project.errors import quoted_names
from framework.scene import Node
from framework.scene.source import Fault, Source, fold

MAX_BYTES = 1_000_000
MAX_NAME_LENGTH = 250

_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Entry(NamedTuple):
    key: Value
    value: Value


class Value(Source):
    __slots__ = ("data", "is_quoted")
    line: int

    def __init__(
        self, data: str | list[Value] | dict[str, Entry], line: int, fault: Fault, is_quoted: bool = False
    ) -> None:
        self.data = data
        self.line = line
        self.fault = fault
        self.is_quoted = is_quoted

    @property
    def source(self) -> Source:
        """Where a mistake that is found in it later belongs."""
        return Source(self.fault, self.line) if isinstance(self.data, str) else Source(self._fault_within, self.line)

    def _fault_within(self, line: int | None, cause: str) -> Exception:
        """A long value has many lines. The one to blame has a name that the cause quotes, or starts with."""
        lines: dict[str, int] = {}
        for text, place in self._texts():
            for part in (text, *re.split("[/:]", text)):
                lines.setdefault(part, place)
        names = [*quoted_names(cause), cause.partition(" ")[0]]
        return self.fault(next((lines[name] for name in names if name in lines), line), cause)

    def _texts(self) -> Iterator[tuple[str, int]]:
        if isinstance(self.data, str):
            yield self.data.strip(), self.line
        else:
            for each in self.data if isinstance(self.data, list) else chain(*self.data.values()):
                yield from each._texts()

    def expected(self, wanted: str) -> NoReturn:
        if self.data == "":
            self.fail(f'expected {wanted}, but found nothing (text that starts with "#" needs quotes)')
        found = f'"{self.data}"' if isinstance(self.data, str) else "a list" if self.is_list else "names with values"
        self.fail(f"expected {wanted}, but found {found}")

    @property
    def is_list(self) -> bool:
        return isinstance(self.data, list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.data, dict)

    @property
    def word(self) -> str:
        """Its text as keys and choices are compared, or "" if it is not text."""
        return fold(self.data) if isinstance(self.data, str) else ""

    @property
    def is_null(self) -> bool:
        return isinstance(self.data, str) and not self.is_quoted and self.data.lower() in ("", "~", "null")

    @property
    def is_flag(self) -> bool:
        return self.word in _FLAGS

    @property
    def is_number(self) -> bool:
        return isinstance(self.data, str) and _NUMBER.fullmatch(self.data.strip()) is not None

    def text(self, wanted: str = "text") -> str:
        """Exactly what was written."""
        if not isinstance(self.data, str) or not (self.data or self.is_quoted):
            self.expected(wanted)
        return self.data

    def name(self, wanted: str = "a name") -> str:
        """Text that is not blank, without the space round it."""
        name = self.text(wanted).strip()
        if len(name) > MAX_NAME_LENGTH:
            self.fail(f"expected {wanted}, but found over {MAX_NAME_LENGTH} characters")
        return name or self.expected(wanted)

    def node_name(self) -> str:
        if "/" in (name := self.name()) or name in (".", ".."):
            with self.blamed():
                Node().name = name  # which says what is wrong
        return name

    def flag(self) -> bool:
        return _FLAGS[self.word] if self.is_flag else self.expected("true or false")

    def number(self, low: float = -inf, high: float = inf, wanted: str = "a number") -> float:
        if not self.is_number or not isfinite(number := float(self.text())):
            self.expected(f"{wanted}, with a point for decimals" if "," in self.word else wanted)
        if not low <= number <= high:
            self.expected(f"{wanted} from {low:g} to {high:g}" if high < inf else f"{wanted} of {low:g} or more")
        return number

    def integer(self, low: float = -inf, high: float = inf) -> int:
        number = self.number(low, high, "a whole number")
        return int(number) if number.is_integer() else self.expected("a whole number")

    def choice(self, kind: str, options: Iterable[str]) -> str:
        """The option that it names, in any letter case."""
        return self.choose(kind, self.name(), options)

    def color(self) -> Color:
        if isinstance(self.data, list) and len(self.data) in (3, 4):
            return Color(*(each.number(0) for each in self.data))
        with self.blamed():
            return Color(self.name('a colour such as orange, "#ff8000" or [1, 0.5, 0]'))

    def items(self) -> list[Value]:
        """The members of a list. One alone needs no brackets."""
        return self.data if isinstance(self.data, list) else [] if self.is_null else [self]

    def row(self, count: int, wanted: str) -> list[Value]:
        """The members of a list of a fixed length."""
        if not isinstance(self.data, list):
            self.expected(wanted)
        if len(self.data) != count:
            self.fail(f"expected {wanted}, but found a list of {len(self.data)}")
        return self.data

    def entries(self) -> list[Entry]:
        """The names and values of a mapping whose names are the user's own."""
        return list(self.by_name().values())

    def by_name(self) -> dict[str, Entry]:
        if isinstance(self.data, dict):
            return self.data
        if self.is_null or self.data == []:
            return {}
        if self.is_list:
            self.expected('"name: value" entries, with no dashes or square brackets')
        self.expected('"name: value", with a space after the colon' if ":" in self.word else '"name: value" entries')

    def fields(self, *names: str) -> dict[str, Value]:
        """The values of a mapping that may have these keys and no others."""
        found: dict[str, Value] = {}
        for key, value in self.entries():
            name = key.choice("key", names)
            if name in found:
                key.fail(f'duplicate key "{name}"')
            found[name] = value
        return found
