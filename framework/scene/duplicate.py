"""Copies a branch of nodes, and the values in it."""

# kernel
from __future__ import annotations

from enum import Enum
from typing import Any, final

from framework.core import Color, Object, Resource, Signal, Vector2, Vector3
from framework.core.native import native, set_attribute
from framework.core.object import owner_of as listener_of
from framework.core.signal import listeners_of
from framework.scene.copy_rules import CopyRules, copy_other, match_own, pair_up, rules_for
from framework.scene.lifecycle import attach, reorder
from framework.scene.paths import owner_of, set_owner
from framework.scene.state import NodeState

_IMMUTABLE = {type(None), bool, int, float, str, Vector2, Vector3, Color}


@final
@native
class Copier:
    """Copies collections, and resources that are local to their scene, each once however often it is met."""

    def __init__(self) -> None:
        self.copies: dict[int, Any] = {}
        """By the id of the original."""
        self.originals: list[Any] = []  # kept, so that no id is used again

    def remember(self, original: Any, copy: Any) -> Any:
        self.copies[id(original)] = copy
        self.originals.append(original)
        return copy

    def copied(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in _IMMUTABLE or isinstance(value, Enum):
            return value
        if (copy := self.copies.get(id(value))) is not None:
            return copy
        if kind is list:
            self.remember(value, copy := []).extend([self.copied(each) for each in value])
        elif kind is dict:
            self.remember(value, copy := {}).update({self.copied(key): self.copied(value[key]) for key in value})
        elif kind is tuple or kind is set or kind is frozenset:
            copy = self.remember(value, kind([self.copied(each) for each in value]))
        elif not isinstance(value, Object):
            if (copy := copy_other(value, self)) is not value:
                self.remember(value, copy)
        elif isinstance(value, Resource) and value.resource_local_to_scene:
            copy = self.remember(value, kind.__new__(kind))
            copy.__setstate__(self.copied(value.__getstate__()))
        return value if copy is None else copy


def duplicate(top: NodeState) -> Any:
    """Makes every node before it sets any property, since one may refer to any other."""
    copier, originals, copies = Copier(), [top], [_blank(top)]
    state: NodeState
    for index, state in enumerate(originals):
        copier.copies[id(state.node)] = copies[index].node
        _add_children(state, copies[index], originals, copies)
    for index in range(len(originals)):
        _copy_node(originals[index], copies[index], copier)
    for index in range(len(originals)):
        _copy_connections(originals[index], copies[index], copier)
    return copies[0].node


def _blank(original: NodeState) -> NodeState:
    kind: Any = type(original.node)
    copy: NodeState = (kind() if rules_for(kind).runs_init else kind.__new__(kind))._fw
    copy.name = original.name
    return copy


def _add_children(original: NodeState, copy: NodeState, originals: list[NodeState], copies: list[NodeState]) -> None:
    if original.children is None and copy.children is None:
        return
    child: NodeState
    children = [child for child in original.child_states() if not child.node._fw_is_internal]
    own = None if copy.children is None else pair_up(children, copy.child_states())
    for child in children:
        twin: NodeState | None = None if own is None else own.get(child)
        if twin is None:
            attach(copy, twin := _blank(child))
        else:
            reorder(copy, twin, copy.node.get_child_count() - 1)
        originals.append(child)
        copies.append(twin)


def _copy_node(original: NodeState, copy: NodeState, copier: Copier) -> None:
    old, new = original.node, copy.node
    rules = _rules_of(old)
    stored: dict[str, str] = rules.stored
    copy.groups, copy.own_mode, copy.player = original.groups, original.own_mode, original.player
    copy.process_priority, copy.physics_priority = original.process_priority, original.physics_priority
    owner = copier.copies.get(id(owner_of(original))) if original.has_scene_owner else copier.copied(original.owner)
    set_owner(copy, owner, original.is_unique)
    attributes: dict[str, Any] = vars(old).copy()
    properties = []
    for name, value in attributes.items():
        if name in stored:
            properties.append(stored[name])
        elif _is_copied(name, rules):
            _copy_attribute(new, name, value, copier)
    for name in rules.slots:
        if hasattr(old, name):
            _copy_attribute(new, name, getattr(old, name), copier)
    for name in vars(new).keys() - attributes.keys() if rules.runs_init else ():  # the original had other arguments
        if name in stored:
            properties.append(stored[name])
        elif _is_copied(name, rules):
            delattr(new, name)
    for name in properties:
        setattr(new, name, copier.copied(getattr(old, name)))
    new._fw_copy_from(old, copier.copied)
    for name in rules.accessors:
        value, present = getattr(old, name, None), getattr(new, name, None)
        if value is not present and (isinstance(value, Object) or (value == present) is not True):
            setattr(new, name, copier.copied(value))


def _is_copied(name: str, rules: CopyRules) -> bool:
    return name == "_fw_meta" if name.startswith("_fw") else name not in rules.derived


def _copy_attribute(node: Any, name: str, value: Any, copier: Copier) -> None:
    if type(value) not in _IMMUTABLE and id(value) not in copier.copies:
        match_own(node, name, value, copier)
    set_attribute(node, name, copier.copied(value))


def connect_for_scene(node: Any, name: str, callback: Any, is_one_shot: bool) -> None:
    """Makes a connection that a duplicate will have too. A hash marks it, since that keeps no listener alive."""
    getattr(node, name).connect(callback, is_one_shot)
    set_attribute(node, "_fw_scene_connections", (*node._fw_scene_connections, (name, hash(callback))))


def _copy_connections(original: NodeState, copy: NodeState, copier: Copier) -> None:
    """Those of scene files; and, in place of what an `__init__` that was not run would make, those in the branch."""
    old, new = original.node, copy.node
    for name in [*(original.signals or ()), *[name for name, each in vars(old).items() if isinstance(each, Signal)]]:
        signal = getattr(old, name)
        for callback, is_one_shot in listeners_of(signal) if isinstance(signal, Signal) else ():
            listener = listener_of(callback)
            is_inside = id(listener) in copier.copies
            if (name, hash(callback)) in old._fw_scene_connections:
                connect_for_scene(new, name, copier.copied(callback), is_one_shot)
            elif is_inside and (_rules_of(old).needs_arguments or _rules_of(listener).needs_arguments):
                getattr(new, name).connect(copier.copied(callback), is_one_shot)


def _rules_of(node: Any) -> CopyRules:
    kind: Any = type(node)
    return rules_for(kind)
