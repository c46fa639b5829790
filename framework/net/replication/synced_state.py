"""The state that a synchronizer names: how any peer reads it, and sets it from what another has sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import remainder
from typing import Any, NamedTuple
from zlib import crc32

from framework.canvas import Node2D, PathFollow2D
from framework.control import Pawn
from framework.core import Signal
from framework.core.errors import UnknownNameError, unknown
from framework.core.native import new_tuple
from framework.core.property_list import declared_type
from framework.movement.fields import input_fields
from framework.net.replication.synchronizer import MultiplayerSynchronizer
from framework.net.replication.values import are_akin, blend, from_plain, to_plain
from framework.net.replication.vetting import find_engine_property, set_vetted
from framework.net.session.calls import conform
from framework.net.session.messages import Refusal
from framework.net.session.packing import check_magnitude
from framework.scene import Node
from framework.spatial import Node3D

_SENDERS = ("server", "authority")
_TRANSFORMS = ("position", "rotation", "rotation_degrees", "scale", "skew", "transform", "basis", "quaternion")
_PLACING = {
    *_TRANSFORMS,
    *(f"global_{name}" for name in _TRANSFORMS),
    *("progress", "progress_ratio", "h_offset", "v_offset", "yaw", "pitch"),
}


class Slot:
    """One property of one node. That may be freed before its synchronizer is, and the last value then stands."""

    def __init__(self, node: Node, name: str) -> None:
        self.name, self.holder, self._kind = name, node._fw, type(node)
        self._value = Node.get(node, name)  # reports a mistyped name
        self.is_placing = (
            name in _PLACING and isinstance(node, Node2D | Node3D) and bool(find_engine_property(self._kind, name))
        )
        """Whether it says where its node is."""
        self._may_wrap = name in ("progress", "progress_ratio") and isinstance(node, PathFollow2D)

    def read(self) -> Any:
        if not self.holder.is_freed:
            self._value = getattr(self.holder.node, self.name)
        return self._value

    def write(self, value: Any) -> None:
        if not self.holder.is_freed:
            setattr(self.holder.node, self.name, value)

    def blend(self, start: Any, end: Any, weight: float) -> Any:
        if not weight:
            return start
        if self._may_wrap and (lap := self._get_lap()):  # it goes on round, and not back along the whole path
            return (start + remainder(end - start, lap) * weight) % lap
        return blend(start, end, weight, self.name)

    def take(self, plain: Any, is_from_host: bool) -> None:
        """Sets a value that has arrived. Raises whatever refuses it."""
        if is_from_host:
            self.write(self._restore(plain, is_from_host))
        elif (info := find_engine_property(self._kind, self.name)) is None:
            check_magnitude(value := self._restore(plain, is_from_host))
            self.write(value)
        elif not self.holder.is_freed:
            set_vetted(self.holder.node, info, plain)

    def _get_lap(self) -> float:
        follower: Any = self.holder.node
        curve = follower._fw_followed_curve() if self.holder.is_inside_tree and follower.loop else None
        return 0.0 if curve is None else curve.get_baked_length() if self.name == "progress" else 1.0

    def _restore(self, plain: Any, is_from_host: bool) -> Any:
        """A value that has arrived, as this property's type. Raises TypeError or ValueError if it does not fit."""
        model = self.read()
        # What it holds now gives the type, unless that leaves it open. Many a `health: int` comes to hold a float.
        is_open = model is None or (type(plain) not in (int, float, type(model)) and are_akin(model, plain))
        is_open |= not is_from_host and type(model) in (list, dict)  # an annotation may give the type of their items
        if is_open and plain is not None and (declared := declared_type(self._kind, self.name)):
            try:
                return conform(plain, declared)
            except (TypeError, ValueError):
                if not is_from_host:
                    raise
        return from_plain(model, plain, may_be_none=is_from_host)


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
        self.holder = synchronizer if self.pawn is None and synchronizer._fw_has_own_authority() else self.root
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
        return {index: to_plain(slot.read()) for index, slot in enumerate(self.properties)}

    def read_sample(self) -> Sample:
        values = tuple([slot.read() for slot in self.interpolated])
        if self.pawn is None:
            return new_tuple(Sample, (self.synchronizer._fw_teleports, None, values))
        return Sample(self.synchronizer._fw_teleports + self.pawn._fw_teleports, self.pawn.get_state(), values)

    def announce(self, signal: Signal[()]) -> None:
        """Emits a synchronizer's signal. If a client chose the values, what a listener raises is a Refusal."""
        try:
            signal.emit()
        except Exception as error:
            if not self.is_sent_by_authority:
                raise
            raise Refusal("bad_state", f"a listener raised {type(error).__name__}", is_offence=False) from error

    def _find(self, paths: Sequence[str]) -> list[Slot]:
        if isinstance(paths, str):
            raise TypeError(f'{self.synchronizer!r} takes a list of properties: write ["{paths}"]')
        parts = (path.rpartition(":") for path in paths)
        return [Slot(self.root.get_node(node_path), name) for node_path, _, name in parts]


def _is_first(synchronizer: MultiplayerSynchronizer, pawn: Node) -> bool:
    """Of several synchronizers below one pawn, only the first moves it."""
    rivals = (each for each in pawn.get_children() if isinstance(each, MultiplayerSynchronizer))
    return (
        next((each for each in rivals if each.get_node_or_null(each.root_path) is pawn), synchronizer) is synchronizer
    )


def find_changes(old: Mapping[int, Any], new: Mapping[int, Any]) -> dict[int, Any]:
    return {index: value for index, value in new.items() if old.get(index) != value}


def assign(slots: Sequence[Slot], values: Mapping[Any, Any], is_from_host: bool) -> None:
    """Sets the slots at these indexes. Each keeps its type, though the host may send None.

    Raises Refusal for the first value that is refused, once the others have been set.
    """
    failures = []
    for index, plain in values.items():
        if type(index) is not int or not 0 <= index < len(slots):
            raise Refusal("malformed", "a property that does not exist")
        slot = slots[index]
        try:
            slot.take(plain, is_from_host)
        except Exception as error:  # a setter may raise anything, and another peer chose the value
            failures.append((slot.name, error))
    for name, cause in failures[:1]:
        raise Refusal("bad_state", f"{name}: {cause}", is_offence=not is_from_host) from cause
