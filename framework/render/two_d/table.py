"""One slot for each mirrored node, and what has been read from it."""

from __future__ import annotations

from collections.abc import Collection
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from framework.canvas import CanvasItem, CanvasLayer
from framework.render.two_d.forest import Array
from framework.scene import Node, Viewport

EMPTY, PLAIN, ITEM, LAYER, VIEWPORT = range(5)
FAR = 1e9

_STYLE = {
    "visible": np.bool_,
    "z_index": np.int64,
    "z_as_relative": np.bool_,
    "top_level": np.bool_,
    "y_sort_enabled": np.bool_,
    "show_behind_parent": np.bool_,
    "clip_contents": np.bool_,
    "_fw_clips_itself": np.bool_,
    "blend_mode": np.int8,
    "use_parent_material": np.bool_,
    "texture_filter": np.int8,
    "physics_interpolation_mode": np.int8,
    "_fw_is_repeater": np.bool_,
}
_read_style = attrgetter(*_STYLE)
_PLAIN_STYLE = _read_style(CanvasItem())

# Each column's type and empty value. Points are complex numbers, and a shape is a rotation and two scales.
# A rectangle is its centre and half its size.
_COLUMNS: dict[str, tuple[Any, Any]] = {
    "kind": (np.int8, EMPTY),
    "parent": (np.intp, 0),
    "rank": (np.float64, 0),
    "modulate": (np.float32, (1, 1, 1, 1)),
    "self_modulate": (np.float32, (1, 1, 1, 1)),
    "clip": (np.float32, (0, 0, 0, 0)),
    "position": (np.complex64, 0),
    "shape": (np.float32, (0, 1, 1)),
    "position_lag": (np.complex64, 0),
    "shape_lag": (np.float32, (0, 0, 0)),
    "has_moved": (np.bool_, False),
    "can_glide": (np.bool_, False),
    "is_stale": (np.bool_, False),
    "first_row": (np.intp, 0),
    "row_count": (np.intp, 0),
    "text_scale": (np.float32, 0),
    "bounds": (np.float32, (0, 0, 0, 0)),
    "has_bounds": (np.bool_, False),
    **dict(zip(_STYLE, zip(_STYLE.values(), _PLAIN_STYLE, strict=True), strict=True)),
}
_EMPTY_ROW = {name: np.array([empty], kind) for name, (kind, empty) in _COLUMNS.items()}


class Table:
    """Columns with a row for each slot. Slot 0 is always empty."""

    if TYPE_CHECKING:  # the columns

        def __getattr__(self, name: str) -> Array: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __init__(self) -> None:
        self.slots: dict[Any, int] = {}
        self.nodes: list[Any] = [None]
        self._free: list[int] = []
        self._vacated: list[int] = []
        for name, row in _EMPTY_ROW.items():
            setattr(self, name, row.copy())

    def __len__(self) -> int:
        return len(self.nodes)

    def slots_of(self, nodes: Collection[Any]) -> Array:
        return np.fromiter(map(self.slots.__getitem__, nodes), np.intp, len(nodes))

    def add(self, node: Node) -> None:
        if not self._free:
            self._grow(len(self) // 4 + 32)
        slot = self.slots[node] = self._free.pop()
        self.nodes[slot] = node

    def remove(self, node: Node) -> None:
        slot = self.slots.pop(node)
        self.nodes[slot] = None
        self._vacated.append(slot)

    def clear_vacated(self) -> None:
        if self._vacated:
            slots = np.array(self._vacated)
            for name, row in _EMPTY_ROW.items():
                getattr(self, name)[slots] = row
            self._free += sorted(self._vacated, reverse=True)
            self._vacated = []

    def read_places(self, nodes: Collection[Node]) -> None:
        slots = self.slots_of(nodes)
        self.kind[slots] = [_kind_of(node) for node in nodes]
        self.parent[slots] = [self.slots.get(node.get_parent(), 0) for node in nodes]
        self.rank[slots] = [node._fw.rank for node in nodes]

    def read_styles(self, nodes: Collection[CanvasItem | CanvasLayer]) -> None:
        styles = [
            _read_style(node) if isinstance(node, CanvasItem) else (node.visible, node.layer, *_PLAIN_STYLE[2:])
            for node in nodes
        ]
        slots = self.slots_of(nodes)
        for name, values in zip(_STYLE, zip(*styles, strict=True), strict=False):
            getattr(self, name)[slots] = values

    def read_tints(self, items: Collection[CanvasItem]) -> None:
        slots, channels = self.slots_of(items), chain.from_iterable(map(attrgetter("modulate", "self_modulate"), items))
        tints = np.fromiter(chain.from_iterable(channels), np.float32, 8 * len(items)).reshape(-1, 8)
        self.modulate[slots], self.self_modulate[slots] = tints[:, :4], tints[:, 4:]

    def read_clips(self, slots: Array) -> None:
        for slot in slots.tolist():
            rect = self.nodes[slot]._fw_clip_rect()
            self.clip[slot] = *rect.get_center(), *(rect.size.abs() * 0.5)

    def _grow(self, count: int) -> None:
        self._free += range(len(self) + count - 1, len(self) - 1, -1)
        self.nodes += [None] * count
        for name, row in _EMPTY_ROW.items():
            setattr(self, name, np.concatenate([getattr(self, name), row.repeat(count, axis=0)]))


def _kind_of(node: Node) -> int:
    if isinstance(node, CanvasItem):
        return ITEM
    return LAYER if isinstance(node, CanvasLayer) else VIEWPORT if isinstance(node, Viewport) else PLAIN
