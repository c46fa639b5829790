"""Which nodes a game may gain without upsetting its recordings, and how those shift the names of the rest."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from string import digits
from typing import TYPE_CHECKING

from framework.core.subclassing import engine_base, is_engine_class
from framework.net.replay.node_values import values_of

if TYPE_CHECKING:
    from framework.scene.state import NodeState

_ACTORS = ("framework.physics.", "framework.spatial.physics.", "framework.control.")
_BARE = ("Node", "Node2D", "Node3D")


def without_numbers(path: str) -> str:
    """The same for all the nodes that were numbered because their siblings had that name."""
    return "/".join(name.rstrip(digits) for name in path.split("/"))


def is_decoration(state: NodeState, has_recorded_namesakes: bool) -> bool:
    """Whether a node that the recording lacks is only there to be seen or heard."""
    node, kind = state.node, type(state.node)
    base = engine_base(kind)
    if base.__module__.startswith(_ACTORS):
        return False
    if node._fw_is_ui or node._fw_is_internal:
        return True
    if kind is base:
        return base.__name__ != "Node" or bool(state.child_states())
    if has_recorded_namesakes:  # one more bullet, say
        return False
    has_state = bool(values_of(node, with_engines=False))
    is_drawn = getattr(kind, "_draw", None) is not getattr(base, "_draw", None)
    return base.__name__ not in _BARE or is_drawn or not has_state


def find_exactly(root: NodeState, path: str) -> NodeState | None:
    state: NodeState | None = root
    for name in path.split("/")[2:]:
        state = None if state is None or state.children is None else state.children.named_child(name)
    return state


def find_renumbered(parent: NodeState, names: list[str]) -> Iterator[NodeState]:
    """The nodes that may be at this path now. A new `Sprite2D` takes that name, and the old one becomes `Sprite2D2`."""
    if not names:
        yield parent
    elif parent.children is not None:
        named, stem = parent.children.named_child(names[0]), names[0].rstrip(digits)
        if named is not None:
            yield from find_renumbered(named, names[1:])
        siblings = parent.child_states()
        start = next((index for index, each in enumerate(siblings) if each is named), 0)
        for each in chain(siblings[start:], reversed(siblings[:start])):
            is_unnamed = each.kind.name == stem == each.get_name().rstrip(digits)
            if each is not named and is_unnamed and is_engine_class(type(each.node)):
                yield from find_renumbered(each, names[1:])
