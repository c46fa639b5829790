"""A tree's render items, and every loop over them. Results are plain lists, for numpy to take at once."""

# kernel
from __future__ import annotations

from math import atan2, copysign, floor, sqrt
from operator import attrgetter
from struct import Struct, pack
from typing import Any, final

from framework.canvas.item import CanvasLayer
from framework.canvas.node2d import Node2D
from framework.canvas.placement import Placement
from framework.core.native import native
from framework.core.vector2 import as_vector
from framework.render.two_d.item import Changes, RenderItem
from framework.scene.state import NodeState
from framework.scene.viewport import Viewport

_pack_96 = Struct("96d").pack
_CANVASES = CanvasLayer, Viewport
_SLOT, _DEPTH = attrgetter("slot"), attrgetter("state.depth")


@final
@native
class Registry:
    """Slot 0 stands for no item."""

    def __init__(self, render_tree: Any) -> None:
        self.changes: Changes = Changes(render_tree)
        self.items: list[Any] = [None]
        """By slot."""
        self.canvases: dict[NodeState, RenderItem] = {}
        self.arrived: dict[NodeState, None] = {}
        self.left: list[RenderItem] = []
        self.free_slots: list[int] = []
        self._visit = 0

    def add(self, node: Any) -> None:
        if isinstance(node._fw, Placement) or isinstance(node, _CANVASES):
            self.arrived[node._fw] = None

    def remove(self, node: Any) -> None:
        self._drop(node._fw)

    def note_reordered(self, node: Any) -> None:
        stack = [node._fw]
        while stack:
            state: NodeState = stack.pop()
            item = self.item_of(state)
            if item is None:
                stack += state.child_states()
            else:
                item.restyled()

    def set_stand_ins(self, item: RenderItem, stand_ins: list[Placement] | None) -> None:
        if stand_ins is not item.stand_ins:
            for place in set(item.stand_ins or ()).difference(stand_ins or ()):
                self._drop(place)
            self.arrived.update(dict.fromkeys(stand_ins or ()))
            item.stand_ins = stand_ins

    def item_of(self, state: NodeState) -> RenderItem | None:
        if isinstance(state, Placement):
            place: Placement = state
            return place.render_item  # type: ignore[no-any-return]
        return self.canvases.get(state)

    def adopt(self) -> list[tuple[RenderItem, Any]]:
        """Makes items for the nodes that have arrived. Returns those that are not canvases, with their nodes."""
        made = []
        state: NodeState
        for state in self.arrived:
            if self.item_of(state) is not None:
                continue
            item = RenderItem()
            if not self.free_slots:
                self.free_slots.append(len(self.items))
                self.items.append(None)
            item.state, item.changes, item.slot = state, self.changes, self.free_slots.pop()
            self.items[item.slot] = item
            item.restyled()
            if isinstance(state, Placement):
                item.place, state.render_item, item.is_stale = state, item, True
                item.is_node2d = getattr(type(state.node), "get_transform", None) is Node2D.get_transform
                item.turned()
                item.retinted()
                made.append((item, state.node))
            else:
                self.canvases[state] = item
        self.arrived = {}
        return made

    def restyle(self) -> tuple[list[int], list[int]]:
        """The slots of the restyled items and of all below them, and their `STYLE_COLUMNS`."""
        tops = [each for each in self.changes.restyled if each.state is not None]
        self.changes.restyled = {}
        tops.sort(key=_DEPTH)
        slots: list[int] = []
        rows: list[int] = []
        item: RenderItem
        for item in self._walk(tops, -1) or ():
            source = self._item_above(item)
            if item.place is not None and source is not None:
                item.inherit(source, rows)
                slots.append(item.slot)
                if item.is_stale or item.clips:
                    item.redrawn()
            elif item.state is not None:
                item.is_visible = not isinstance(item.state.node, CanvasLayer) or item.state.node.visible
                if source is not None:
                    item.filter, item.glide_mode = source.filter, source.glide_mode
        return slots, rows

    def take_tints(self) -> tuple[list[int], list[float]]:
        """Slots, and the channels of their `modulate` and `self_modulate`."""
        slots: list[int] = []
        channels: list[float] = []
        item: RenderItem
        for item in self.changes.retinted:
            if item.place is not None:
                node: Any = item.place.node
                slots.append(item.slot)
                channels += node.modulate
                channels += node.self_modulate
        self.changes.retinted = {}
        return slots, channels

    def take_stale(self) -> tuple[list[int], list[Any]]:
        """The slots and nodes that must be drawn again. Hidden ones wait until they are shown."""
        slots, nodes = [], []
        item: RenderItem
        for item in self.changes.redrawn:
            item.is_stale = not item.is_visible
            if item.is_visible and item.place is not None:
                slots.append(item.slot)
                nodes.append(item.place.node)
        self.changes.redrawn = {}
        return slots, nodes

    def read_movers(self) -> bytes:
        """The x and y of each, as doubles. They are packed a few at a time, so that Python can reuse its floats."""
        packed, points = [], []
        place: Placement
        for place in self.changes.movers:
            points.append(place.x)
            points.append(place.y)
            if len(points) == 96:
                packed.append(_pack_96(*points))
                del points[:]
        return b"".join([*packed, pack(f"{len(points)}d", *points)])

    def take_turned(self) -> tuple[list[int], list[float]]:
        """Slots, and for each its x, y, rotation and two scales."""
        turned, self.changes.turned = self.changes.turned, {}
        slots: list[int] = []
        poses: list[float] = []
        item: RenderItem
        for item in turned:
            if (place := item.place) is not None:
                slots.append(item.slot)
                if item.is_node2d:
                    poses += place.x, place.y, place.rotation, place.scale.x, place.scale.y
                    if place.has_own_transform:
                        node: Any = place.node
                        self.changes.skews[item.slot] = node._fw_skew
                else:
                    poses += _decomposed(place.node)
                place.is_watched = place.is_watched or not item.is_mover
        return slots, poses

    def slots_below(self, slots: list[int], limit: int) -> list[int] | None:
        """These and all below them, in tree order; or None if over `limit` nodes are below them. -1 is no limit."""
        found = self._walk([self.items[slot] for slot in slots if self.items[slot] is not None], limit)
        return None if found is None else list(map(_SLOT, found))

    def _drop(self, state: NodeState) -> None:
        self.arrived.pop(state, None)
        item = self.item_of(state)
        if item is None:
            return
        if item.place is None:
            del self.canvases[state]
        else:
            item.rest()
            item.place.render_item = None
            self.set_stand_ins(item, None)
        item.state = item.place = self.items[item.slot] = None
        item.is_visible = False
        self.left.append(item)

    def _item_above(self, item: RenderItem) -> RenderItem | None:
        state: NodeState | None = item.state
        while state is not None and state.parent is not None:
            state = state.parent
            if (found := self.item_of(state)) is not None:
                return found
        return None

    def _walk(self, tops: list[RenderItem], limit: int) -> list[RenderItem] | None:
        """Each top's branch in tree order, with no item twice."""
        self._visit += 1
        found, is_limited = [], limit >= 0
        stack: list[Any] = [each.state for each in tops[::-1]]
        while stack:
            state: NodeState = stack.pop()
            item = self.item_of(state)
            if item is not None and item.visit == self._visit:
                continue
            if state.children is not None:
                limit -= len(state.children.states)
                if is_limited and limit < 0:
                    return None
                stack.extend(reversed(state.children.states))
            if item is not None:
                item.visit = self._visit
                found.append(item)
                if item.stand_ins is not None:
                    stack.extend(reversed(item.stand_ins))
        return found


def _decomposed(node: Any) -> tuple[float, ...]:
    """For Controls, and other items that work out their own transform."""
    own = node.get_transform()
    x, y, origin = as_vector(own[0]), as_vector(own[1]), as_vector(own[2])
    if (origin.x % 1 or origin.y % 1) and not x.y and getattr(node, "_fw_snaps_to_pixels", False):
        origin = origin.with_x(floor(origin.x + 0.5)).with_y(floor(origin.y + 0.5))
    down = copysign(sqrt(y.x * y.x + y.y * y.y), x.x * y.y - x.y * y.x)
    return origin.x, origin.y, atan2(x.y, x.x), sqrt(x.x * x.x + x.y * x.y), down
