"""The nodes that a widget makes for itself. They are children, so a game may free them along with its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

from framework.scene import Node
from framework.scene.lifecycle import reorder

Made = TypeVar("Made", bound=Node)


class Part(Generic[Made]):
    """Decorates a method that makes a branch. That is added as a child on first use, and again after it is freed.

    Freeing any node of the branch frees it all, so whoever has the part can count on each of its nodes.
    """

    def __init__(self, make: Callable[[Any], Made]) -> None:
        self._make, self._key = make, f"{make.__name__}_made"

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: Node, owner: type) -> Made: ...
    def __get__(self, holder: Node | None, owner: type) -> Self | Made:
        if holder is None:
            return self
        if (part := self.existing(holder)) is None:
            part = vars(holder)[self._key] = self._make(holder)
            part._fw_is_internal = True
            for node in Node.walk(part)[1:]:
                node._fw.on_free(part, "free")
            holder.add_child(part)
        return part

    def existing(self, holder: Node) -> Made | None:
        part: Made | None = vars(holder).get(self._key)
        return None if part is None or part._fw.is_freed else part


class HidesParts(Node):
    """A widget whose children are the game's alone, as in Godot: its own come after them, and are not listed."""

    def get_children(self) -> list[Node]:
        return super().get_children()[: self.get_child_count()]

    def get_child_count(self) -> int:
        count = super().get_child_count()
        while count and super().get_child(count - 1)._fw_is_internal:
            count -= 1
        return count

    def get_child(self, index: int) -> Node:
        return super().get_child(range(self.get_child_count())[index])

    def _fw_children_changed(self, child: Node) -> None:
        super()._fw_children_changed(child)
        if child._fw.parent is self._fw and not child._fw_is_internal:
            index = place = child.get_index()
            while place and super().get_child(place - 1)._fw_is_internal:
                place -= 1
            if place != index:
                reorder(self._fw, child._fw, place)
