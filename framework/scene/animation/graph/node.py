"""`AnimationNode`: the base of everything in an `AnimationTree`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from framework.core import Property, Resource
from framework.core.resource import follow, unfollow
from framework.scene.animation.graph.runner import Runner
from framework.scene.animation.keys import plain_path


def checked_name(name: str) -> str:
    if not isinstance(name, str) or not name or "/" in name:
        raise ValueError(f'a name here is text with no "/" in it, and {name!r:.80} is not')
    return name


def as_curve(value: Any) -> Any:
    if value is not None and not hasattr(value, "sample"):
        raise TypeError("it takes a Curve")
    return value


class AnimationNode(Resource):
    """A part of an `AnimationTree`. It holds no state, so any number of trees can share it."""

    filter_enabled = False
    """Whether it affects only its `filters`. That is for OneShot, Blend2, Add2, Add3 and Sub2."""
    filters = Property[Sequence[str]]((), lambda paths: tuple(map(plain_path, paths)))
    """The paths of tracks."""

    _fw_inputs: tuple[str, ...] = ()
    _fw_runner: ClassVar[type[Runner]] = Runner

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for part in self._fw_parts():
            follow(part, self, "_fw_changed")

    def set_filter_path(self, path: str, enable: bool) -> None:
        """Adds a track to its `filters`, or removes it."""
        others = [each for each in self.filters if each != plain_path(path)]
        self.filters = [*others, path] if enable else others

    def is_path_filtered(self, path: str) -> bool:
        """Whether a track is in its `filters`."""
        return plain_path(path) in self.filters

    def get_input_count(self) -> int:
        """How many inputs it has in a blend tree."""
        return len(self._fw_inputs)

    def get_input_name(self, index: int) -> str:
        """The name of an input."""
        return self._fw_inputs[index]

    def find_input(self, name: str) -> int:
        """The index of an input, or -1."""
        return self._fw_inputs.index(name) if name in self._fw_inputs else -1

    def _fw_parts(self) -> Iterable[Resource]:
        """The nodes and transitions in it."""
        return ()

    def _fw_set_parts(self, **tables: Any) -> None:
        """Replaces the attributes that hold its parts, which it follows."""
        before, old = {name: getattr(self, name) for name in tables}, list(self._fw_parts())
        vars(self).update(tables)
        new = list(self._fw_parts())
        if self._fw_is_in({*new} - {*old}):
            vars(self).update(before)
            raise ValueError("an animation node cannot be inside itself")
        for part in new:
            follow(part, self, "_fw_changed")
        for part in old:
            unfollow(part, self, "_fw_changed")
        self.emit_changed()

    def _fw_is_in(self, parts: set[Resource]) -> bool:
        seen: set[Resource] = set()
        while parts and self not in parts:
            seen |= parts
            parts = {inner for each in parts if isinstance(each, AnimationNode) for inner in each._fw_parts()} - seen
        return bool(parts)


class AnimationRootNode(AnimationNode):
    """One with no inputs, which can be a tree's root, a state, or a point in a blend space."""


class AnimationNodeSync(AnimationNode):
    """The base of those that choose between their inputs, or blend them."""

    sync = False
    """Whether an input plays on while it has no weight."""
