"""Plays a scene for a moment, in a tree of its own, with the game's code switched off."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from traceback import walk_tb
from types import MethodType
from typing import Any, NamedTuple, cast

from framework.control import Pawn
from framework.core import Resource, is_instance_valid
from framework.core.signal import listeners_of
from framework.core.subclassing import is_engine_class
from framework.project.checking.exercises import exercises_for, try_connection
from framework.project.checking.places import Part, parts_of, place_of
from framework.project.errors import ProjectError
from framework.project.formats import is_left_out
from framework.scene import Node, SceneTree
from framework.scene.builder import builder_of
from framework.scene.plan import Recipe, ScenePlan

_FRAMES = 2


class Mistake(NamedTuple):
    error: ProjectError
    """With its file and line."""
    cause: str
    path: str
    """Of the node that made it, from the scene's root."""
    root_path: str
    """Where that root was in the tree."""


class Rehearsal:
    """Of one instance, without the nodes at the paths that are `left_out`."""

    def __init__(self, scene: ScenePlan, folder: Path, left_out: list[str]) -> None:
        self.stopped_by: str | None = None
        """The path of a node whose exception cut it short."""
        self._folder, self._root = folder, builder_of(scene).instantiate()
        self._root_path = f"/root/{self._root.name}"
        self._mistakes: list[Mistake] = []
        self._parts: dict[Node, list[Part]] = {}
        self._holders: dict[object, tuple[Node, str]] = {}  # by the `_fw` of each resource
        for part in parts_of(scene.root, self._root, self._root):
            self._parts.setdefault(part.node, []).append(part)
            for name, value, _ in part.settings.properties:
                held = getattr(part.node, name, None) if isinstance(value, Recipe | Resource) else None
                if isinstance(held, Resource):
                    self._holders[held._fw] = part.node, name
            for connection in part.settings.connections:
                try_connection(part.node, part.root.get_node(connection.target), connection)
        self._paths = {node: self._root.get_path_to(node) for node in Node.walk(self._root)}
        for node in self._paths:
            _switch_off(node)
            if isinstance(node, Pawn):
                _show_in_tracebacks(node, "_fw_enter_tree", "_fw_physics_process")
        for node in [node for node, path in self._paths.items() if path in left_out]:
            node.free()

    def run(self, tree: SceneTree) -> list[Mistake]:
        try:
            tree.root.add_child(self._root)
            for _ in range(_FRAMES):
                tree.step()
        except Exception as error:
            culprit, name = self._culprit_of(error)
            self.stopped_by = self._paths[culprit]
            self._note(error, culprit, name)
        else:
            for node in self._paths:
                self._exercise(node)
            self._root.free()
        return self._mistakes

    def _exercise(self, node: Node) -> None:
        for name, exercise in exercises_for(node) if is_instance_valid(node) else ():
            try:
                exercise()
            except Exception as error:
                self._note(error, node, name)

    def _culprit_of(self, error: Exception) -> tuple[Node, str]:
        """The node that was running, or the one below it that it was adding or laying out.

        If a resource was running too, it is the node that the scene gave that to, with the property's name.
        """
        culprit = self._root, ""
        for frame, _ in walk_tb(error.__traceback__):
            holder = frame.f_locals.get("self")
            if isinstance(holder, Node) and holder in self._parts and culprit[0]._fw.is_ancestor_of(holder._fw):
                culprit = holder, ""
            culprit = self._holders.get(holder._fw, culprit) if isinstance(holder, Resource) else culprit
        return culprit

    def _note(self, error: Exception, node: Node, name: str) -> None:
        """The game's setters and controllers still run, and may count on a `_ready` that has not."""
        files = [Path(frame.f_code.co_filename) for frame, _ in walk_tb(error.__traceback__)]
        if any(each.is_relative_to(self._folder) and not is_left_out(each, self._folder) for each in files):
            return
        if not isinstance(error, ProjectError):
            cause = str(error) or f"this {type(node).__name__} cannot run: {error!r}"
            source = place_of(cause, self._parts.get(node) or self._parts[self._root], name)
            error = cast("ProjectError", source.fault(source.line, cause))
        self._mistakes.append(Mistake(error, error.cause, self._paths[node], self._root_path))


def _switch_off(node: Node) -> None:
    """The node keeps its class and its values, but its own methods do only what the engine's do."""
    kinds = type(node).__mro__
    engines = next(kind for kind in kinds if is_engine_class(kind))
    for kind in reversed(kinds):
        for name, member in () if kind in engines.__mro__ or is_engine_class(kind) else vars(kind).items():
            if callable(member) and hasattr(member, "__get__") and not name.startswith("__"):
                vars(node)[name] = MethodType(getattr(engines, name, None) or _doing_nothing(member), node)
    for signal in (node._fw.signals or {}).values():
        for callback, _ in listeners_of(signal):
            if not str(getattr(getattr(callback, "func", callback), "__module__", "")).startswith("framework."):
                signal.disconnect(callback)


def _show_in_tracebacks(node: Node, *hooks: str) -> None:
    """A compiled method's frame has no `self` to blame, so each gets one that has."""
    for name in hooks:
        vars(node)[name] = partial(lambda self, hook, *given: hook(*given), node, getattr(node, name))


def _doing_nothing(method: Any) -> Callable[..., None]:
    return wraps(method)(lambda *_, **__: None)
