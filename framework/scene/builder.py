"""Instantiates scene plans. Whatever can be checked or decided beforehand is, the first time."""

# kernel
from __future__ import annotations

from sys import intern
from typing import Any, final

from framework.core import Object, Resource
from framework.core.native import native, set_attribute
from framework.scene.copier import Copier, plain_values_of
from framework.scene.garbage import without_collections
from framework.scene.lifecycle import attach
from framework.scene.paths import find, register_owner
from framework.scene.plan import (
    Assignment,
    Connection,
    NodePlan,
    NodeReference,
    Recipe,
    ScenePlan,
    callback_for,
    refuse_missing_child,
    refuse_path,
    require_method,
)
from framework.scene.source import Source, SourceError, raise_together
from framework.scene.state import NodeClass, NodeState

_MANY_NODES = 100
_COLLECTIONS = (list, tuple, set, frozenset, dict)


@final
@native
class Instance:
    """One that is being built."""

    root: NodeState | None = None
    waiting: list[Any] | None = None
    """Each node, followed by a `Setter` or a `Link` that needs all of the others."""
    made: dict[object, Any] | None = None
    copier: Copier | None = None
    mistakes: list[SourceError] | None = None

    def note(self, mistake: SourceError) -> None:
        """Building goes on after a value is refused, so that all such can be listed at once."""
        self.mistakes = self.mistakes or []
        self.mistakes.append(mistake)


@final
@native
class Maker:
    """Makes a value that instances do not share."""

    has_run: bool = False
    values: dict[str, Any] | None = None
    """All that a recipe's result holds, if a copy of that is as good as following the recipe again."""

    def __init__(self, plan: Any, parts: list[Any]) -> None:
        self.plan = plan
        self.parts = parts
        self.has_makers: bool = Maker in map(type, parts)
        self.needs_nodes: bool = isinstance(plan, NodeReference) or any(map(_needs_nodes, parts))

    def make(self, instance: Instance) -> Any:
        plan = self.plan
        if type(plan) is Recipe:
            if instance.made is None:
                instance.made = {}
            if plan not in instance.made:
                instance.made[plan] = self._follow(plan, instance)
            return instance.made[plan]
        if type(plan) is NodeReference:
            return _node_at(instance, plan.path, plan.kind, plan.source)
        if isinstance(plan, Resource):
            if instance.copier is None:
                instance.copier = Copier()
            return instance.copier.copied(plan)
        return type(plan)([_made(part, instance) for part in self.parts] if self.has_makers else self.parts)

    def _follow(self, recipe: Any, instance: Instance) -> Any:
        arguments = recipe.arguments
        if self.values is not None:
            made = recipe.make.__new__(recipe.make)
            for name, value in self.values.items():
                set_attribute(made, name, value)
            return made
        if self.has_makers:
            arguments = dict(zip(arguments, [_made(part, instance) for part in self.parts], strict=True))
        try:
            made = recipe.make(**arguments)
        except Exception:
            with recipe.source.blamed(TypeError):  # entered only now, since it is slow
                raise
        if not self.has_run:
            self.has_run, self.values = True, None if self.has_makers else plain_values_of(made, recipe.make)
        return made


def _prepared(value: Any) -> Any:
    """The value itself if instances can share it, or else its `Maker`."""
    kind = type(value)
    if kind is Recipe:
        return Maker(value, [_prepared(part) for part in value.arguments.values()])
    if kind in _COLLECTIONS:
        maker = Maker(value, [_prepared(part) for part in (value.items() if kind is dict else value)])
        return maker if maker.has_makers or kind not in (tuple, frozenset) else value
    is_local = isinstance(value, Resource) and value.resource_local_to_scene
    return Maker(value, []) if is_local or kind is NodeReference else value


def _needs_nodes(value: Any) -> bool:
    return isinstance(value, Maker) and value.needs_nodes


def _made(value: Any, instance: Instance) -> Any:
    if not isinstance(value, Maker):
        return value
    maker: Maker = value
    return maker.make(instance)


def make_alone(value: Any) -> Any:
    """What a value in a plan stands for, if it refers to no node."""
    return _made(_prepared(value), Instance())


def _find(start: NodeState, path: str) -> NodeState | None:
    """`get_node` ignores what follows a colon, which in a scene would hide a mistake."""
    found = find(start, path, False)
    return None if found is not None and ":" in path and ":" not in found.node.get_path() else found


def _node_at(instance: Instance, path: str, kind: type, source: Source) -> Any:
    if instance.root is None:
        source.fail("a node cannot be an argument of a class, since it does not exist yet: give that a default")
    found = _find(instance.root, path)
    if found is not None and isinstance(found.node, kind):
        return found.node
    refuse_path(instance.root.node, path, kind, source)


@final
@native
class Setter:
    def __init__(self, assignment: Assignment, is_metadata: bool) -> None:
        self.name, self.value, self.source = intern(assignment.name), _prepared(assignment.value), assignment.source
        self.is_metadata = is_metadata
        self.waits: bool = _needs_nodes(self.value)

    def apply(self, node: Any, instance: Instance) -> None:
        try:
            if self.is_metadata:
                node.set_meta(self.name, _made(self.value, instance))
            else:
                setattr(node, self.name, _made(self.value, instance))
        except Exception:
            try:
                with self.source.blamed(TypeError):
                    raise
            except SourceError as mistake:
                instance.note(mistake)


@final
@native
class Link:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.signal, self.target, self.method = intern(connection.signal), connection.target, intern(connection.method)
        self.source, self.is_one_shot = connection.source, connection.is_one_shot
        self.is_direct: bool = not (connection.is_deferred or connection.binds or connection.unbinds)
        self.is_direct &= not connection.passes_sender
        self.checked_class: Any = None

    def apply(self, node: Any, instance: Instance) -> None:
        receiver = _node_at(instance, self.target, object, self.source)
        if type(receiver) is not self.checked_class:
            require_method(type(receiver), self.connection)
            self.checked_class = type(receiver)
        callback = getattr(receiver, self.method) if self.is_direct else callback_for(receiver, self.connection, node)
        connect_for_scene(node, self.signal, callback, self.is_one_shot)


def connect_for_scene(node: Any, name: str, callback: Any, is_one_shot: bool) -> None:
    """Makes a connection that a duplicate will have too. A hash marks it, since that keeps no listener alive."""
    getattr(node, name).connect(callback, is_one_shot)
    set_attribute(node, "_fw_scene_connections", (*node._fw_scene_connections, (name, hash(callback))))


@final
@native
class Builder:
    """Builds one node of a plan, and those below it."""

    file_path: Any = None
    """Only the root of a whole scene has one."""
    kind: NodeClass | None = None
    """The class that `setters` and `links` were prepared for."""

    def __init__(self, plan: NodePlan) -> None:
        self.name, self.source, self.make, self.settings = plan.name, plan.source, plan.make, plan.settings
        self.index: int = plan.index
        self.skips_init: bool = type(plan.make) is type and plan.make.__init__ is Object.__init__  # type: ignore[misc]
        self.inner: Builder | None = None if plan.instance is None else builder_of(plan.instance)
        self.groups: tuple[str, ...] = tuple(dict.fromkeys(plan.groups))
        self.children: list[Builder] = [Builder(child) for child in plan.children]
        self.node_count: int = 1 if self.inner is None else self.inner.node_count
        for child in self.children:
            self.node_count += child.node_count
        self.setters: list[Setter] = []
        self.links: list[Link] = []

    def instantiate(self) -> Any:
        """Builds its branch, as a scene of its own."""
        if self.node_count < _MANY_NODES:
            return self._build()
        with without_collections():
            return self._build()

    def _build(self) -> Any:
        instance, root = Instance(), self._new()
        assert root is not None
        instance.root = root
        if self.file_path is not None:
            set_attribute(root.node, "scene_file_path", self.file_path)
            set_attribute(root.node, "scene_factory", self.instantiate)
        try:
            self._fill(root, instance)
            if instance.waiting is not None:
                for index in range(0, len(instance.waiting), 2):
                    instance.waiting[index + 1].apply(instance.waiting[index], instance)
        finally:
            if instance.mistakes is not None:  # any other error may follow from them
                raise_together(instance.mistakes)
        return root.node

    def _new(self) -> NodeState | None:
        make: Any = self.make
        if self.skips_init:
            node = make.__new__(make)
        elif self.inner is not None:
            node = self.inner._build()
        else:
            node = make()
        if node is None:
            return None
        state: NodeState = node._fw
        if self.name:
            state.rename(self.name)
        return state

    def _fill(self, state: NodeState, instance: Instance) -> None:
        if self.settings is not None:
            self._apply_settings(state, instance)
        if state.groups:
            for group in self.groups:
                state.node.add_to_group(group)
        else:
            state.groups = self.groups
        may_clash = state.children is not None
        child: Builder
        for child in self.children:
            if child.make is None and child.inner is None:
                child._fill(child._find_below(state), instance)
            elif (made := child._new()) is not None:
                child._fill(made, instance)
                attach(state, made, child.index)
                if made.owner is None:  # a game may have another use for that name
                    assert instance.root is not None
                    register_owner(made, instance.root)
                if may_clash and child.name and made.get_name() != child.name:
                    child.source.fail(f'there is already a child "{child.name}"; to change it, leave out its type')

    def _apply_settings(self, state: NodeState, instance: Instance) -> None:
        node = state.node
        if state.kind is not self.kind:
            settings: Any = self.settings(node) if callable(self.settings) else self.settings
            self.setters = [Setter(each, False) for each in settings.properties]
            self.setters += [Setter(each, True) for each in settings.metadata]
            self.links, self.kind = [Link(each) for each in settings.connections], state.kind
        setter: Setter
        for setter in self.setters:
            if setter.waits:
                _put_off(setter, node, instance)
            else:
                setter.apply(node, instance)
        for link in self.links:
            _put_off(link, node, instance)

    def _find_below(self, parent: NodeState) -> NodeState:
        found = _find(parent, self.name)
        if found is None:
            refuse_missing_child(parent.node, self.name, self.source)
        return found


def _put_off(work: Any, node: Any, instance: Instance) -> None:
    if instance.waiting is None:
        instance.waiting = []
    instance.waiting.append(node)
    instance.waiting.append(work)


def builder_of(plan: ScenePlan) -> Builder:
    if plan.builder is None:
        plan.builder = Builder(plan.root)
        plan.builder.file_path = plan.file_path
    return plan.builder  # type: ignore[no-any-return]
