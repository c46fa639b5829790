"""Fingerprints of a tree's nodes, which show where a replay parts from its recording."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING
from zlib import crc32

from framework.net.replay.node_sum import checksum_of
from framework.scene import Node, SceneTree

if TYPE_CHECKING:
    from framework.net.replay.version1 import Version1Sums
    from framework.scene.state import NodeState

RANDOM = "tree.random"
NODES_PER_PART = 128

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
        paths: dict[NodeState | None, str] = {}
        for state in self._nodes[part * NODES_PER_PART : (part + 1) * NODES_PER_PART]:
            if state.is_inside_tree and not (node := state.node)._fw_is_ui:
                above = paths.get(state.parent) or paths.setdefault(state.parent, node.get_path().rpartition("/")[0])
                path = paths[state] = f"{above}/{state.get_name()}"
                yield path, node
