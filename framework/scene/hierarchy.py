"""The part of `Node` that is about parents, children, names and paths."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from framework.core import Object
from framework.core.errors import UnknownNameError, unknown

if TYPE_CHECKING:
    from framework.scene.node import Node

NodeT = TypeVar("NodeT")


class Children:
    """A node's children. Adding and removing cost the same however many there are."""

    def __init__(self) -> None:
        self.nodes: dict[Node, None] = {}
        self.next_rank = 0.0
        self.by_name: dict[str, Node] = {}
        self.listed: list[Node] | None = None
        self._suffixes: dict[str, int] = {}

    def as_list(self) -> list[Node]:
        if self.listed is None:
            self.listed = list(self.nodes)
        return self.listed

    def settle_names(self) -> None:
        """Names are made unique only when one is asked for, since most spawned nodes never need theirs."""
        newcomers = []
        for node in reversed(self.nodes):
            if node._is_named:
                break
            newcomers.append(node)
        for node in sorted(newcomers, key=lambda each: (not each._name, each._rank)):
            self.claim_name(node)

    def claim_name(self, node: Node) -> None:
        name = wanted = node._name or type(node).__name__
        while name in self.by_name:
            self._suffixes[wanted] = self._suffixes.get(wanted, 1) + 1
            name = f"{wanted}{self._suffixes[wanted]}"
        self.by_name[name] = node
        node._name, node._is_named = name, True

    def move(self, node: Node, index: int) -> bool:
        """Returns whether the siblings had to be ranked again too."""
        self.settle_names()
        order = [each for each in self.nodes if each is not node]
        before = order[index - 1]._rank if index else (order[0]._rank if order else 0.0) - 2
        after = order[index]._rank if index < len(order) else self.next_rank + 1
        order.insert(index, node)
        self.nodes, self.listed = dict.fromkeys(order), order
        node._rank = (before + after) / 2
        self.next_rank = max(self.next_rank, node._rank + 1)
        if before < node._rank < after:
            return False
        for rank, each in enumerate(order):
            each._rank = rank
        self.next_rank = len(order)
        return True


class Hierarchy(Object):
    """Queries about where a node is."""

    # The fields that every add and free touches are slots, which `Node.__new__` fills. CPython reads a slot several
    # times faster than an attribute that has a default in its class.
    __slots__ = ("_children", "_cleanups", "_freed", "_is_named", "_order", "_parent", "_rank")
    _parent: Node | None
    _children: Children | None
    _rank: float  # sorts it among its siblings
    _order: tuple[float, ...] | None
    _is_named: bool
    _name = ""

    @property
    def name(self) -> str:
        """Unique among its siblings: a clash gets a number. By default, the name of its class."""
        if self._parent is not None and not self._is_named:
            self._siblings().settle_names()
        return self._name or type(self).__name__

    @name.setter
    def name(self, name: str) -> None:
        if not isinstance(name, str) or name in ("", ".", "..") or "/" in name:
            raise ValueError(f'a node\'s name is text with no "/" in it, and cannot be {name!r}')
        if self._parent is not None:
            siblings = self._siblings()
            siblings.settle_names()
            del siblings.by_name[self._name]
            self._name = name
            siblings.claim_name(cast("Node", self))
        else:
            self._name = name

    def __repr__(self) -> str:
        return f"<{'freed ' * self._freed}{type(self).__name__} {self.get_path()}>"

    def get_parent(self) -> Node | None:
        """Its parent, if it has one."""
        return self._parent

    def get_children(self) -> list[Node]:
        """A copy of the list of its children."""
        return list(self._children.nodes) if self._children else []

    def get_child_count(self) -> int:
        """How many children it has."""
        return len(self._children.nodes) if self._children else 0

    def get_child(self, index: int) -> Node:
        """The child at an index, which may be negative."""
        return (self._children.as_list() if self._children else [])[index]

    def get_index(self) -> int:
        """Its place among its siblings, or -1 with no parent."""
        if self._parent is None:
            return -1
        return bisect_left(self._siblings().as_list(), self._rank, key=lambda each: each._rank)

    def ancestors(self) -> Iterator[Node]:
        """Its parent, that node's parent, and so on."""
        node = self._parent
        while node is not None:
            yield node
            node = node._parent

    def is_ancestor_of(self, node: Node) -> bool:
        """Whether the other node is somewhere below this one."""
        return any(each is self for each in node.ancestors())

    def walk(self) -> list[Node]:
        """This node and all below it, in tree order."""
        found, stack = [], [cast("Node", self)]
        while stack:
            node = stack.pop()
            found.append(node)
            if node._children:
                stack += reversed(node._children.nodes)
        return found

    def get_tree_order(self) -> tuple[float, ...]:
        """A key that sorts the nodes of one tree into tree order."""
        unknown_part, node = [], self
        while node._order is None and node._parent is not None:
            unknown_part.append(node)
            node = node._parent
        order = node._order = node._order or ()
        for node in reversed(unknown_part):
            order = node._order = (*order, node._rank)
        return order

    def get_path(self) -> str:
        """Its path from the top, such as `/root/Level/Hero`."""
        return "/" + "/".join(node.name for node in reversed([self, *self.ancestors()]))

    def get_path_to(self, node: Node) -> str:
        """The relative path that `get_node` would follow to the other node."""
        mine, theirs = [self, *self.ancestors()], [node, *node.ancestors()]
        if mine[-1] is not theirs[-1]:
            raise ValueError(f"{self!r} and {node!r} are not in one tree")
        while mine and theirs and mine[-1] is theirs[-1]:
            del mine[-1], theirs[-1]
        return "/".join([".."] * len(mine) + [each.name for each in reversed(theirs)]) or "."

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[NodeT]) -> NodeT: ...
    def get_node(self, path: str, kind: type = object) -> Any:
        """The node at a path such as `Hero/Sprite`, `../Score` or `/root/Level`. `kind` checks and types it."""
        node, missing = self._follow(path)
        if missing is not None:
            choices = [child.name for child in node.get_children()]
            raise UnknownNameError(f'no node at "{path}": {node.get_path()} has {unknown("child", missing, choices)}')
        if not isinstance(node, kind):
            raise TypeError(f"{node!r} is not a {kind.__name__}")
        return node

    def get_node_or_null(self, path: str) -> Any:
        """`get_node`, or None if there is no such node."""
        node, missing = self._follow(path)
        return node if missing is None else None

    def has_node(self, path: str) -> bool:
        """Whether there is a node at the path."""
        return self._follow(path)[1] is None

    def find_children(self, pattern: str = "*", kind: type = object, recursive: bool = True) -> list[Any]:
        """The nodes below of this kind whose names fit a pattern with `*` and `?`."""
        from fnmatch import fnmatchcase

        nodes = self.walk()[1:] if recursive else self.get_children()
        return [node for node in nodes if isinstance(node, kind) and fnmatchcase(node.name, pattern)]

    def find_child(self, pattern: str, recursive: bool = True) -> Any:
        """The first of `find_children`, or None."""
        return next(iter(self.find_children(pattern, recursive=recursive)), None)

    def print_tree_pretty(self) -> None:
        """Prints it and all below it, indented."""
        depths = {self._parent: -1}
        for node in self.walk():
            depths[node] = depths[node._parent] + 1
            print(f"{'  ' * depths[node]}{node.name} ({type(node).__name__})")

    def _siblings(self) -> Children:
        assert self._parent is not None and self._parent._children is not None
        return self._parent._children

    def _follow(self, path: str) -> tuple[Hierarchy, str | None]:
        """The node at the path; or the last node reached, and the name that it lacks."""
        node, names = self, [name for name in path.split("/") if name not in ("", ".")]
        if path.startswith("/"):
            node = [self, *self.ancestors()][-1]
            if names and (top := names.pop(0)) != node.name:
                return node, top
        for name in names:
            if node._children:
                node._children.settle_names()
            found = node._parent if name == ".." else node._children and node._children.by_name.get(name)
            if not isinstance(found, Hierarchy):
                return node, name
            node = found
        return node, None
