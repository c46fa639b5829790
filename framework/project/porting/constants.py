"""Says a simple GDScript value in Python, and works out what it is, without running any of it."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Mapping
from enum import Enum
from importlib import import_module
from typing import Any, NamedTuple

from framework.project.porting.gdscript import TEXT

MAX_LENGTH = 2000
MATH_TYPES = (
    *("Vector2", "Vector2i", "Vector3", "Vector3i", "Rect2", "Rect2i", "Color", "NodePath"),
    *("Transform2D", "Transform3D", "Basis", "Quaternion", "AABB"),
)
_MARKED_TEXT = re.compile(rf"([&^]?)({TEXT})")
_WORDS = {"true": True, "false": False, "null": None}
_IN_MATH = {"PI": "pi", "TAU": "tau", "INF": "inf", "deg_to_rad": "radians", "rad_to_deg": "degrees", "sqrt": "sqrt"}
_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.BitOr: operator.or_,
    ast.LShift: lambda number, places: number << min(places, 64),
}


class Constant(NamedTuple):
    code: str
    value: Any


def constant(gdscript: str, known: Mapping[str, Constant]) -> Constant | None:
    """None if it is not that simple. `known` has what may be named, such as "SPEED" and "State.IDLE"."""
    code = _MARKED_TEXT.sub(lambda match: f"NodePath({match[2]})" if match[1] == "^" else match[2], gdscript)
    try:
        return _read(ast.parse(code, mode="eval").body, known) if len(code) <= MAX_LENGTH else None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, SyntaxError, TypeError, ValueError):
        return None


def literal(value: Any) -> Constant:
    code = repr(value)
    return Constant(f'"{code[1:-1]}"' if isinstance(value, str) and '"' not in code else code, value)


def _read(node: ast.expr | None, known: Mapping[str, Constant]) -> Constant:
    match node:
        case ast.Constant(value=int() | float() | str() as value) if value != math.inf:
            return literal(value)
        case ast.Name() | ast.Attribute():
            return known.get(name := ast.unparse(node)) or _built_in(name)
        case ast.UnaryOp(op=ast.USub()):
            inner = _operand(node.operand, known, node)
            return Constant(f"-{inner.code}", -inner.value)
        case ast.BinOp():
            left, right = _operand(node.left, known, node, is_left=True), _operand(node.right, known, node)
            is_whole = isinstance(node.op, ast.Div) and type(left.value) is type(right.value) is int
            if is_whole:  # which Godot rounds towards zero
                return literal(int(left.value / right.value))
            if _is_huge(result := _OPERATORS[type(node.op)](left.value, right.value)):
                raise ValueError(result)
            return Constant(ast.unparse(ast.BinOp(ast.Name(left.code), node.op, ast.Name(right.code))), result)
        case ast.List() | ast.Call(func=ast.Name(id="Array"), args=[]):
            items = [_read(each, known) for each in getattr(node, "elts", ())]
            return Constant(f"[{', '.join(each.code for each in items)}]", [each.value for each in items])
        case ast.Dict():
            pairs = [(_read(key, known), _read(each, known)) for key, each in zip(node.keys, node.values, strict=True)]
            code = ", ".join(f"{key.code}: {each.code}" for key, each in pairs)
            return Constant(f"{{{code}}}", {key.value: each.value for key, each in pairs})
        case ast.Call(func=ast.Name(id=name), keywords=[]) if re.fullmatch(r"Packed\w+Array", name):
            return _read(node.args[0] if node.args else ast.List([]), known)
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            function, given = _built_in(name, is_called=True), [_read(each, known) for each in node.args]
            code = f"{function.code}({', '.join(each.code for each in given)})"
            return Constant(code, function.value(*(each.value for each in given)))
    raise ValueError(node)


def _operand(node: ast.expr, known: Mapping[str, Constant], outer: ast.expr, is_left: bool = False) -> Constant:
    found = _read(node, known)
    if isinstance(found.value, str | list):
        raise TypeError(found.code)
    if isinstance(node, ast.BinOp) and not (is_left and type(node.op) is type(getattr(outer, "op", None))):
        return found._replace(code=f"({found.code})")
    return found


def _is_huge(value: object) -> bool:
    return isinstance(value, int) and value.bit_length() > 64


def _built_in(name: str, is_called: bool = False) -> Constant:
    owner, _, member = name.partition(".")
    if name in _WORDS:
        return literal(_WORDS[name])
    if name in _IN_MATH:
        return Constant(f"math.{_IN_MATH[name]}", getattr(math, _IN_MATH[name]))
    kind = getattr(import_module("framework"), owner) if owner[:1].isupper() else None
    if is_called and name in MATH_TYPES:
        return Constant(f"fw.{name}", kind)
    if member.isupper() and isinstance(kind, type) and (owner in MATH_TYPES or issubclass(kind, Enum)):
        return Constant(f"fw.{name}", getattr(kind, member))
    raise LookupError(name)
