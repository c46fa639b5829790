"""A state machine's states and transitions in one tree, with those of its groups laid out among them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import UnknownNameError, Vector2
from framework.core.errors import unknown
from framework.scene.animation.graph.expressions import parsed
from framework.scene.animation.graph.runner import Runner
from framework.scene.animation.keys import excuse

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Cell, Graph

START, END = "Start", "End"
_GROUPED = _AUTO = 2


class Way(NamedTuple):
    to: str
    transition: Any
    condition: Cell | None


class Routes:
    """A state in a group is called `Group/State`. A group's own transitions stand in for its Start and End."""

    def __init__(self, machine: Any, graph: Graph, path: str, depth: int) -> None:
        self.states = {START: Runner(None), END: Runner(None)}
        self.groups: dict[str, str] = {}
        """The state that each group starts in."""
        self.ways: dict[str, list[Way]] = {}
        self._places = {name: machine.get_node_position(name) for name in self.states}
        self._add(machine, "", Vector2.ZERO, graph, path, depth)
        self.dead_ends = {name for name in self.states if name not in self.ways}
        self.ways = {
            name: [way for way in self.ways.get(name, ()) if way.transition.advance_mode] for name in self.states
        }
        self.automatic = {name: _automatic(ways) for name, ways in self.ways.items()}

    def state_for(self, name: str) -> str:
        name = self.groups.get(name, name)
        if name not in self.states:
            raise UnknownNameError(unknown("state", name, [*self.states, *self.groups]))
        return name

    def open_way(self, graph: Graph, state: str) -> Way | None:
        """The transition that would be taken by itself."""
        for way in self.automatic[state]:
            if way.condition is None or way.condition.value:
                text = way.transition.advance_expression
                if not text or _holds(text, graph.state.node):
                    return way
        return None

    def path_between(self, start: str, goal: str) -> tuple[str, ...] | None:
        """The first that it finds, trying the likeliest state first by distance in the editor times priority."""
        places, reached, frontier = self._places, {start: (0.0, start)}, [start]
        while frontier and goal not in reached:
            here = min(frontier, key=lambda name: reached[name][0] + places[name].distance_to(places[goal]))
            frontier.remove(here)
            for to, transition, _ in self.ways[here]:
                cost = reached[here][0] + places[here].distance_to(places[to]) * transition.priority
                if to not in reached:
                    frontier.append(to)
                if to not in reached or cost < reached[to][0]:
                    reached[to] = cost, here
        path: tuple[str, ...] = ()
        while goal in reached and goal != start:
            path, goal = (goal, *path), reached[goal][1]
        return path or None

    def _add(self, machine: Any, prefix: str, origin: Vector2, graph: Graph, path: str, depth: int) -> list[str]:
        """Returns the states that lead to its End."""
        exits: dict[str, list[str]] = {}
        for name, node in machine.states.items():
            place = origin + machine.get_node_position(name)
            if getattr(node, "state_machine_type", None) == _GROUPED:
                graph.require_room(depth + 1)
                self.groups[prefix + name] = END
                exits[name] = self._add(node, f"{prefix}{name}/", place, graph, path, depth + 1)
            else:
                self.states[prefix + name] = graph.runner(node, f"{path}{prefix}{name}/", depth + 1)
                self._places[prefix + name] = place
        last: list[str] = []
        for (old, new), transition in machine._fw_ways.items():
            name = transition.advance_condition
            condition = graph.cell(f"{path}{prefix}conditions/{name}", False, bool) if name else None
            sources, to = exits.get(old, [prefix + old]), self.groups.get(prefix + new, prefix + new)
            if prefix and new == END:
                last += sources
            elif prefix and old == START:
                self.groups[prefix[:-1]] = to
            else:
                for source in sources:
                    self.ways.setdefault(source, []).append(Way(to, transition, condition))
        return last


def _automatic(ways: list[Way]) -> list[Way]:
    """Of two with one priority, the later wins."""
    automatic = [way for way in reversed(ways) if way.transition.advance_mode == _AUTO]
    return sorted(automatic, key=lambda way: way.transition.priority)


def _holds(text: str, tree: Any) -> bool:
    try:
        return bool(parsed(text)(tree.get_node(tree.advance_expression_base_node)))
    except (AttributeError, TypeError, ValueError) as error:
        excuse(tree._fw_origin, f'the advance_expression "{text}"', error)
        return False
