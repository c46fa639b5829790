"""Finds what a GDScript file declares. It reads no statement or expression, so new syntax does not stop it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_NESTING = 8
TEXT = r"""\"{3}(?:\\[\s\S]|[^\\])*?\"{3}|'{3}(?:\\[\s\S]|[^\\])*?'{3}|"(?:\\[\s\S]|[^"\\])*+"|'(?:\\.|[^'\\\n])*+'"""
_TOKEN = re.compile(rf"{TEXT}|#.*|\\\n|\w++|[\s\S]")
_ANNOTATION = re.compile(r"@(\w+)\s*")
_DECLARATION = re.compile(r"(static\s+)?(class_name|extends|class|signal|enum|const|var|func)\b\s*(\w*)\s*(.*)", re.S)
_EXTENDS = re.compile(rf"\bextends\s*((?:{TEXT})[\w.]*|[\w.]+)")
_ACCESSORS = re.compile(r"(get|set)\b")
_NOT_PROPERTIES = ("export_category", "export_group", "export_subgroup")


class Variable(NamedTuple):
    """Also a constant, a parameter or a member of an enum. Its type and value are as they were written, or empty."""

    name: str
    type: str = ""
    value: str = ""
    annotations: dict[str, str] = {}  # noqa: RUF012
    is_constant: bool = False
    source: str = ""
    """All of it, if it has a setter or a getter."""


class Enumeration(NamedTuple):
    name: str
    members: list[Variable]


class Function(NamedTuple):
    """Or a signal."""

    name: str
    parameters: list[Variable]
    result: str = ""
    body: str = ""
    is_static: bool = False
    is_async: bool = False
    annotations: dict[str, str] = {}  # noqa: RUF012


@dataclass
class Outline:
    name: str = ""
    base: str = "RefCounted"
    """A class's name, or a path in quotes."""
    values: list[Variable | Enumeration] = field(default_factory=list)
    signals: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    classes: list[Outline] = field(default_factory=list)


class _Line(NamedTuple):
    """A line with those that continue it."""

    indent: int
    code: str
    source: str


def outline_of(data: bytes) -> Outline:
    return _outline(list(_lines(data.decode("utf-8-sig", "replace").replace("\r\n", "\n"))), 0)


def split(code: str, separator: str, limit: int = -1) -> list[str]:
    """At a character that is outside all brackets and quotes. A closing bracket is found if it has no opening one."""
    parts: list[str] = []
    depth = start = 0
    for token in _TOKEN.finditer(code):
        if token[0] == separator and depth == 0 and len(parts) != limit:
            parts.append(code[start : token.start()].strip())
            start = token.end()
        else:
            depth += _depth_change(token[0])
    return [*parts, code[start:].strip()]


def _depth_change(token: str) -> int:
    return (token in ("(", "[", "{")) - (token in (")", "]", "}"))


def _halves(code: str, separator: str) -> tuple[str, str]:
    before, after, *_ = *split(code, separator, 1), ""
    return before, after


def _lines(text: str) -> Iterator[_Line]:
    tokens: list[str] = []
    depth = start = 0
    for token in _TOKEN.finditer(text := f"{text}\n"):
        depth = max(depth + _depth_change(token[0]), 0)
        if token[0] == "\n" and depth == 0:
            code = "".join(tokens)
            yield _Line(len(code) - len(code.lstrip()), code.strip(), text[start : token.start()])
            tokens, start = [], token.end()
        elif not token[0].startswith("#"):
            tokens.append(" " if token[0] in ("\n", "\\\n") else token[0])


def _blocks(lines: list[_Line]) -> Iterator[tuple[_Line, list[_Line]]]:
    """Each outermost line, with those that are indented below it."""
    indent = next((line.indent for line in lines if line.code), 0)
    starts = [index for index, line in enumerate(lines) if line.code and line.indent <= indent]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        while not lines[end - 1].code and not lines[end - 1].source[indent : indent + 1].isspace():
            end -= 1  # a comment about what comes next
        yield lines[start], lines[start + 1 : end]


def _outline(lines: list[_Line], nesting: int) -> Outline:
    outline = Outline()
    annotations: dict[str, str] = {}
    for head, body in _blocks(lines):
        for code in [head.code] if re.search(r"\bfunc\b", head.code) else split(head.code, ";"):
            while match := _ANNOTATION.match(code):
                code = code[match.end() :]
                annotations[match[1]], code = _halves(code[1:], ")") if code.startswith("(") else ("", code)
            if match := _DECLARATION.match(code):
                own = {name: arguments for name, arguments in annotations.items() if name not in _NOT_PROPERTIES}
                _declare(outline, match, own, [head, *body], nesting)
                annotations = {}
    return outline


def _declare(
    outline: Outline, match: re.Match[str], annotations: dict[str, str], lines: list[_Line], nesting: int
) -> None:
    static, keyword, name, rest = match.groups()
    base = _EXTENDS.search(match[0])
    if keyword in ("class_name", "extends"):
        outline.name = name if keyword == "class_name" else outline.name
        outline.base = base[1] if base else outline.base
    elif keyword == "enum":
        outline.values.append(Enumeration(name, _variables(_halves(rest[1:], "}")[0])))
    elif not name.isidentifier():
        return
    elif keyword == "class" and nesting < MAX_NESTING:
        outline.classes.append(inner := _outline(lines[1:], nesting + 1))
        inner.name, inner.base = name, base[1] if base else inner.base
    elif keyword == "signal":
        outline.signals.append(Function(name, _variables(_halves(rest[1:], ")")[0])))
    elif keyword == "func":
        parameters, rest = _halves(rest[1:], ")")
        result, on_its_line = _halves(rest, ":")
        body = "\n".join([on_its_line] if on_its_line else [line.source for line in lines[1:]])
        awaits = any("await" in _TOKEN.findall(line.code) for line in lines)
        result = result.removeprefix("->").strip()
        outline.functions.append(
            Function(name, _variables(parameters), result, body, bool(static), awaits, annotations)
        )
    elif keyword != "class":
        source = "\n".join(line.source for line in lines) if len(lines) > 1 else ""
        declared = _variable(f"{name} {rest}")
        outline.values.append(declared._replace(annotations=annotations, is_constant=keyword == "const", source=source))


def _variables(code: str) -> list[Variable]:
    return [each for each in map(_variable, split(code, ",")) if each.name.lstrip(".").isidentifier()]


def _variable(code: str) -> Variable:
    declared, value = _halves(code, "=")
    name, kind, *rest = *split(declared, ":"), ""
    has_accessor = _ACCESSORS.match(kind) or _ACCESSORS.match(rest[0] if rest else "")  # as in `var a: set = set_a`
    return Variable(name, "" if _ACCESSORS.match(kind) else kind, "" if has_accessor else _halves(value, ":")[0])
