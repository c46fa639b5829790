"""The values of one node that a recording checks."""

from __future__ import annotations

from enum import Enum
from functools import lru_cache
from itertools import compress
from operator import attrgetter, ne
from types import UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from framework.core import Property
from framework.core.property_list import properties_of
from framework.core.subclassing import engine_base, is_engine_class
from framework.net.replay.frozen import MAX_VALUE_BYTES, VECTORS, freeze

if TYPE_CHECKING:
    from framework.scene import Node

DECLARED = ""
"""Under this key are the names that a game's class declares, which tells one at its default from one added since."""

Values = dict[str, Any]
"""By name: numbers, vectors, text and None as they are, and the rest frozen."""

_PLAIN = frozenset({bool, int, float, type(None), *VECTORS})
_OF_ENGINE = (int, float, str, *VECTORS)
# Other views of properties that are checked, and what says where a node is from.
_LEFT_OUT = ("frame_coords", "progress_ratio", "volume_linear", "name", "scene_file_path")
_UNDECLARED = object()


class _Field(NamedTuple):
    name: str
    default: Any
    is_games: bool


def values_of(node: Node, with_engines: bool = True) -> Values:
    """The numbers and text in the engine's properties, and all that the game keeps on it under public names.

    One at its class's default is left out.
    """
    kind: type = type(node)
    layout = _layout_of(kind)
    values: Values = {DECLARED: layout.declared} if layout.declared else {}
    if with_engines and layout.accessors:
        current = layout.read(node)
        for name, value in compress(zip(layout.accessors, current, strict=True), map(ne, current, layout.defaults)):
            if isinstance(value, _OF_ENGINE):
                values[name] = value if type(value) in _PLAIN else _kept(value)
    for key, value in vars(node).items():
        if (field := layout[key]) is None:
            continue
        name, default, is_games = field
        if not is_games and not (with_engines and isinstance(value, _OF_ENGINE)):
            continue
        if type(value) in _PLAIN:
            if value != default:
                values[name] = value
        elif (kept := _kept(value)) is not None and kept != default:
            values[name] = kept
    return values


def default_of(node: Node, name: str) -> Any:
    """What a property holds when `values_of` leaves it out, in the same form."""
    kind: type = type(node)
    default = info.default if (info := properties_of(kind).get(name)) else None
    return default if type(default) in _PLAIN else _kept(default)


def _kept(value: object) -> object:
    return value if type(value) is str and len(value) <= MAX_VALUE_BYTES else freeze(value)


class _Layout(dict[str, _Field | None]):
    """Where the nodes of one class keep their values: under these keys of `vars(node)`, and behind accessors."""

    def __init__(self, kind: Any) -> None:
        self.accessors, declared, of_engine = dict[str, Any](), [], properties_of(engine_base(kind))
        for name, info in properties_of(kind).items():
            home = next((base for base in kind.__mro__ if name in vars(base)), kind)
            member, is_games = vars(home).get(name), name not in of_engine
            is_derived = name.startswith("global_") or name.endswith("_degrees") or name in _LEFT_OUT
            is_wanted = is_games or not is_derived
            if hasattr(member, "__set__") and not isinstance(member, Property):
                # A game's own accessor might do anything.
                is_read = is_wanted and is_engine_class(home) and _holds_plain(info.type)
                if is_read and not isinstance(info.default, Enum):
                    self.accessors[name] = info.default
                continue
            default = info.default if type(info.default) in _PLAIN else _kept(info.default)
            is_wanted &= is_games or not isinstance(info.default, Enum)
            key = member.storage if isinstance(member, Property) else name
            self[key] = _Field(name, default, is_games) if is_wanted else None
            declared += [name] * is_games
        self.declared = " ".join(declared)
        self.read: Any = attrgetter(*self.accessors) if self.accessors else tuple
        self.defaults = tuple(self.accessors.values())

    def __missing__(self, key: str) -> _Field | None:
        return self.setdefault(key, None if key.startswith("_") else _Field(key, _UNDECLARED, True))


_layout_of = lru_cache(maxsize=512)(_Layout)


def _holds_plain(declared: Any) -> bool:
    options = get_args(declared) if isinstance(declared, UnionType) else (declared,)
    return any(isinstance(each, type) and issubclass(each, _OF_ENGINE) for each in options)
