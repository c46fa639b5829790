"""`Resource`: data that any number of nodes can share."""

# kernel
from __future__ import annotations

from typing import Any, Self, final
from weakref import ref

from framework.core.conversions import conversion_for
from framework.core.native import native, set_attribute
from framework.core.object import Object
from framework.core.signal import Signal

GAME_PREFIX = "_fw__"
"""What a `Property` of a game's own class keeps its value under."""


@final
@native
class Follower:
    reference: Any  # a weak one, since a resource may outlive many trees
    count: int = 0


@final
@native
class Followers:
    """A resource's, by their methods' names and then by their ids."""

    def __init__(self) -> None:
        self.by_method: dict[str, dict[int, Follower]] = {}
        self.added = 0

    def count(self, holder: Object, method: str, change: int) -> None:
        if method not in self.by_method:
            self.by_method[method] = {}
        followers: dict[int, Follower] = self.by_method[method]
        follower: Follower | None = followers.get(id(holder))
        if follower is None or follower.reference() is not holder:  # the id may be that of one that has gone
            self.added += 1
            if 2 * self.added > len(followers) + 32:
                self._forget_the_gone()
            follower = followers[id(holder)] = Follower()
            follower.reference = ref(holder)
        follower.count += change
        if follower.count <= 0:
            del followers[id(holder)]

    def tell(self) -> None:
        follower: Follower
        for method, followers in list(self.by_method.items()):
            for follower in list(followers.values()):
                if (holder := follower.reference()) is not None and not holder._fw.is_freed:
                    getattr(holder, method)()

    def _forget_the_gone(self) -> None:
        self.added = 0
        follower: Follower
        for followers in self.by_method.values():
            for key, follower in list(followers.items()):
                if follower.reference() is None:
                    del followers[key]


class Resource(Object):
    """The base of textures, shapes, styles, meshes and your own data. What uses one follows its changes."""

    changed = Signal[()]()
    """Emitted when one of its properties is set, or a resource in one of them changes."""

    resource_name = ""
    """A name of your choice."""
    resource_local_to_scene = False
    """Whether each instance of a scene, and each `duplicate()` of a node, gets a copy of its own."""

    _fw_followers: Followers | None = None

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
            declared = getattr(type(self), name.removeprefix(GAME_PREFIX).removeprefix("_fw_"), None)
            follow_instead(self, getattr(declared, "on_change", "_fw_changed"), None, value)
        vars(self).update(state)

    def emit_changed(self) -> None:
        """Updates what uses it, and emits `changed`. Call this after changing one of its lists or arrays in place."""
        if self._fw_followers is not None:
            self._fw_followers.tell()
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
    if resource._fw_followers is None:
        resource._fw_followers = Followers()
    resource._fw_followers.count(follower, method, 1)


def unfollow(resource: Resource, follower: Object, method: str) -> None:
    """Undoes one `follow`."""
    if resource._fw_followers is not None:
        resource._fw_followers.count(follower, method, -1)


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
