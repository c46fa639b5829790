"""Finds where a replay's tree parts from its recording."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.property_list import properties_of
from framework.core.subclassing import engine_base
from framework.net.replay.checks import HIDDEN, RANDOM, Names, random_state_of
from framework.net.replay.decorations import find_exactly, find_renumbered, is_decoration, without_numbers
from framework.net.replay.frozen import are_alike, contrast, thaw
from framework.net.replay.node_values import DECLARED, Values, default_of, values_of

if TYPE_CHECKING:
    from framework.net.replay.version1 import Version1Sums
    from framework.scene import Node, SceneTree
    from framework.scene.state import NodeState

_SHOWN_PROPERTIES = 4
_VERSION_1_CANDIDATES = 8  # each that does not match costs a search


class Difference(NamedTuple):
    path: str
    fault: str
    property: str = ""


class Comparison:
    """It looks for each recorded node in the tree. At the end of a round, those left over must be decorations."""

    def __init__(self, tree: SceneTree, unchecked: Collection[tuple[str, str]], sums: Version1Sums | None) -> None:
        self._tree, self._unchecked, self._sums = tree, unchecked, sums
        self._unseen: dict[NodeState, None] = {}
        self._paths: list[str] = []
        self._seen: dict[NodeState, str] = {}
        self._values: dict[NodeState, Values] = {}
        self._names = Names(tree)
        tree.node_removed.connect(self._on_removed)
        if sums is None:  # version 1 settled only those that it looked at
            tree.node_added.connect(self._names.on_added)

    def first_difference(self, part: int, recorded: dict[str, Any]) -> Difference | None:
        root = self._tree.root._fw
        self._names.settle()
        if part == 0:
            self._unseen, self._paths, self._seen = dict.fromkeys(root.walk()[1:]), [], {}
            if self._sums is not None:
                self._sums.begin_round()
        self._values = {}
        matched: dict[NodeState, str] = {}
        unmatched = []
        for path, values in recorded.items():
            if path != RANDOM:
                self._paths.append(path)
                state = find_exactly(root, path)
                if state is not None and not self._differences(path, state, values):
                    matched[state] = path
                else:
                    unmatched.append(path)
        failures = [path for path in unmatched if not self._match_renumbered(path, recorded[path], matched)]
        if failures:
            return self._explain(failures, recorded, matched)
        self._seen |= matched
        for state in matched:
            self._unseen.pop(state, None)
        if RANDOM not in recorded:
            return None
        if (newcomer := self._find_newcomer()) is not None:
            return Difference(newcomer.node.get_path(), "was not in the recording")
        luck = random_state_of(self._tree)
        is_same = recorded[RANDOM] in (luck, {"state": luck})
        return None if is_same else Difference(RANDOM, "differs: the game has drawn other numbers from it")

    def _on_removed(self, node: Node) -> None:
        self._unseen.pop(node._fw, None)

    def _candidates(self, path: str, matched: Collection[NodeState]) -> islice[NodeState]:
        found = (each for each in find_renumbered(self._tree.root._fw, path.split("/")[2:]) if each not in matched)
        return islice(found, None if self._sums is None else _VERSION_1_CANDIDATES)

    def _match_renumbered(self, path: str, values: Any, matched: dict[NodeState, str]) -> bool:
        for state in self._candidates(path, matched):
            if not self._differences(path, state, values):
                matched[state] = path
                return True
        return False

    def _explain(self, paths: list[str], recorded: dict[str, Any], matched: Collection[NodeState]) -> Difference:
        """Blames the first in tree order, and holds it against the most similar node that may be it."""
        order = {state: index for index, state in enumerate(self._tree.root._fw.walk())}
        found = []
        for path in paths:
            options = [
                (self._differences(path, each, recorded[path]), each) for each in self._candidates(path, matched)
            ]
            if options:
                differences, state = min(options, key=lambda option: len(option[0]))
                found.append((order[state], path, differences))
        if not found:
            return Difference(paths[0], "is missing")
        _, path, differences = min(found, key=lambda each: each[0])
        if self._sums is not None:
            return Difference(path, "differs")
        contrasts = (contrast(*each) for each in differences[:_SHOWN_PROPERTIES])
        faults = (f"{name} was {old} in the recording, and is {new}" for name, old, new in contrasts)
        return Difference(path, f"differs: {'; '.join(faults)}", differences[0][0])

    def _differences(self, path: str, state: NodeState, recorded: Any) -> list[tuple[str, Any, Any]]:
        """The name and both values of each property that differs."""
        node = state.node
        if self._sums is not None:
            return [] if self._sums.matches(path, node, recorded) else [("", None, None)]
        replayed = self._values.get(state) or self._values.setdefault(state, values_of(node))
        if recorded == replayed:
            return []
        found = []
        for name in recorded | replayed:
            if name in recorded and name in replayed and recorded[name] == replayed[name]:
                continue
            if name == DECLARED or (state.kind.name, name) in self._unchecked or recorded.get(name) == HIDDEN:
                continue
            if name not in recorded and not _was_known(name, node, recorded):
                continue
            old, new = (thaw(each[name] if name in each else default_of(node, name)) for each in (recorded, replayed))
            is_unset = name not in replayed and new is None  # or it holds an object, which is not checked
            if not are_alike(old, new) and (old or not is_unset):
                found.append((name, old, new))
        return found

    def _find_newcomer(self) -> NodeState | None:
        """Nodes that are alike may have been taken for each other, so only a surplus of them counts."""
        suspects = [state for state in self._unseen if not is_decoration(state, has_recorded_namesakes=True)]
        if not suspects:
            return None
        recorded = Counter(map(without_numbers, self._paths))
        seen = Counter(map(without_numbers, self._seen.values()))
        seen.update(without_numbers(state.node.get_path()) for state in suspects)
        for state in suspects:
            key = without_numbers(state.node.get_path())
            if seen[key] > recorded[key] and not is_decoration(state, key in recorded):
                return state
        return None


def _was_known(name: str, node: Node, recorded: Values) -> bool:
    """Whether the recording lacks it only for being at its default. If not, the game has gained it since."""
    return name in properties_of(engine_base(type(node))) or name in recorded.get(DECLARED, "").split()
