"""The layers of a `TileMap`. They are nodes that only it and the renderer know, so its children are all the game's."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from framework.canvas.tile_data import TileData
from framework.canvas.tile_grid import TileGrid
from framework.canvas.tile_rows import stand_in_below
from framework.core import Vector2i

if TYPE_CHECKING:
    from framework.physics.tile_stack import TileMap

_OWN = "title", "enabled", "navigation_enabled", "modulate", "y_sort_enabled", "y_sort_origin", "z_index"


class TileRid(Vector2i):
    """A cell that also knows its layer."""

    layer: int

    @classmethod
    def of(cls, x: int, y: int, layer: int) -> TileRid:
        rid: Any = cls(x, y)
        vars(rid)["layer"] = layer
        return rid  # type: ignore[no-any-return]


class Layer(TileGrid):
    use_parent_material = True
    title = ""

    _fw_map: TileMap

    def _use_tile_data_runtime_update(self, coords: Vector2i) -> bool:
        return self._fw_map._use_tile_data_runtime_update(self._fw_map._fw_layers.index_of(self), coords)

    def _tile_data_runtime_update(self, coords: Vector2i, tile_data: TileData) -> None:
        self._fw_map._tile_data_runtime_update(self._fw_map._fw_layers.index_of(self), coords, tile_data)

    def _fw_host(self) -> TileMap:
        return self._fw_map

    def _fw_forget_kinds(self) -> None:
        super()._fw_forget_kinds()
        self._fw_map._fw_collision_changed()

    def queue_redraw(self) -> None:
        if self._fw.render_item is not None:
            self._fw.render_item.redrawn()

    def discard(self) -> None:
        self._fw_forget_chunks()
        self._fw.parent = self._fw_updates = None  # its parent never had it as a child
        self.free()


class Layers:
    def __init__(self, node: TileMap) -> None:
        self.listed: list[Layer] = []
        self.attach(node)

    def __getitem__(self, index: int) -> Layer:
        if not -len(self.listed) <= index < len(self.listed):
            raise IndexError(f"{self._map!r} has {len(self.listed)} layers, so there is no layer {index}")
        return self.listed[index]

    def attach(self, node: TileMap) -> None:
        self._map = node
        node._fw.on_free(self, "release")

    def release(self) -> None:
        self._map._fw.cancel_on_free(self)
        while self.listed:
            self.listed.pop().discard()
        del self._map

    def index_of(self, layer: TileGrid) -> int:
        return [each._fw for each in self.listed].index(layer._fw)

    def add(self, position: int) -> None:
        position, layer = self._checked(position), Layer()
        layer._fw_map, layer.title = self._map, f"Layer{position}"
        self.listed.insert(position, layer)
        self._rearranged()

    def move(self, index: int, position: int) -> None:
        index, position = self.index_of(self[index]), self._checked(position)
        self.listed.insert(position - (position > index), self.listed.pop(index))
        self._rearranged()

    def remove(self, index: int) -> None:
        layer = self[index]
        layer.enabled = False
        layer.update_internals()  # frees its scenes
        del self.listed[self.index_of(layer)]
        try:
            self._rearranged()
        finally:
            layer.discard()

    def resize(self, count: int) -> None:
        while len(self.listed) > count:
            self.remove(-1)
        while len(self.listed) < count:
            self.add(-1)

    def copy_from(self, original: Layers, copied: Callable[[Any], Any]) -> None:
        self.resize(len(original.listed))
        for mine, theirs in zip(self.listed, original.listed, strict=True):
            for name in _OWN:
                setattr(mine, name, getattr(theirs, name))
            mine._fw_copy_from(theirs, copied)

    def refresh(self) -> None:
        """Gives them the settings that they take from their map."""
        for layer in self.listed:
            for name in "tile_set", "self_modulate", "rendering_quadrant_size":
                setattr(layer, name, getattr(self._map, name))

    def enter(self) -> None:
        node = self._map
        for index, layer in enumerate(self.listed):
            stand_in_below(node, layer, index)
            layer._fw.tree = node._fw.tree
            layer._fw.changed()  # whatever it knew of its place is out of date
            layer._fw_restyle()
            layer._fw_enter_tree()
        node._fw_stand_ins = [layer._fw for layer in self.listed]

    def leave(self) -> None:
        for layer in self.listed:
            layer._fw_exit_tree()

    def _checked(self, position: int) -> int:
        if not -len(self.listed) - 1 <= position <= len(self.listed):
            raise IndexError(f"{self._map!r} has {len(self.listed)} layers, so there is no position {position}")
        return position % (len(self.listed) + 1)

    def _rearranged(self) -> None:
        self.refresh()
        if self._map._fw_collides:
            self.enter()
        self._map._fw_collision_changed()
        self._map._fw.emit("changed")
