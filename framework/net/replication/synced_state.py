"""The state that a synchronizer names: how any peer reads it, and sets it from what another has sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from framework.control import Pawn
from framework.core.errors import UnknownNameError, unknown
from framework.movement.fields import input_fields
from framework.net.replication.synchronizer import MultiplayerSynchronizer
from framework.net.replication.values import from_plain, to_plain
from framework.net.session.messages import Refusal
from framework.scene import Node

_SENDERS = ("server", "authority")


class Slot(NamedTuple):
    """One property of one node."""

    node: Node
    name: str


class Sample(NamedTuple):
    """What a snapshot holds about one synchronizer."""

    teleports: int
    pawn_state: Any
    values: tuple[Any, ...]


class SyncedState:
    """The state that one synchronizer names, looked up once."""

    def __init__(self, synchronizer: MultiplayerSynchronizer) -> None:
        if synchronizer.sent_by not in (None, *_SENDERS):
            raise UnknownNameError(unknown("sent_by option", synchronizer.sent_by, _SENDERS))
        self.synchronizer = synchronizer
        self.is_sent_by_authority = synchronizer.sent_by == "authority"
        self.root: Node = synchronizer.get_node(synchronizer.root_path)
        self.pawn = self.root if isinstance(self.root, Pawn) and _is_first(synchronizer, self.root) else None
        self.holder = synchronizer if self.pawn is None and synchronizer._fw_own_authority else self.root
        """The node whose authority counts. Godot's games often give it to the synchronizer alone."""
        self.properties = self._find(synchronizer.properties)
        self.interpolated = self._find(synchronizer.interpolated)

    def get_signature(self) -> int:
        """Differs between two versions of a game that would misread each other."""
        names = [*self.synchronizer.properties, str(self.is_sent_by_authority), *self.synchronizer.interpolated]
        if self.pawn is not None:
            names += (f"{each.name}:{each.kind.__name__}" for each in input_fields(self.pawn.input_type))
        return crc32(",".join(names).encode())

    def read_values(self) -> dict[int, Any]:
        return {index: to_plain(getattr(node, name)) for index, (node, name) in enumerate(self.properties)}

    def read_sample(self) -> Sample:
        values = tuple([getattr(node, name) for node, name in self.interpolated])
        return Sample(self.synchronizer._fw_teleports, self.pawn and self.pawn.get_state(), values)

    def _find(self, paths: Sequence[str]) -> list[Slot]:
        if isinstance(paths, str):
            raise TypeError(f'{self.synchronizer!r} takes a list of properties: write ["{paths}"]')
        slots = []
        for path in paths:
            node_path, _, name = path.rpartition(":")
            node = self.root.get_node(node_path)
            node.get(name)  # reports a mistyped name
            slots.append(Slot(node, name))
        return slots


def _is_first(synchronizer: MultiplayerSynchronizer, pawn: Node) -> bool:
    """Of several synchronizers below one pawn, only the first moves it."""
    rivals = (each for each in pawn.get_children() if isinstance(each, MultiplayerSynchronizer))
    return next((each for each in rivals if each.get_node(each.root_path) is pawn), synchronizer) is synchronizer


def find_changes(old: Mapping[int, Any], new: Mapping[int, Any]) -> dict[int, Any]:
    return {index: value for index, value in new.items() if old.get(index) != value}


def assign(slots: Sequence[Slot], values: Mapping[Any, Any], is_from_host: bool) -> None:
    """Sets the slots at these indexes. Each keeps its type, though the host may send None. Raises Refusal."""
    for index, plain in values.items():
        if type(index) is not int or not 0 <= index < len(slots):
            raise Refusal("malformed", "a property that does not exist")
        node, name = slots[index]
        try:
            setattr(node, name, from_plain(getattr(node, name), plain, may_be_none=is_from_host))
        except Exception as error:  # a setter may raise anything, and another peer chose the value
            raise Refusal("bad_state", f"{name}: {error}", is_offence=not is_from_host) from error
