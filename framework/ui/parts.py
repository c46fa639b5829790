"""The nodes that a widget makes for itself. They are ordinary children, so a game may free them along with its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

from framework.scene import Node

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
