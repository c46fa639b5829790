"""Fingerprints of a tree's nodes, which show where a replay parts from its recording."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from math import nan
from operator import attrgetter
from types import UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, get_args
from zlib import crc32

from framework.core import Property, Vector2, Vector2i, Vector3, Vector3i
from framework.core.property_list import properties_of
from framework.scene import Node, SceneTree

if TYPE_CHECKING:
    from framework.net.replay.version1 import Version1Sums
    from framework.scene.state import NodeState

RANDOM = "tree.random"
NODES_PER_PART = 128
_VECTORS = (Vector2, Vector3, Vector2i, Vector3i)
_NUMERIC = (int, float, *_VECTORS)
_DERIVED = ("frame_coords", "progress_ratio", "volume_linear")  # other views of properties that are summed

Sums = dict[str, int]
"""By path, in tree order."""


class Checksums:
    """Goes round a tree part by part, so that a large one can be spread over several frames.

    Text and Controls are left out: they may show a password, or the real frame rate.
    """

    def __init__(self, tree: SceneTree, version_1: Version1Sums | None = None) -> None:
        self.part_count = 0
        self.recorded: defaultdict[int, Sums] = defaultdict(dict)
        """What each part held when it was last recorded. A file holds only the changes."""
        self._tree = tree
        self._nodes: list[NodeState] = []  # a state does not keep a freed node alive
        self._version_1 = version_1

    def take(self, part: int) -> Sums:
        """Part 0 begins a round, and settles which nodes are in each part."""
        if part == 0:
            self._nodes = self._tree.root._fw.walk()[1:]
            self.part_count = len(self._nodes) // NODES_PER_PART + 1
        if self._version_1 is None:
            sums = {path: checksum_of(node) for path, node in self._nodes_in(part)}
        else:
            sums = self._version_1.take(self._nodes_in(part), self.recorded[part], begins_round=part == 0)
        if part == self.part_count - 1:
            self._nodes = []
            sums[RANDOM] = crc32(repr(self._tree.random.getstate()).encode())
        return sums

    def record(self, part: int) -> tuple[bytes, bytes]:
        """The paths that changed, then those that went; and the sums of the first."""
        before = self.recorded[part]
        after = self.recorded[part] = self.take(part)
        changed = {path: value for path, value in after.items() if before.get(path) != value}
        paths = "\0".join([*changed, *(path for path in before if path not in after)])
        return paths.encode(errors="surrogatepass"), b"".join(value.to_bytes(4) for value in changed.values())

    def read(self, part: int, paths: bytes, values: bytes) -> None:
        """Takes in what `record` gave."""
        sums = self.recorded[part]
        for index, path in enumerate(paths.decode(errors="surrogatepass").split("\0") if paths else ()):
            if value := values[4 * index : 4 * index + 4]:
                sums[path] = int.from_bytes(value)
            else:
                sums.pop(path, None)

    def first_difference(self, part: int) -> tuple[str, str] | None:
        """A path, and what is wrong with it."""
        recorded, replayed = self.recorded[part], self.take(part)
        if recorded == replayed:
            return None
        missing = next((path for path in recorded if path not in replayed), None)
        paths = [path for path in replayed if not (missing and path == RANDOM)]
        while missing and paths and paths[-1] not in recorded:  # these may only have moved up from the next part
            paths.pop()
        for path in paths:
            if recorded.get(path) != replayed[path]:
                return path, "differs" if path in recorded else "was not in the recording"
        return str(missing), "is missing"

    def _nodes_in(self, part: int) -> Iterator[tuple[str, Node]]:
        path_of = cache(Node.get_path)
        for state in self._nodes[part * NODES_PER_PART : (part + 1) * NODES_PER_PART]:
            if state.is_inside_tree and not (node := state.node)._fw_is_ui:
                yield f"{path_of(node.get_parent())}/{node.name}", node


class _Layout(NamedTuple):
    """Where the nodes of one class keep their numbers."""

    names: list[str]  # of the properties that are not in `vars(node)`
    read: Callable[[Node], tuple[Any, ...]]
    defaults: dict[str, Any]


def checksum_of(node: Node) -> int:
    """Sums its numeric properties, and the numbers that the game keeps on it under public names.

    Only values count, and not their types or where they are kept. One at its default adds nothing, so that a class
    can gain a property.
    """
    kind: type = type(node)
    names, read, defaults = _layout(kind)
    values = [*zip(names, read(node), strict=False), *[each for each in vars(node).items() if each[0][0] != "_"]]
    changed = {
        name: value
        for name, value in values
        if value is not (default := defaults.get(name)) and isinstance(value, _NUMERIC) and value != default
    }
    labels = sorted(changed)
    numbers: list[Any] = []
    for name in tuple(labels):
        if isinstance(value := changed[name], _VECTORS):
            numbers.extend(value)
        elif isinstance(value, float) or -(1 << 53) <= value <= 1 << 53:
            numbers.append(value)
        else:  # a float would lose some of its digits
            labels.append(hex(value))
    floats = array("d", [each + 0.0 if each == each else nan for each in numbers])  # one zero, and one nan
    return crc32(floats, crc32(" ".join(labels).encode()))


@lru_cache(maxsize=512)
def _layout(kind: type) -> _Layout:
    names, defaults = [], {}
    for name, info in properties_of(kind).items():
        home = next((base for base in kind.__mro__ if name in vars(base)), kind)
        member = vars(home).get(name)
        if hasattr(member, "__set__"):
            is_derived = name.startswith("global_") or name.endswith("_degrees") or name in _DERIVED
            # A game's own accessor might do anything.
            is_safe = isinstance(member, Property) or home.__module__.startswith("framework.")
            if is_derived or not is_safe or not _is_numeric(info.type):
                continue
            names.append(name)
        if isinstance(info.default, _NUMERIC):
            defaults[name] = info.default
    return _Layout(names, attrgetter(*names, "_fw", "_fw"), defaults)  # with fewer than two, it gives no tuple


def _is_numeric(declared: Any) -> bool:
    options = get_args(declared) if isinstance(declared, UnionType) else (declared,)
    return any(isinstance(each, type) and issubclass(each, _NUMERIC) for each in options)
