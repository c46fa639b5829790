"""The nodes that a widget makes for itself. They are children, so a game may free them along with its own."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from framework.scene import Node
from framework.scene.lifecycle import reorder

Made = TypeVar("Made", bound=Node)


class Part(Generic[Made]):
    """Decorates a method that makes a branch. That is added as a child on first use, and again after it is freed.

    Freeing any node of the branch frees it all, so whoever has the part can count on each of its nodes.
    """

    def __init__(self, make: Callable[[Any], Made]) -> None:
        self._make, self._key = make, make.__name__

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...
    @overload
    def __get__(self, holder: Node, owner: type) -> Made: ...
    def __get__(self, holder: Node | None, owner: type) -> Self | Made:
        if holder is None:
            return self
        if (last := self.existing(holder)) is not None:
            return last
        part = vars(holder)[self._key] = self._make(holder)  # which hides this descriptor, until the part is freed
        part._fw_is_internal = True
        part._fw.on_free(self, partial(self._put_aside, vars(holder)))
        for node in Node.walk(part)[1:]:
            node._fw.on_free(part, "free")
        holder.add_child(part)
        return part

    def existing(self, holder: Node) -> Made | None:
        """A holder that a handler has freed stays usable until the frame ends, and so has its last part."""
        return vars(holder).get(f"{self._key}_freed" if holder._fw.is_freed else self._key)

    def _put_aside(self, attributes: dict[str, Any]) -> None:
        attributes[f"{self._key}_freed"] = attributes.pop(self._key, None)


class HidesParts(Node):
    """A widget whose children are the game's alone, as in Godot: its own come after them, and are not listed."""

    _fw_remade: ClassVar[tuple[str, ...]] = ()  # attributes that adding its children makes again

    def get_children(self) -> list[Node]:
        return super().get_children()[: self.get_child_count()]

    def get_child_count(self) -> int:
        count = super().get_child_count()
        while count and super().get_child(count - 1)._fw_is_internal:
            count -= 1
        return count

    def get_child(self, index: int) -> Node:
        return super().get_child(range(self.get_child_count())[index])

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        for key in _parts_of(original):
            getattr(self, key)
        self._fw_load_parts(original._fw_save_parts())

    def __getstate__(self) -> Any:
        attributes, *others = super().__getstate__()
        remade = {*_parts_of(self), *self._fw_remade}
        kept = {key: value for key, value in attributes.items() if key not in remade}
        return (kept, *others), self._fw_save_parts()

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state[0])
        self._fw_load_parts(state[1])

    def _fw_save_parts(self) -> Any:
        """What a copy or a pickle needs, since that makes its parts anew."""

    def _fw_load_parts(self, saved: Any) -> None:
        """Is given that, once its children are there."""

    def _fw_children_changed(self, child: Node) -> None:
        super()._fw_children_changed(child)
        if child._fw.parent is self._fw and not child._fw_is_internal:
            index = place = child.get_index()
            while place and super().get_child(place - 1)._fw_is_internal:
                place -= 1
            if place != index:
                reorder(self._fw, child._fw, place)


def _parts_of(holder: Node) -> list[str]:
    return [key for key in vars(holder) if isinstance(getattr(type(holder), key, None), Part)]
