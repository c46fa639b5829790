"""Copies a branch of nodes."""

from __future__ import annotations

import inspect
from functools import lru_cache
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from framework.core import Object, Property, Signal
from framework.core.object import owner_of as listener_of
from framework.core.property_list import properties_of
from framework.core.resource import follow_instead
from framework.core.signal import listeners_of
from framework.core.subclassing import is_engine_class
from framework.scene.builder import connect_for_scene
from framework.scene.copier import Copier
from framework.scene.freed import freed_error
from framework.scene.lifecycle import attach, reorder
from framework.scene.node import Node
from framework.scene.paths import owner_of, set_owner
from framework.scene.state import NodeState

_PLACE = "process_mode", "process_priority", "process_physics_priority", "player", "unique_name_in_owner"
_KEPT = "_fw_meta", "_fw_auto_translate_mode"
_POSE = "position", "rotation", "scale"


class _Rules:
    """How the nodes of one class are copied."""

    def __init__(self, kind: Any) -> None:
        bases = [base for base in reversed(kind.__mro__) if base not in Node.__mro__]
        self.derived = {name for base in bases for name in vars(base).get("_fw_derived", ())}
        self.stored: dict[str, str] = {}
        """The name of each `Property`, by the attribute that holds its value once it has been set."""
        self.accessors: dict[str, None] = {}
        """The engine's other properties, which have to be read. A game's own keep their values in its attributes."""
        self.slots: list[str] = []
        for base in bases:
            for name, member in list(vars(base).items()):  # asking a class for its annotations may add to it
                if name not in self.derived and not name.startswith("_fw"):
                    self._add(base, name, member)
        try:
            inspect.signature(kind.__init__).bind(None)
            self.needs_arguments = False
        except TypeError:
            self.needs_arguments = True
        self.runs_init = kind.__init__ is not Node.__init__ and not self.needs_arguments

    def _add(self, base: Any, name: str, member: object) -> None:
        is_another_view = name == "transform" or name.startswith("global_") or name.endswith("_degrees")
        if isinstance(member, Property):
            self.stored[member.storage] = name
        elif not is_engine_class(base):
            self.slots += [name] if isinstance(member, MemberDescriptorType) else []
        elif hasattr(member, "__set__") and name in properties_of(base) and not is_another_view:
            self.accessors[name] = None

    def is_attribute(self, name: str) -> bool:
        return name in _KEPT if name.startswith("_fw") else name not in self.derived


_rules_for: Any = lru_cache(maxsize=512)(_Rules)


def duplicate(top: NodeState) -> Any:
    """Makes every node before it sets any property, since one may refer to any other."""
    if top.node is None:
        raise freed_error(top, "copied")
    copier, pairs = Copier(), [(top, _blank(top))]
    for original, copy in pairs:
        copier.copies[id(original.node)] = copy.node
        if original.children is not None or copy.children is not None:
            pairs += _add_children(original, copy)
    lacks_init = False
    for original, copy in pairs:
        rules = _rules_for(type(original.node))
        _copy_place(original, copy, copier)
        _copy_values(original.node, copy.node, rules, copier)
        lacks_init |= rules.needs_arguments
    for original, copy in pairs:
        if lacks_init or original.node._fw_scene_connections:
            _copy_connections(original.node, copy.node, copier)
    return pairs[0][1].node


def pickled(node: Node) -> tuple[Any, ...]:
    """It and all below it, with no listeners and no parent."""
    rules = _rules_for(type(node))
    pose = [name for name in _POSE if name in rules.derived]  # a 3D node's, which `duplicate` copies whole
    values = {name: getattr(node, name, None) for name in (*_PLACE, *pose, *rules.accessors)}
    attributes = vars(node) | {name: getattr(node, name) for name in rules.slots if hasattr(node, name)}
    attributes.pop("_fw_unique_nodes", None)  # setting the owners makes it again
    if node.scene_file_path:
        attributes.pop("scene_factory", None)  # it holds the whole plan
    owned = [each for each in Node.walk(node) if each._fw.has_scene_owner and each._fw.owner is node]
    return attributes, values, node._fw.name, node._fw.groups, node.get_children(), owned


def unpickle(
    node: Node, attributes: Any, values: Any, name: Any, groups: Any, children: list[Node], owned: list[Node]
) -> None:
    stored = _rules_for(type(node)).stored
    for made in node.get_children():  # by `__new__`; the pickle has their counterparts
        made.free()
    for key, value in attributes.items():
        if key in stored:
            follow_instead(node, getattr(getattr(type(node), stored[key]), "on_change", "_fw_changed"), None, value)
        object.__setattr__(node, key, value)
    node._fw.name, node._fw.groups = name, groups
    _copy_accessors(SimpleNamespace(**values), node, list(values), Copier())
    for child in children:
        attach(node._fw, child._fw)
    for each in owned:
        set_owner(each._fw, node, each._fw.is_unique)


def _blank(original: NodeState) -> NodeState:
    kind: Any = type(original.node)
    copy: NodeState = (kind() if _rules_for(kind).runs_init else kind.__new__(kind))._fw
    copy.name = original.name
    return copy


def _add_children(original: NodeState, copy: NodeState) -> list[tuple[NodeState, NodeState]]:
    children = [child for child in original.child_states() if not child.node._fw_is_internal]
    twins = {} if copy.children is None else _pair_up(children, copy.child_states())
    for child in children:
        if child in twins:
            reorder(copy, twins[child], copy.node.get_child_count() - 1)
        else:
            twins[child] = _blank(child)
            attach(copy, twins[child])
    return [(child, twins[child]) for child in children]


def _pair_up(children: list[NodeState], made: list[NodeState]) -> dict[NodeState, NodeState]:
    """Which of the original's children each one that the copy has made for itself stands for. The rest are freed."""
    twins, by_name = {}, {child.get_name(): child for child in children}
    for twin in sorted(made, key=lambda each: each.get_name() not in by_name):
        if twin.node._fw_is_internal:
            continue
        child = by_name.get(twin.get_name())
        if child is None or child.kind is not twin.kind or child in twins:
            child = next((each for each in children if each.kind is twin.kind and each not in twins), None)
        if child is None:
            twin.node.free()
        else:
            twins[child] = twin
            twin.rename(child.get_name())
    return twins


def _copy_place(original: NodeState, copy: NodeState, copier: Copier) -> None:
    copy.groups, copy.own_mode, copy.player = original.groups, original.own_mode, original.player
    copy.process_priority, copy.physics_priority = original.process_priority, original.physics_priority
    owner = copier.copies.get(id(owner_of(original))) if original.has_scene_owner else copier.copied(original.owner)
    set_owner(copy, owner, original.is_unique)


def _copy_values(old: Node, new: Node, rules: _Rules, copier: Copier) -> None:
    """Plain attributes come first, since what a `Property` calls on a change may use them."""
    attributes, stored, properties = vars(old).copy(), rules.stored, []
    for name in rules.slots:
        if hasattr(old, name):
            attributes[name] = getattr(old, name)
    for name, value in attributes.items():
        if name in stored:
            properties.append(stored[name])
        elif rules.is_attribute(name):
            copier.copy_attribute(new, name, value)
    for name in [*vars(new)] if rules.runs_init else ():
        if name in attributes:  # any other was set only because the original had other arguments
            continue
        if name in stored:
            properties.append(stored[name])
        elif rules.is_attribute(name):
            delattr(new, name)
    for name in properties:
        setattr(new, name, copier.copied(getattr(old, name)))
    new._fw_copy_from(old, copier.copied)
    # Setting one may undo an earlier one, as a sprite's `frame` does its `frame_progress`.
    _copy_accessors(old, new, _copy_accessors(old, new, list(rules.accessors), copier), copier)


def _copy_accessors(old: object, new: Node, names: list[str], copier: Copier) -> list[str]:
    """Sets those that differ, and returns all that came before the last of them."""
    last = 0
    for index, name in enumerate(names):
        value, present = getattr(old, name, None), getattr(new, name, None)
        if value is not present and (isinstance(value, Object) or (value == present) is not True):
            setattr(new, name, copier.copied(value))
            last = index
    return names[:last]


def _copy_connections(old: Node, new: Node, copier: Copier) -> None:
    """Those of scene files; and, in place of what an `__init__` that was not run would make, those in the branch."""
    for name, signal in {**(old._fw.signals or {}), **vars(old)}.items():
        for callback, is_one_shot in listeners_of(signal) if isinstance(signal, Signal) else ():
            if (name, hash(callback)) in old._fw_scene_connections:
                connect_for_scene(new, name, copier.copied(callback), is_one_shot)
            elif id(listener := listener_of(callback)) in copier.copies and any(
                _rules_for(type(end)).needs_arguments for end in (old, listener)
            ):
                getattr(new, name).connect(copier.copied(callback), is_one_shot)
