"""The values of a tree's nodes, as a recording stores them: part by part, and only what has changed."""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from framework.net.replay.frozen import pack, thaw, unpack
from framework.net.replay.node_values import DECLARED, Values, values_of
from framework.scene import Node, SceneTree

if TYPE_CHECKING:
    from framework.scene.state import NodeState

RANDOM = "tree.random"
"""In the last part of each round, in place of a path."""
HIDDEN = b""
"""In place of a value that may hold a secret."""
NODES_PER_PART = 128

_SECRET_NAME = re.compile("passw|passphrase|secret$|token$|api_?key|private_?key|credential|invite", re.IGNORECASE)
_RAW_DEFLATE = -15
_MAX_PART_BYTES = 64 << 20

Part = dict[str, Values]
"""By path."""


def random_state_of(tree: SceneTree) -> int:
    return zlib.crc32(repr(tree.random.getstate()).encode())


class Names:
    """A new node's number among its namesakes depends on when a name is first asked for.

    So a recording and its replay both settle every name before each check, whichever nodes they then look at.
    """

    def __init__(self, tree: SceneTree) -> None:
        self._unsettled = tree.root._fw.walk()

    def on_added(self, node: Node) -> None:
        self._unsettled.append(node._fw)

    def settle(self) -> None:
        while self._unsettled:
            self._unsettled.pop().get_name()


class CheckWriter:
    """Goes round a tree part by part, so that a large one can be spread over several frames."""

    def __init__(self, tree: SceneTree) -> None:
        self.part_count = 0
        self._tree, self.names = tree, Names(tree)
        self._parts: defaultdict[int, Part] = defaultdict(dict)
        self._nodes: list[NodeState] = []  # a state does not keep a freed node alive
        self._deflate = zlib.compressobj(1, wbits=_RAW_DEFLATE)  # one stream, since paths and names recur

    def record(self, part: int, hides_text: bool) -> bytes:
        """Part 0 begins a round, and settles which nodes are in each part."""
        self.names.settle()
        if part == 0:
            self._nodes = self._tree.root._fw.walk()[1:]
            self.part_count = len(self._nodes) // NODES_PER_PART + 1
        before = self._parts[part]
        after = self._parts[part] = {path: values_of(node) for path, node in self._nodes_in(part)}
        if part == self.part_count - 1:
            self._nodes = []
            after[RANDOM] = {"state": random_state_of(self._tree)}
        if before == after:
            return b""
        changes: dict[str, Values] = {}
        removals: dict[str, list[str] | None] = dict.fromkeys(path for path in before if path not in after)
        for path, values in after.items():
            if values != (old := before.get(path)):
                changes[path] = _changes(old or {}, values, hides_text)
                if old and not old.keys() <= values.keys():
                    removals[path] = [name for name in old if name not in values]
        return self._deflate.compress(pack((changes, removals))) + self._deflate.flush(zlib.Z_SYNC_FLUSH)

    def _nodes_in(self, part: int) -> Iterator[tuple[str, Node]]:
        """Not Controls, which may show a password or the real frame rate."""
        paths: dict[NodeState | None, str] = {}
        for state in self._nodes[part * NODES_PER_PART : (part + 1) * NODES_PER_PART]:
            if state.is_inside_tree and not (node := state.node)._fw_is_ui:
                above = paths.get(state.parent) or paths.setdefault(state.parent, node.get_path().rpartition("/")[0])
                path = paths[state] = f"{above}/{state.get_name()}"
                yield path, node


def _changes(old: Values, new: Values, hides_text: bool) -> Values:
    changes = {name: value for name, value in new.items() if name not in old or old[name] != value}
    for name, value in changes.items():
        if type(value) in (str, bytes) and name != DECLARED and (hides_text or _SECRET_NAME.search(name)):
            changes[name] = HIDDEN
    return changes


class CheckReader:
    """Keeps what each part held when it was last recorded. Raises ValueError or TypeError for a damaged record."""

    def __init__(self) -> None:
        self.parts: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self._inflate = zlib.decompressobj(_RAW_DEFLATE)

    def read_values(self, part: int, data: bytes) -> None:
        """Takes in what `CheckWriter.record` gave."""
        try:
            changes, removals = unpack(self._inflate.decompress(data, _MAX_PART_BYTES)) if data else ({}, {})
            nodes = self.parts[part]
            for path, values in changes.items():
                if {type(path), *map(type, values.keys())} != {str} or type(values.get(DECLARED, "")) is not str:
                    raise ValueError("a path or a name is not text")
                for value in filter(None, values.values()):
                    hash(thaw(value))  # so that damage shows now, and not as a fault of the game
                nodes.setdefault(path, {}).update(values)
        except (zlib.error, RecursionError) as error:
            raise ValueError(error) from None
        for path, names in removals.items():
            if names is None:
                del nodes[path]
            for name in names or ():
                del nodes[path][name]

    def read_sums(self, part: int, paths: bytes, sums: bytes) -> None:
        """Version 1 has the paths that changed, then those that went; and a checksum for each of the first."""
        nodes = self.parts[part]
        for index, path in enumerate(paths.decode(errors="surrogatepass").split("\0") if paths else ()):
            if value := sums[4 * index : 4 * index + 4]:
                nodes[path] = int.from_bytes(value)
            else:
                nodes.pop(path, None)
