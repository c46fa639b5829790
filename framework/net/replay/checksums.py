"""Fingerprints of a tree's nodes, which show where a replay parts from its recording."""

from __future__ import annotations

from zlib import crc32

from framework.core import Vector2, Vector3
from framework.scene import Node, SceneTree

RANDOM = "tree.random"
_NUMERIC = (bool, int, float, Vector2, Vector3)


def take_checksums(tree: SceneTree) -> dict[str, int]:
    """By path, in tree order. Text and Controls are left out: they may show a password, or the real frame rate."""
    sums = {}
    stack: list[tuple[str, Node]] = [("/root", child) for child in reversed(tree.root.get_children())]
    while stack:
        parent_path, node = stack.pop()
        path = f"{parent_path}/{node.name}"
        if not node._is_ui:
            sums[path] = crc32(repr(_numbers(node)).encode())
        stack += [(path, child) for child in reversed(node.get_children())]
    sums[RANDOM] = crc32(repr(tree.random.getstate()).encode())
    return sums


def _numbers(node: Node) -> list[object]:
    """Where it is, how it moves, and each number that the game keeps on it under a public name."""
    own = sorted((name, value) for name, value in vars(node).items() if type(value) in _NUMERIC and name[0] != "_")
    return [
        own,
        *(getattr(node, name, None) for name in ("position", "rotation", "velocity") if hasattr(type(node), name)),
    ]


def encode_changes(before: dict[str, int], after: dict[str, int]) -> tuple[bytes, bytes]:
    """The paths that changed, then those that went; and the sums of the first."""
    changed = {path: value for path, value in after.items() if before.get(path) != value}
    paths = "\0".join([*changed, *(path for path in before if path not in after)])
    return paths.encode(errors="surrogatepass"), b"".join(value.to_bytes(4) for value in changed.values())


def apply_changes(sums: dict[str, int], paths: bytes, values: bytes) -> None:
    for index, path in enumerate(paths.decode(errors="surrogatepass").split("\0") if paths else ()):
        if value := values[4 * index : 4 * index + 4]:
            sums[path] = int.from_bytes(value)
        else:
            sums.pop(path, None)


def first_difference(recorded: dict[str, int], replayed: dict[str, int]) -> tuple[str, str] | None:
    """A path, and what is wrong with it."""
    for path, value in replayed.items():
        if recorded.get(path) != value:
            return path, "differs" if path in recorded else "was not in the recording"
    return next(((path, "is missing") for path in recorded if path not in replayed), None)
