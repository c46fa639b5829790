"""The items of a list, a menu or a row of tabs, and the methods by which a game reads and changes them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Generic, TypeVar

from framework.canvas import Texture2D
from framework.core import Color, Vector2i
from framework.core.conversions import checked
from framework.scene import AutoTranslateMode, Node
from framework.text.enums import TextDirection
from framework.ui.lists.spans import Spans

MAX_ITEM_COUNT = 1_000_000
Value = TypeVar("Value")


class Entry:
    """It keeps only what differs from its class, since there may be very many."""

    text = tooltip = language = ""
    icon: Texture2D | None = None
    icon_modulate = Color.WHITE
    icon_max_width = 0
    disabled = False
    metadata: Any = None
    text_direction = TextDirection.AUTO
    auto_translate_mode = AutoTranslateMode.INHERIT

    def saved(self) -> dict[str, Any]:
        """Its fields, less those that lead to a node."""
        return {name: value for name, value in vars(self).items() if not name.endswith("_state")}

    def shown_by(self, node: Node) -> str:
        """Its text in the player's language."""
        return self.translated(self.text, node)

    def translated(self, text: str, node: Node) -> str:
        if mode := self.auto_translate_mode:
            return node.tr(text) if mode is AutoTranslateMode.ALWAYS else text
        return node.atr(text)


Kind = TypeVar("Kind", bound=Entry)


class Entries(Generic[Kind]):
    """Keeps some sizes of each, and measures again only those that change. It calls `_fw_entries_changed`."""

    def __init__(self, holder: Node, size_count: int = 2) -> None:
        self.entries: list[Kind] = []
        self.spans = [Spans() for _ in range(size_count)]  # heights, widths and any others, for those measured
        self.first_resized = 0
        self._changed: set[int] = set()
        self._state: Any = holder._fw  # which lets go of the holder when that is freed, so there is no cycle

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._state.node, len(self.spans)), {"entries": self.entries}

    def __getitem__(self, index: int) -> Kind:
        return self.entries[place_in(self.entries, index)]

    def update(self, index: int, /, **fields: Any) -> None:
        vars(self[index]).update(fields)
        self.touch(place_in(self.entries, index))

    def apply_saved(
        self, count: int | None, changes: Mapping[int, Mapping[str, Any]], make: Callable[[int], Kind]
    ) -> None:
        """A Godot scene gives how many there are, and what is special about each."""
        entries = self.entries[:count]
        entries += map(make, range(len(entries), count or 0))
        for index in changes.keys() & range(len(entries)):
            vars(entries[index]).update(changes[index])
        self.replace(entries)

    def touch(self, index: int) -> None:
        if index < len(self.spans[0].sizes):
            self._changed.add(index)
        self._state.node._fw_entries_changed()

    def append(self, entry: Kind) -> int:
        self.entries.append(entry)
        self._state.node._fw_entries_changed()
        return len(self.entries) - 1

    def splice(self, removed: int | None, added: int | None, entry: Kind | None = None) -> None:
        """Removes one, inserts one, or moves one. The holder is left to follow that itself."""
        if removed is not None:
            entry = self.entries.pop(removed)
            self._changed = {each - (each > removed) for each in self._changed if each != removed}
            for spans in self.spans if removed < len(self.spans[0].sizes) else ():
                spans.pop(removed)
            self.first_resized = min(self.first_resized, removed)
        if added is not None and entry is not None:
            self.entries.insert(added, entry)
            if added < len(self.spans[0].sizes):
                self._changed = {each + (each >= added) for each in self._changed} | {added}
                for spans in self.spans:
                    spans.insert(added, 0)
                self.first_resized = min(self.first_resized, added)

    def replace(self, entries: Iterable[Kind]) -> None:
        self.entries = list(entries)
        self.forget_sizes()
        self._state.node._fw_entries_changed()

    def resize(self, count: int, make: Callable[[int], Kind]) -> None:
        if not 0 <= count <= MAX_ITEM_COUNT:
            raise ValueError(f"there cannot be {count:,} items: the limit is {MAX_ITEM_COUNT:,}")
        if count < len(self.entries):
            self.replace(self.entries[:count])
        elif count > len(self.entries):
            self.entries += map(make, range(len(self.entries), count))
            self._state.node._fw_entries_changed()

    def forget_sizes(self) -> None:
        if self.spans[0].sizes:
            self.spans, self._changed, self.first_resized = [Spans() for _ in self.spans], set(), 0

    def measure(self, sizes_of: Callable[[Kind], Sequence[float]]) -> None:
        while self._changed:
            index = self._changed.pop()
            for spans, size in zip(self.spans, sizes_of(self.entries[index]), strict=True):
                if spans.set(index, size):
                    self.first_resized = min(self.first_resized, index)
        if (known := len(self.spans[0].sizes)) < len(self.entries):
            for spans, sizes in zip(self.spans, zip(*map(sizes_of, self.entries[known:]), strict=True), strict=True):
                spans.replace_from(known, sizes)
            self.first_resized = min(self.first_resized, known)


def place_in(entries: Sequence[object], index: int, role: str = "index") -> int:
    """A negative index counts from the end."""
    if not -len(entries) <= index < len(entries):
        raise IndexError(f"there is no {role} {index}: there are {len(entries)}")
    return index + len(entries) if index < 0 else index


def index_after_move(index: int, removed: int, added: int) -> int:
    return added if index == removed else (index := index - (index > removed)) + (index >= added)


def as_is(value: Any) -> Any:
    return value


def whole(number: float) -> int:
    """For a count or a width."""
    if not 0 <= number < 2**31:
        raise ValueError("it takes a whole number, from 0 up")
    return int(number)


def whole_size(size: Iterable[float]) -> Vector2i:
    return Vector2i(*map(whole, size))


class Fields:
    """Makes Godot's pairs of methods, such as `get_item_text` and `set_item_text`.

    `path` leads from the object that has them to what has the `entries`, and a `touch` for when one has changed.
    """

    def __init__(self, path: str, role: str = "index") -> None:
        self._store_of, self._role = attrgetter(path), role

    def __call__(
        self, name: str, convert: Callable[[Any], Value], summary: str
    ) -> tuple[Callable[[Any, int], Value], Callable[[Any, int, Value], None]]:
        store_of, role = self._store_of, self._role

        def read(self: Any, index: int) -> Value:
            entries = store_of(self).entries
            return getattr(entries[place_in(entries, index, role)], name)  # type: ignore[no-any-return]

        def write(self: Any, index: int, value: Value) -> None:
            store = store_of(self)
            index = place_in(store.entries, index, role)
            setattr(store.entries[index], name, checked(name, value, convert))
            store.touch(index)

        read.__doc__, write.__doc__ = summary, f"Sets {summary[0].lower()}{summary[1:]}"
        for method in (read, write):  # so that the arguments can be given by their names
            names = tuple({"index": role, "value": name}.get(each, each) for each in method.__code__.co_varnames)
            method.__code__ = method.__code__.replace(co_varnames=names)
            method.__annotations__ = {}
        return read, write
