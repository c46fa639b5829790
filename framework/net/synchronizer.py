"""`MultiplayerSynchronizer`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple
from zlib import crc32

from framework.control import Pawn
from framework.core import Signal
from framework.movement.fields import input_fields
from framework.net.roster import Roster
from framework.scene import Node


class Slot(NamedTuple):
    """One property of one node."""

    node: Node
    name: str


class Sample(NamedTuple):
    """What a snapshot holds about one synchronizer."""

    teleports: int
    pawn_state: Any
    values: tuple[Any, ...]


class MultiplayerSynchronizer(Node):
    """Copies its root's state from the host to every client, whoever has authority over it.

    A pawn needs nothing listed: the peer with authority predicts it, the host runs that peer's input, and the rest
    interpolate. Name a property as `"health"`, or as `"Sprite:modulate"` for a node below the root.
    """

    synchronized = Signal[()]()
    """Emitted on a client when a snapshot of it arrives."""
    delta_synchronized = Signal[()]()
    """Emitted on a client after any of its `properties` is set."""
    corrected = Signal[()]()
    """Emitted on the peer that predicts its pawn, after a rewind to where the host says it was."""

    root_path = ".."
    properties: Sequence[str] = ()
    """Sent reliably when they change, and set at once. Each keeps its type, or is None."""
    interpolated: Sequence[str] = ()
    """Sent in snapshots while they change, and blended a little in the past."""
    corrections = 0
    """How many times `corrected` has been emitted."""

    _teleports = 0

    def reset_interpolation(self) -> None:
        """Call this on the host after a teleport, so that clients jump there and do not glide."""
        self._teleports += 1

    def _internal_ready(self) -> None:
        self.get_tree().service(Roster).add(self)

    def _internal_exit_tree(self) -> None:
        self.get_tree().service(Roster).remove(self)
        self.request_ready()


class Subject:
    """The state that one synchronizer names, looked up once."""

    def __init__(self, synchronizer: MultiplayerSynchronizer) -> None:
        self.synchronizer = synchronizer
        self.root: Node = synchronizer.get_node(synchronizer.root_path)
        self.pawn = self.root if isinstance(self.root, Pawn) and _is_first(synchronizer, self.root) else None
        self.properties = self._find(synchronizer.properties)
        self.interpolated = self._find(synchronizer.interpolated)

    def get_signature(self) -> int:
        """Differs between two versions of a game that would misread each other."""
        names = [*self.synchronizer.properties, "", *self.synchronizer.interpolated]
        if self.pawn is not None:
            names += (f"{each.name}:{each.kind.__name__}" for each in input_fields(self.pawn.input_type))
        return crc32(",".join(names).encode())

    def read_sample(self) -> Sample:
        values = tuple([getattr(node, name) for node, name in self.interpolated])
        return Sample(self.synchronizer._teleports, self.pawn and self.pawn.get_state(), values)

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
