"""`Graph`: the runners and parameters of one tree."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.errors import UnknownNameError, unknown
from framework.scene.animation.animation import Animation
from framework.scene.animation.graph.runner import Runner
from framework.scene.animation.keys import excuse

if TYPE_CHECKING:
    from framework.scene.animation.graph.node import AnimationNode
    from framework.scene.animation.mix import Mix
    from framework.scene.animation.tracks import BoundAnimation

PREFIX = "parameters/"
MAX_NODES = 2_000
MAX_DEPTH = 100
_TIMES = "current_length", "current_position", "current_delta"


class Parameter(NamedTuple):
    holder: object
    name: str
    convert: Callable[[Any], Any] | None
    """None if it is read-only."""


class Cell:
    """Holds a parameter that is no runner's attribute."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Graph:
    mix: Mix

    def __init__(self, state: Any) -> None:
        self.state = state
        """The tree's `NodeState`, which lets go of it when it is freed."""
        self.root: Runner | None = None
        self.has_started = self.is_probing = self.is_applying = False
        self.bounds: dict[str, BoundAnimation] = {}
        self.parameters: dict[str, Parameter] = {}
        self._count = 0
        self._runners: dict[str, Runner] = {}
        self._old_parameters: dict[str, Parameter] = {}
        self._old_runners: dict[str, Runner] = {}

    def link(self, root: AnimationNode | None) -> None:
        """Whatever is still in the same place keeps its state."""
        self.has_started = self.has_started and self.root is not None and self.root.node is root
        self._old_runners, self._old_parameters = self._runners, self.parameters
        self._runners, self.parameters, self.root, self._count = {}, {}, None, 0
        try:
            self.root = None if root is None else self.runner(root, PREFIX, 0)
        finally:
            self._old_runners, self._old_parameters = {}, {}

    def require_room(self, depth: int) -> None:
        """Counts one more node. One that is used in several places counts in each."""
        self._count += 1
        if depth > MAX_DEPTH or self._count > MAX_NODES:
            raise ValueError(f"the animation tree is too large: the limit is {MAX_NODES:,} nodes, {MAX_DEPTH} deep")

    def runner(self, node: AnimationNode, path: str, depth: int) -> Runner:
        self.require_room(depth)
        old = self._old_runners.get(path)
        runner = self._runners[path] = (
            old if old is not None and type(old.node) is type(node) else node._fw_runner(node)
        )
        runner.node = node
        for name, convert in runner.PARAMETERS.items():
            self.parameters[path + name] = Parameter(runner, name, convert)
        runner.link(self, path, depth)
        return runner

    def cell(self, path: str, default: Any, convert: Callable[[Any], Any] | None) -> Cell:
        known = self.parameters.get(path) or self._old_parameters.get(path)
        cell = known.holder if known is not None and isinstance(known.holder, Cell) else Cell(default)
        self.parameters[path] = Parameter(cell, "value", convert)
        return cell

    def find(self, name: str) -> Parameter | None:
        """For a name that `parameters` lacks: one of the times that every node has, or None if it is a property's."""
        if not name.startswith(PREFIX):
            return None
        path, _, last = name.rpartition("/")
        if last in _TIMES and f"{path}/" in self._runners:
            return Parameter(self._runners[f"{path}/"], last, None)
        raise UnknownNameError(unknown("parameter", name, self.parameters))

    def bind(self, name: str) -> BoundAnimation:
        tree = self.state.node
        try:
            animation = tree.get_animation(name)
        except UnknownNameError as error:
            excuse(tree._fw_origin, f'the animation "{name}" of "{tree.name}"', error)
            animation = Animation()  # so that the rest of the tree plays on
        bound: BoundAnimation = tree._fw_bind(animation)
        self.bounds[name] = bound
        self.mix.adopt(bound)
        return bound

    def goes_on(self) -> bool:
        """False once one of its calls has freed the tree, turned it off, or given it another root."""
        return self.has_started and not self.state.is_freed

    def bind_all(self) -> None:
        for runner in self._runners.values():
            if isinstance(name := getattr(runner.node, "animation", None), str):
                self.bind(name)

    def announce(self, sender: Any, signal: str, name: str) -> None:
        """Listeners hear once the frame's properties are set, when they can safely change anything."""
        if not self.is_probing and sender.signals is not None and signal in sender.signals:
            self.state.node.call_deferred(sender.signals[signal].emit, name)
