"""Has every client change scene with the host.

The host numbers its scenes. A call carries the number of the scene that it was made in, or 0 if that is not known.
"""

from __future__ import annotations

import re
from math import inf
from typing import TYPE_CHECKING, Any

from framework.core.property_list import declared_type
from framework.net.replication.roster import Roster
from framework.net.replication.values import to_plain
from framework.net.session.base import log
from framework.net.session.calls import conform
from framework.net.session.link import DisconnectReason
from framework.net.session.messages import Kind, encode_checked
from framework.scene.shared_scenes import SharedScenes, require_own_properties

if TYPE_CHECKING:
    from framework.net.session.client import ClientSession
    from framework.net.session.host import HostSession
    from framework.net.session.remote import Remote
    from framework.scene import Node, SceneTree
    from framework.scene.state import NodeState

# No part is empty or starts with a dot or a space, and none names a drive or another root, such as `user://`.
_PROJECT_PATH = re.compile(r"(res://)?([^./\\:\0 ][^/\\:\0]*/)*[^./\\:\0 ][^/\\:\0]*")
_SAME_CHANGE_SECONDS = 2.0
_NOT_SHARED = "clients do not follow the host to %r: give its class to multiplayer.shared_scenes on every peer"


class SceneAnnouncer:
    def __init__(self, host: HostSession) -> None:
        self._host, self._tree = host, host.tree
        self._scene: NodeState | None = None
        self._number = 0
        self._message = b""

    def get_number(self) -> int:
        """Tells the clients first, if the scene is new, so that all that is said about it comes afterwards."""
        scene = self._tree.current_scene
        if scene is not None and scene._fw is not self._scene:
            self._scene, self._number = scene._fw, self._number + 1
            source, properties = _source_of(scene, self._tree), self._tree.service(SharedScenes).get_properties(scene)
            self._message = encode_checked(Kind.SCENE, self._number, source, scene.name, properties)
            self._host.broadcast(self._message)
            if not source and self._host.members and self._number > 1:
                log.warning(_NOT_SHARED, scene)
        return self._number

    def welcome(self, remote: Remote) -> None:
        if self.get_number():
            remote.send(self._message)


class SceneFollower:
    def __init__(self, client: ClientSession) -> None:
        self._client, self._tree, self._roster = client, client.tree, client.tree.service(Roster)
        self._shared = client.tree.service(SharedScenes)
        self._scene: NodeState | None = None
        self._number = 0
        self._is_joining = True
        self._changed_at = -inf
        """When the game last changed scene by itself."""

    def get_number(self) -> int:
        scene = self._tree.current_scene
        if scene is not None and scene._fw is not self._scene:
            self._scene, (followed, number) = scene._fw, self._roster.followed_scene
            if followed is not scene._fw or self._is_joining:
                self._number, self._changed_at = 0, self._client.now
            else:
                self._number = number
        return self._number

    def follow(self, _: Remote, number: int, source: str, name: str, properties: dict[Any, Any]) -> None:
        self.get_number()
        has_it = bool(source) and self._has(number, source, properties)
        self._is_joining, self._changed_at = False, -inf
        if has_it:
            self._number, self._roster.followed_scene = number, (self._scene, number)
        elif not (source and self._client.api.follows_host_scene):
            self._number = 0
        elif (scene := self._build(source, name, properties)) is None:
            self._client.fail(DisconnectReason.VERSION_MISMATCH)
        else:
            self._roster.followed_scene = scene._fw, number
            self._shared.chosen = scene._fw, properties
            self._tree.change_scene_to_node(scene)

    def _has(self, number: int, source: str, properties: dict[Any, Any]) -> bool:
        """Whether it is there already: from before it joined, or as the game's own call has just changed scene."""
        scene, (followed, known) = self._tree.current_scene, self._roster.followed_scene
        if scene is None or _source_of(scene, self._tree) != source:
            return False
        if to_plain(self._shared.get_properties(scene)) != properties:
            return False
        if followed is scene._fw:
            return self._is_joining and known == number
        return self._is_joining or self._client.now - self._changed_at < _SAME_CHANGE_SECONDS

    def _build(self, source: str, name: str, properties: dict[Any, Any]) -> Node | None:
        """Nothing is imported or read for a host but a listed class, or a scene file inside the project."""
        kind = next((each for each in self._shared.get_classes() if _name_of(each) == source), None)
        load, scene = self._tree.scene_loader, None
        try:
            if kind is not None:
                scene = kind()
            elif load is not None and _PROJECT_PATH.fullmatch(source):
                scene = load(source)
            else:
                raise ValueError("it is neither in multiplayer.shared_scenes, nor a file of the project")
            require_own_properties(type(scene), properties)
            for key, value in properties.items():
                setattr(scene, key, conform(value, declared_type(type(scene), key) or Any))
            scene.name = name
        except Exception as error:  # the host chose all of it, and a reader or a setter may raise anything
            log.error("cannot follow the host to the scene %.200r: %.500r", source, error)
            if scene is not None:
                scene.free()
            return None
        return scene


def _source_of(scene: Node, tree: SceneTree) -> str:
    """How another peer would build it, or "" if none could."""
    if scene.scene_file_path:
        return scene.scene_file_path if tree.scene_loader and _PROJECT_PATH.fullmatch(scene.scene_file_path) else ""
    return _name_of(type(scene)) if type(scene) in tree.service(SharedScenes).get_classes() else ""


def _name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"
