"""Numbers as players type them, and as a field shows them."""

from __future__ import annotations

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

MAX_LENGTH = 200
_MOST_DECIMALS = 10
_SIGNS = str.maketrans({"\u2212": "-", "\u00d7": "*", "\u00f7": "/", "\u066b": ".", "\u066c": "'", "^": "**"})
_NUMBER = re.compile(r"(?<!\w)(?:\d|[.,]\d)(?:[\d.,]|[ '_](?=\d{3}(?!\d)))*(?:e[-+]?\d+)?")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def read_number(text: str, decimals: int) -> float | None:
    """A number or a sum such as `2 * (3 + 4)`, or None. A comma is a decimal point, unless it marks thousands."""
    text = unicodedata.normalize("NFKC", text[: MAX_LENGTH + 1]).translate(_SIGNS).lower().strip()
    try:
        plain = _NUMBER.sub(lambda match: repr(_as_float(match[0], decimals)), text)
        number = _value_of(ast.parse(plain, mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError, LookupError):
        return None
    return number if math.isfinite(number) and len(text) <= MAX_LENGTH else None


@lru_cache
def decimals_of(*numbers: float) -> int:
    """How many digits after the point it takes to write them all."""
    places = (-int(Decimal(repr(round(each, _MOST_DECIMALS))).normalize().as_tuple().exponent) for each in numbers)
    return max(0, *places)


def write_number(number: float, decimals: int) -> str:
    """Without the zeros at its end, but for one that shows that it need not be whole."""
    whole, _, fraction = f"{round(number, decimals) + 0.0:.{decimals}f}".partition(".")
    return f"{whole}.{fraction.rstrip('0') or 0}" if decimals else whole


def _as_float(typed: str, decimals: int) -> float:
    digits = re.sub("[ '_]", "", typed)
    if "," in digits and "." in digits:  # the last is the point
        digits = digits.replace(min(",.", key=digits.rfind), "")
    elif (match := _IN_THOUSANDS.fullmatch(digits)) and (match[2] or (match[1] == "," and decimals < 3)):
        digits = digits.replace(match[1], "")
    return float(digits.replace(",", "."))


def _value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.UnaryOp():
            return _OPERATIONS[type(node.op)](_value_of(node.operand))
        case ast.BinOp():
            return _OPERATIONS[type(node.op)](_value_of(node.left), _value_of(node.right))
    raise ValueError("not a sum")
