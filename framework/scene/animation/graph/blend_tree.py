"""`AnimationNodeBlendTree`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from framework.core import UnknownNameError
from framework.scene.animation.graph.container import NamedNodes
from framework.scene.animation.graph.node import AnimationNode
from framework.scene.animation.graph.runner import Runner, Timing

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

OUTPUT = "output"


class _Unconnected(Runner):
    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        raise UnknownNameError(f'nothing is connected to input {self.node[1]} of "{self.node[0]}"')


class _BlendTree(Runner):
    def link(self, graph: Graph, path: str, depth: int) -> None:
        waiting = dict(self.node._fw_nodes)
        self.inputs = [self._source(OUTPUT, 0, waiting, graph, path, depth + 1)]
        for name, node in waiting.items():  # they never play, but have parameters
            graph.runner(node, f"{path}{name}/", depth + 1)

    def _source(self, name: str, index: int, waiting: dict[str, Any], graph: Graph, path: str, depth: int) -> Runner:
        if (source := self.node._fw_sources.get((name, index))) is None:
            return _Unconnected((name, index))
        runner = graph.runner(node := waiting.pop(source), f"{path}{source}/", depth)
        if count := node.get_input_count():
            runner.inputs = [self._source(source, each, waiting, graph, path, depth + 1) for each in range(count)]
        return runner

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        return self.inputs[0].play(graph, time, delta, seek, weight)


class AnimationNodeBlendTree(NamedNodes):
    """Nodes whose outputs feed one another's inputs, and in the end the one called "output"."""

    _fw_sources: Mapping[tuple[str, int], str] = {}
    _fw_built_in = (OUTPUT,)
    _fw_runner = _BlendTree

    def __init__(self, **properties: Any) -> None:
        super().__init__(**dict(sorted(properties.items(), key=lambda each: each[0] != "nodes")))

    @property
    def nodes(self) -> Mapping[str, AnimationNode]:
        """Its nodes by name."""
        return dict(self._fw_nodes)

    @nodes.setter
    def nodes(self, nodes: Mapping[str, AnimationNode | str]) -> None:
        self._fw_set_nodes(nodes)

    @property
    def connections(self) -> Mapping[str, Sequence[str]]:
        """What feeds each node's inputs, in order, or "": `{"output": ["mix"], "mix": ["walk", "run"]}`."""
        counts = {OUTPUT: 1} | {name: node.get_input_count() for name, node in self._fw_nodes.items()}
        sources = self._fw_sources
        return {
            name: [sources.get((name, each), "") for each in range(count)] for name, count in counts.items() if count
        }

    @connections.setter
    def connections(self, table: Mapping[str, Sequence[str] | str]) -> None:
        rows = ((name, [sources] if isinstance(sources, str) else sources) for name, sources in table.items())
        self._fw_set_sources({(name, index): each for name, row in rows for index, each in enumerate(row) if each})

    def connect_node(self, input_node: str, input_index: int, output_node: str) -> None:
        """Feeds one of a node's inputs from another node, which can feed only one."""
        self._fw_set_sources({**self._fw_sources, (input_node, input_index): output_node})

    def disconnect_node(self, input_node: str, input_index: int) -> None:
        """Leaves an input with nothing."""
        gone = self._fw_known(input_node), input_index
        self._fw_set_sources({port: source for port, source in self._fw_sources.items() if port != gone})

    def _fw_set_sources(self, sources: dict[tuple[str, int], str]) -> None:
        used = set()
        for (name, index), source in sources.items():
            self.get_node(source)
            if not 0 <= index < (1 if name == OUTPUT else self.get_node(name).get_input_count()):
                raise ValueError(f'"{name}" has no input {index}')
            if source in used or source == name:
                raise ValueError(f'"{source}" can feed only one input, of another node')
            used.add(source)
        self._fw_set_parts(_fw_sources=sources)

    def _fw_joins_among(self, names: set[str]) -> dict[str, Any]:
        return {
            "_fw_sources": {port: source for port, source in self._fw_sources.items() if {port[0], source} <= names}
        }
