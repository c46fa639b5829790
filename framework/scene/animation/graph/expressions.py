"""A transition's `advance_expression`. It is parsed and never run as code: all that it can do is read and compare."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable
from enum import EnumMeta
from functools import lru_cache, partial
from typing import Any

from framework.core import Object, Vector2, Vector3
from framework.core.errors import unknown
from framework.core.subclassing import is_engine_class

Expression = Callable[[Any], Any]
"""It is given the base node."""

MAX_LENGTH = 500
_STRING_OR_SYMBOL = re.compile(r"""[&^]?("[^"\\]*"|'[^'\\]*')|&&|\|\||!(?!=)|\s""")
_WORDS = {"&&": " and ", "||": " or ", "!": " not "}
_CONSTANTS = {"true": True, "false": False, "null": None}
_CLASSES = {"Vector2": Vector2, "Vector3": Vector3}
_QUERIES = ("is_on_floor", "is_on_wall", "is_on_ceiling", "get_parent", "length", "length_squared", "is_zero_approx")
_FUNCTIONS: dict[str, Callable[..., Any]] = {"abs": abs, "absf": abs, "absi": abs, **_CLASSES}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
    ast.USub: operator.neg,
}
_MISSING = object()


@lru_cache(maxsize=512)
def parsed(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the limit is {MAX_LENGTH} characters")
    source = _STRING_OR_SYMBOL.sub(lambda found: found[1] or _WORDS.get(found[0], " "), text).strip()
    try:
        return _built(ast.parse(source, mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError("it is not an expression") from None


def _built(part: ast.expr) -> Expression:
    match part:
        case ast.Constant(bool() | int() | float() | str() | None as value):
            return lambda _: value
        case ast.Name("self"):
            return lambda base: base
        case ast.Name(name) if name in _CONSTANTS:
            return _built(ast.Constant(_CONSTANTS[name]))
        case ast.Attribute(ast.Name(kind), name) if kind in _CLASSES and name.isupper():
            return partial(_applied, partial(_read, _public(name), _CLASSES[kind]), [])
        case ast.Name(name):
            return partial(_read, _public(name))
        case ast.Attribute(holder, name):
            return partial(_applied, partial(_read, _public(name)), [_built(holder)])
        case ast.BoolOp(word, parts):
            combine, terms = all if isinstance(word, ast.And) else any, list(map(_built, parts))
            return lambda base: combine(term(base) for term in terms)
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return partial(_applied, _OPERATORS[type(sign)], [_built(operand)])
        case ast.Compare(left, [sign], [right]) if type(sign) in _OPERATORS:
            return partial(_applied, _OPERATORS[type(sign)], [_built(left), _built(right)])
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return partial(_applied, _FUNCTIONS[name], list(map(_built, arguments)))
        case ast.Call(ast.Name(name), [], []) if name in _QUERIES:
            return partial(_ask, name)
        case ast.Call(ast.Attribute(holder, name), [], []) if name in _QUERIES:
            return partial(_applied, partial(_ask, name), [_built(holder)])
    raise ValueError(f"it can only read and compare properties, and cannot have {ast.unparse(part)}")


def _applied(function: Callable[..., Any], arguments: list[Expression], base: Any) -> Any:
    return function(*[each(base) for each in arguments])


def _public(name: str) -> str:
    if name.startswith("_"):
        raise ValueError(f'"{name}" is private')
    return name


def _read(name: str, holder: Any) -> Any:
    is_readable = isinstance(holder, Object | EnumMeta) or is_engine_class(type(holder)) or holder in _CLASSES.values()
    value = getattr(holder, name, _MISSING) if is_readable else _MISSING
    if value is _MISSING or (callable(value) and not isinstance(value, EnumMeta)):
        known = (each for each in dir(holder) if not each.startswith("_") and each != name) if is_readable else ()
        raise AttributeError(unknown(f"{type(holder).__name__} property", name, known))
    return value


def _ask(name: str, holder: Any) -> Any:
    """Only the engine's own method is called, whatever a game has put in its place."""
    for kind in filter(is_engine_class, type(holder).__mro__):
        if name in vars(kind):
            return getattr(kind, name)(holder)
    raise AttributeError(f"a {type(holder).__name__} has no {name}()")
