"""Parses YAML into `Value`s.

It builds them from the parser's events, so nothing is guessed to be a number or a boolean, no tag makes an
object, duplicates are seen, and a file that is too deep is refused before the rest is read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from framework.project.yaml.value import MAX_BYTES, Entry, Value
from framework.scene.source import Fault

MAX_DEPTH = 32
_BYTES_PER_VALUE = 8  # what a value that an alias repeats counts as, besides its text

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TOO_DEEP = f"nested too deep: the limit is {MAX_DEPTH} levels"
_PUNCTUATION_HINT = 'punctuation needs quotes, as in "-", or its name, as in minus'


def parse(data: bytes, fault: Fault) -> Value:
    try:
        return _Builder(yaml.parse(data, _LOADER), fault).document()
    except yaml.MarkedYAMLError as error:
        raise fault(*_explain(error, data)) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise fault(line, f"this is not plain text ({error.reason}); save the file as UTF-8") from None
    except (ValueError, OverflowError) as error:
        raise fault(None, f"a \\ escape is not valid: {error}") from None


def _explain(error: yaml.MarkedYAMLError, data: bytes) -> tuple[int, str]:
    """The line to look at and what is wrong there, in plainer words than the parser's."""
    context, problem = error.context or "", error.problem or ""
    # An unclosed bracket or quote is noticed lines after the one that needs mending.
    is_unclosed = "flow sequence" in context or "flow mapping" in context or "quoted" in context
    mark = error.context_mark if is_unclosed or "simple key" in context else error.problem_mark
    lines = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace").splitlines()
    index = min(mark.line if mark else 0, len(lines) - 1)
    if "nesting depth" in problem:  # the parser's own limit, which it can reach while it looks ahead
        return index + 1, _TOO_DEEP
    text = lines[index]
    indent = text[: len(text) - len(text.lstrip())]
    if indent.strip(" "):
        hint = "indent with plain spaces, not tabs" if "\t" in indent else "indent with plain spaces"
    elif any(":\xa0" in each for each in lines[max(index - 1, 0) : index + 1]):
        hint = "a colon on this line or the one above has a no-break space after it: type a plain space"
    elif text.startswith("```"):
        hint = "remove the ``` lines, which are Markdown"
    elif re.search(r"(^|[\s\[{,])%\w", text) and not is_unclosed:
        hint = 'a unique name needs quotes, as in "%Health"'
    elif "escape" in problem or "hexdecimal" in problem:
        hint = "inside double quotes, write \\\\ for a backslash"
    elif is_unclosed:
        hint = f"a bracket, comma or quote is missing, or {_PUNCTUATION_HINT}"
    elif "mapping values" in problem and text.count(": ") > 1:
        hint = 'text with ": " in it needs quotes'
    elif "simple key" in context or "mapping values" in problem or "block" in context:
        hint = 'check the indentation, and that each "name: value" has a space after its colon'
    else:
        hint = _PUNCTUATION_HINT
    return index + 1, f"not valid YAML ({problem}); {hint}"


class _Anchored(NamedTuple):
    value: Value
    size: int
    height: int


class _Builder:
    def __init__(self, events: Iterator[Any], fault: Fault) -> None:
        self._events = events
        self._fault = fault
        self._anchors: dict[str, _Anchored] = {}
        self._size = 0  # of all that has been read, with aliases written out
        self._repeated = 0  # the part of that which aliases gave
        self._deepest = 0

    def document(self) -> Value:
        found = Value("", 1, self._fault)
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), 1)
                if not (found.is_null or value.is_null):
                    value.fail('a second document starts here; remove the "---" above it')
                found = found if value.is_null else value
        return found

    def _value(self, event: Any, depth: int) -> Value:
        value = Value("", event.start_mark.line + 1, self._fault)
        if isinstance(event, yaml.AliasEvent):
            return self._repeat(str(event.anchor), value, depth)
        if event.tag is not None:
            value.fail(f'YAML tags such as "{event.tag}" are not allowed; text that starts with "!" needs quotes')
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        self._size += _BYTES_PER_VALUE
        if isinstance(event, yaml.ScalarEvent):
            value.data, value.is_quoted = event.value, bool(event.style)
            self._size += len(event.value)
            self._reach(depth - 1, value)
        else:
            self._reach(depth, value)
            members = []
            while not isinstance(member := next(self._events), yaml.CollectionEndEvent):
                members.append(self._value(member, depth + 1))
            value.data = members if isinstance(event, yaml.SequenceStartEvent) else _mapping(members)
        if event.anchor is not None:
            self._anchors[event.anchor] = _Anchored(value, self._size - size_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _repeat(self, anchor: str, place: Value, depth: int) -> Value:
        if anchor not in self._anchors:
            place.fail(f'the alias "*{anchor}" needs an "&{anchor}" before it, and cannot be inside that')
        value, size, height = self._anchors[anchor]
        self._size += size
        self._repeated += size
        if self._repeated > MAX_BYTES:
            place.fail("aliases repeat too much: written out, they may add 1 MB at most")
        self._reach(depth + height, place)
        return value

    def _reach(self, depth: int, place: Value) -> None:
        if depth > MAX_DEPTH:
            place.fail(_TOO_DEEP)
        self._deepest = max(self._deepest, depth)


def _mapping(members: list[Value]) -> dict[str, Entry]:
    own: dict[str, Entry] = {}
    for key, value in zip(members[::2], members[1::2], strict=True):
        name = f"[{', '.join(each.name() for each in key.items())}]" if key.is_list else key.name()  # as a cell is
        if not (key.is_quoted or key.is_list) and key.text()[0].isspace():
            key.fail("indent with plain spaces; this line has a no-break space or the like")
        if name in own:
            key.fail(f'duplicate key "{name}", which is also on line {own[name].key.line}')
        own[name] = Entry(key, value)
    if "<<" not in own:
        return own
    merged = reversed(own.pop("<<").value.items())
    return {name: entry for each in merged for name, entry in each.by_name().items()} | own
