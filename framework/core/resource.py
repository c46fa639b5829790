"""`Resource`: data that any number of nodes can share."""

# kernel
from __future__ import annotations

from functools import partial
from typing import Any, Self
from weakref import ref

from framework.core.conversions import conversion_for
from framework.core.native import set_attribute
from framework.core.object import Object
from framework.core.signal import Signal

GAME_PREFIX = "_fw__"
"""What a `Property` of a game's own class keeps its value under."""


class Resource(Object):
    """The base of textures, shapes, styles, meshes and your own data. What uses one follows its changes."""

    changed = Signal[()]()
    """Emitted when one of its properties is set, or a resource in one of them changes."""

    resource_name = ""
    """A name of your choice."""
    resource_local_to_scene = False
    """Whether each instance of a scene, and each `duplicate()` of a node, gets a copy of its own."""

    # By each follower's id and method: a weak reference, since a resource may outlive many trees, and a count.
    _fw_followers: dict[tuple[int, str], list[Any]] | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(default := getattr(type(self), name, None), "__set__"):
            set_attribute(self, name, value)
            return
        if value is not None and (convert := conversion_for(default)) is not None:
            value = convert(value)
        follow_instead(self, "_fw_changed", getattr(self, name, None), value)
        set_attribute(self, name, value)
        self._fw_changed()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_fw_followers"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            on_change = getattr(
                getattr(type(self), name.removeprefix(GAME_PREFIX).removeprefix("_fw_"), None),
                "on_change",
                "_fw_changed",
            )
            follow_instead(self, on_change, None, value)
        vars(self).update(state)

    def emit_changed(self) -> None:
        """Updates what uses it, and emits `changed`. Call this after changing one of its lists or arrays in place."""
        if self._fw_followers:
            for (_, method), (reference, _) in list(self._fw_followers.items()):
                if (follower := reference()) is not None and not follower._fw.is_freed:
                    getattr(follower, method)()
        self._fw.emit("changed")

    def duplicate(self, deep: bool = False, **changes: Any) -> Self:
        """A copy that nothing uses yet, with some properties changed. The resources in it are shared unless `deep`."""
        copy: Self = _copied_resource(self, {} if deep else None)
        Object.__init__(copy, **changes)
        return copy

    def _fw_changed(self) -> None:
        self.emit_changed()


def follow(resource: Resource, follower: Object, method: str) -> None:
    """Has a method called whenever a resource changes, for as long as its object lives or until `unfollow`."""
    followers: dict[tuple[int, str], list[Any]] | None = resource._fw_followers
    if followers is None:
        followers = resource._fw_followers = {}
    key = id(follower), method
    if key in followers:
        followers[key][1] += 1
    else:
        followers[key] = [ref(follower, partial(followers.pop, key)), 1]


def unfollow(resource: Resource, follower: Object, method: str) -> None:
    """Undoes one `follow`."""
    followers, key = resource._fw_followers, (id(follower), method)
    if followers is not None and key in followers:
        followers[key][1] -= 1
        if not followers[key][1]:
            del followers[key]


def follow_instead(follower: Object, method: str, old: object, new: object) -> None:
    """For an attribute whose value is being replaced. Either value may be something other than a resource."""
    if isinstance(new, Resource):
        follow(new, follower, method)
    if isinstance(old, Resource):
        unfollow(old, follower, method)


def _copied_resource(resource: Resource, copies: dict[int, Resource] | None) -> Any:
    copy = type(resource).__new__(type(resource))
    if copies is not None:
        copies[id(resource)] = copy
    copy.__setstate__(_copied(resource.__getstate__(), copies))
    return copy


def _copied(value: Any, copies: dict[int, Resource] | None) -> Any:
    """Lists, sets and dicts are copied at any depth. Resources are too if there are `copies`, each of them once."""
    if type(value) is dict:
        return {key: _copied(each, copies) for key, each in value.items()}
    if type(value) in (list, set, tuple):
        return type(value)([_copied(each, copies) for each in value])
    if copies is not None and isinstance(value, Resource):
        return copies[id(value)] if id(value) in copies else _copied_resource(value, copies)
    return value
