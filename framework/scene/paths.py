"""Follows node paths."""

# kernel
from __future__ import annotations

from sys import intern
from typing import Any

from framework.core.errors import UnknownNameError, unknown
from framework.core.node_path import NodePath
from framework.scene.state import NodeState

_MAX_REMEMBERED = 4096
_steps_by_path: dict[str, list[str]] = {}


def find(start: NodeState, path: str, is_required: bool) -> NodeState | None:
    """The node at a path. What follows a colon is a property, unless a node really has that name."""
    steps: list[str] | None = _steps_by_path.get(path)
    if steps is None:
        steps = _parse(path)
    state: NodeState = start
    for step in steps:
        found = _step(state, step)
        if found is None:
            if ":" in path:
                return find(start, NodePath(path).get_concatenated_names(), is_required)
            if is_required:
                raise _missing(state, path, step)
            return None
        state = found
    return state


def owner_of(state: NodeState) -> Any:
    """A scene's root owns a node only while it is above it."""
    if state.has_scene_owner and state.owner is not None:
        owner: NodeState = state.owner._fw
        return state.owner if owner.is_ancestor_of(state) else None
    return state.owner


def _parse(path: str) -> list[str]:
    """An absolute path's first step is the top's name after a slash."""
    is_absolute = NodePath(path).is_absolute()
    steps = [intern(name) for name in path.split("/") if name not in ("", ".")]
    if is_absolute:
        steps[:1] = ["/" + "".join(steps[:1])]
    if len(_steps_by_path) >= _MAX_REMEMBERED:
        _steps_by_path.clear()
    _steps_by_path[path] = steps
    return steps


def _step(state: NodeState, step: str) -> NodeState | None:
    if state.children is not None:
        child = state.children.named_child(step)
        if child is not None:
            return child
    if step == "..":
        return state.parent
    if step.startswith("/"):
        while state.parent is not None:
            state = state.parent
        return state if step[1:] in ("", state.get_name()) else None
    if not step.startswith("%"):
        return None
    found, owner = _unique_in(state, step[1:]), owner_of(state)
    return _unique_in(owner._fw, step[1:]) if found is None and state.has_scene_owner and owner is not None else found


def _unique_in(owner: NodeState, name: str) -> NodeState | None:
    state: NodeState
    for state in owner.node._fw_unique_nodes or ():
        if state.get_name() == name and owner_of(state) is owner.node:
            return state
    return None


def _missing(state: NodeState, path: str, step: str) -> Exception:
    if step.startswith("%"):
        owner = owner_of(state) if state.has_scene_owner else None
        unique = [*(state.node._fw_unique_nodes or ()), *(() if owner is None else owner._fw_unique_nodes or ())]
        problem = unknown("unique name", step, [f"%{each.get_name()}" for each in unique])
    else:
        problem = unknown("child", step.lstrip("/"), [each.get_name() for each in state.child_states()])
    return UnknownNameError(f'no node at "{path}": {state.node.get_path()} has {problem}')


def set_owner(state: NodeState, owner: Any, is_unique: bool) -> None:
    """Also keeps each owner's register of unique nodes."""
    if state.is_unique and state.has_scene_owner and state.owner is not None:
        state.owner._fw_unique_nodes.pop(state)
    state.owner, state.is_unique, state.has_scene_owner = owner, is_unique, False
    above = None if owner is None else getattr(owner, "_fw", None)
    if isinstance(above, NodeState) and above.is_ancestor_of(state):
        register_owner(state, above)


def register_owner(state: NodeState, owner: NodeState) -> None:
    """For a node that has no owner, and that is below this one or is about to be."""
    state.owner, state.has_scene_owner = owner.node, True
    if state.is_unique:
        owner.node._fw_unique_nodes = owner.node._fw_unique_nodes or {}
        owner.node._fw_unique_nodes[state] = None
