"""`Runner`: one node's state in one tree, and its work in each frame."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from framework.scene.animation.channels import FAINT
from framework.scene.animation.graph.weights import filtered

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

# How time comes to a node: it passes, the tree itself moves it, or the game does.
PASSES, JUMPS, SOUGHT = 0, 1, 2


class Timing(NamedTuple):
    """Where the animation that counts most in a branch has got to."""

    length: float = 0.0
    position: float = 0.0
    delta: float = 0.0
    left: float = 0.0
    """The seconds until it ends. A loop never does."""
    left_in_pass: float = 0.0
    """The same, if a loop is to end the next time round."""

    def endless(self) -> Timing:
        return tuple.__new__(Timing, (self[0], self[1], self[2], inf, inf))


NO_TIME = Timing()


class Runner:
    PARAMETERS: ClassVar[Mapping[str, Callable[[Any], Any] | None]] = {}
    """Its attributes that are the tree's parameters, each with its check. One with None is read-only."""

    timing = NO_TIME

    def __init__(self, node: Any) -> None:
        self.node = node
        self.inputs: list[Runner] = []

    @property
    def current_length(self) -> float:
        return self.timing.length

    @property
    def current_position(self) -> float:
        return self.timing.position

    @property
    def current_delta(self) -> float:
        return self.timing.delta

    def link(self, graph: Graph, path: str, depth: int) -> None:
        """Finds the runners inside it. It is called again whenever anything in the tree is edited."""

    def play(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        """`time` counts only if there is a `seek`."""
        if not seek:
            time = self.timing[1] + delta
        elif seek == SOUGHT:
            delta = self.timing[1] - time
        runner = copy(self) if graph.is_probing else self
        runner.timing = timing = runner.run(graph, time, delta, seek, weight)
        return timing

    def probe(self, graph: Graph, time: float, delta: float, seek: int) -> Timing:
        """What `play` would give. It changes nothing."""
        was_probing, graph.is_probing = graph.is_probing, True
        try:
            return self.play(graph, time, delta, seek, 0.0)
        finally:
            graph.is_probing = was_probing

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        return NO_TIME

    def feed(self, index: int, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        """Plays an input, which stands still while it has no weight, unless the node is synced."""
        moves = seek or abs(weight) >= FAINT or self.node.sync
        return self.inputs[index].play(graph, time, delta if moves else 0.0, seek, weight)

    def share(self, graph: Graph, weight: Any, inside: float, outside: float) -> Any:
        """The weight for an input. `outside` is for the tracks that the node's filter leaves out."""
        if not self.node.filter_enabled:
            return weight * inside
        return filtered(weight, self.node.filters, inside, outside, graph.mix.paths)


def is_restart(time: float, seek: int) -> bool:
    return seek == JUMPS and abs(time) < FAINT
