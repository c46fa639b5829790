"""Fingerprints of a tree's nodes, which show where a replay parts from its recording."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, lru_cache
from zlib import crc32

from framework.core import Vector2, Vector3
from framework.scene import Node, SceneTree

RANDOM = "tree.random"
NODES_PER_PART = 128
_NUMERIC = frozenset({bool, int, float, Vector2, Vector3})

Sums = dict[str, int]
"""By path, in tree order."""


class Checksums:
    """Goes round a tree part by part, so that a large one can be spread over several frames.

    Text and Controls are left out: they may show a password, or the real frame rate.
    """

    def __init__(self, tree: SceneTree) -> None:
        self.part_count = 0
        self.recorded: defaultdict[int, Sums] = defaultdict(dict)
        """What each part held when it was last recorded. A file holds only the changes."""
        self._tree = tree
        self._nodes: list[Node] = []

    def take(self, part: int) -> Sums:
        """Part 0 begins a round, and settles which nodes are in each part."""
        if part == 0:
            self._nodes = self._tree.root.walk()[1:]
            self.part_count = len(self._nodes) // NODES_PER_PART + 1
        sums = {}
        path_of = cache(Node.get_path)
        for node in self._nodes[part * NODES_PER_PART : (part + 1) * NODES_PER_PART]:
            if node._fw.is_inside_tree and not node._fw_is_ui:
                sums[f"{path_of(node.get_parent())}/{node.name}"] = crc32(repr(_numbers(node)).encode())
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


def _numbers(node: Node) -> list[object]:
    """Where it is, how it moves, and each number that the game keeps on it under a public name."""
    kind: type = type(node)
    own = [each for each in vars(node).items() if type(each[1]) in _NUMERIC and each[0][0] != "_"]
    return [sorted(own), *[getattr(node, name, None) for name in _motion_names(kind)]]


@lru_cache(maxsize=512)
def _motion_names(kind: type) -> list[str]:
    return [name for name in ("position", "rotation", "velocity") if hasattr(kind, name)]
