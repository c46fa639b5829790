"""The plan of a scene: what a reader of any format produces, and `builder.py` instantiates.

A value in a plan is shared by every instance, with four exceptions, which may be nested in one another: each instance
gets its own lists, sets and dicts, its own copy of a resource that is `resource_local_to_scene`, and its own result
of a `Recipe` or a `NodeReference`. Node paths start from the root of the scene that they are in.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, NoReturn

from framework.core.errors import UnknownNameError, unknown
from framework.scene.node import Node
from framework.scene.source import Source


@dataclass(eq=False)
class NodeReference:
    """Stands for a node of the same instance. What holds one is set once all of the nodes exist."""

    path: str
    kind: type
    source: Source


@dataclass(eq=False)
class Recipe:
    """Stands for `make(**arguments)`, which is called once for each instance, however often the plan uses it."""

    make: Callable[..., object]
    arguments: Mapping[str, Any]
    source: Source


class Assignment(NamedTuple):
    name: str
    value: Any
    source: Source


class Connection(NamedTuple):
    """From a signal of the node whose settings it is in, to a method of the node at `target`."""

    signal: str
    target: str
    method: str
    source: Source
    is_one_shot: bool = False
    is_deferred: bool = False
    binds: tuple[Any, ...] = ()
    """Passed after the signal's own arguments."""
    unbinds: int = 0
    """How many of the signal's last arguments to leave out."""
    passes_sender: bool = False
    """Whether the node that emits it goes before the `binds`."""


class Settings(NamedTuple):
    """Applied in order, before the node's children are added. The names must exist."""

    properties: Sequence[Assignment] = ()
    """`unique_name_in_owner` is one like any other."""
    metadata: Sequence[Assignment] = ()
    connections: Sequence[Connection] = ()


@dataclass(eq=False)
class NodePlan:
    """With neither `make` nor `instance`, it changes a node that is there already, and its name may be a path."""

    name: str
    """If it is empty, a new node keeps the one that it was made with."""
    source: Source
    make: Callable[[], Node | None] | None = None
    """A class or a function. One that returns None leaves the node out."""
    instance: ScenePlan | None = None
    settings: Settings | Callable[[Node], Settings] | None = None
    """A function, for a format whose values have no type until the node is known. It is asked once for a class."""
    groups: Sequence[str] = ()
    children: Sequence[NodePlan] = ()
    index: int = -1
    """Where a new node goes among the children that its parent has already. By default, last."""


@dataclass(eq=False)
class ScenePlan:
    root: NodePlan
    file_path: str
    """What its instances give as their `scene_file_path`."""
    node_count: int = 1
    """With those of its instances, for a reader that must keep to a limit."""
    builder: Any = None
    """Kept here by `builder_of`."""


def callback_for(self: Node, connection: Connection, sender: Node) -> Callable[..., object]:
    """The listener for a connection that changes the call. It knows its receiver as `self`, so it is freed with it."""

    def callback(*arguments: object) -> object:
        method = getattr(self, connection.method)
        kept = arguments[: len(arguments) - connection.unbinds]
        arguments = (*kept, *[sender] * connection.passes_sender, *connection.binds)
        return (partial(self.call_deferred, method) if connection.is_deferred else method)(*arguments)

    return callback


def require_method(kind: type, connection: Connection) -> None:
    with connection.source.blamed():
        _require_method(kind, connection.method)


def method_of(node: Node, name: str) -> Any:
    """What a `Recipe` makes for a property that takes a function."""
    _require_method(type(node), name)
    return getattr(node, name)


def _require_method(kind: type, name: str) -> None:
    def is_method(name: str) -> bool:
        member = getattr(kind, name, None)
        return not name.startswith(("__", "_fw")) and hasattr(getattr(member, "__wrapped__", member), "__code__")

    if not is_method(name):
        raise UnknownNameError(unknown(f"{kind.__name__} method", name, filter(is_method, dir(kind))))


def refuse_missing_child(parent: Node, name: str, source: Source) -> NoReturn:
    paths = map(parent.get_path_to, Node.walk(parent)[1:1000])
    source.fail(f'a new node needs a "type" or an "instance"; {unknown("child", name, paths)}')


def refuse_path(root: Node, path: str, kind: type, source: Source) -> NoReturn:
    with source.blamed(TypeError):
        root.get_node(path, kind)
    source.fail(f'no node at "{path}": a node\'s path has no ":" in it')
