"""Finds the Control at a point, at a cost that hardly grows with their number."""

from __future__ import annotations

from math import inf

from framework.canvas import CanvasItem
from framework.core import Rect2, Transform2D, Vector2
from framework.core.vector2 import vector
from framework.scene import Node, Viewport
from framework.ui.control import Control
from framework.ui.enums import MouseFilter
from framework.ui.layout import Edges

_BAND_HEIGHT = 32
_MAX_BANDS = 12
_TALL = None  # the band of whatever would cover more than that

Hit = tuple[int, Control]  # with its z_index


class PickIndex:
    """The child Controls of one node, filed in horizontal bands by how far they and their descendants reach.

    Those that the mouse cannot touch are not filed. A changed child is filed again when next needed.
    """

    def __init__(self, picker: Picker, owner: Node) -> None:
        self.owner = owner
        self.members = 0
        self.reach: Edges = (inf, inf, -inf, -inf)  # it only grows
        self.filed: dict[Control, list[int | None]] = {}
        self.picker = picker
        self._bands: dict[int | None, dict[Control, Edges]] = {}
        self._changed: dict[Control, None] = {}

    def mark(self, control: Control) -> None:
        index: PickIndex | None = self
        self.picker.has_changed = True
        while index is not None and control not in index._changed:
            index._changed[control] = None
            owner = index.owner
            if not isinstance(owner, Control):
                self.picker.live[index] = None
                return
            index, control = owner._filed_in, owner

    def remove(self, control: Control) -> None:
        self._changed.pop(control, None)
        for band in self.filed.pop(control, ()):
            del self._bands[band][control]

    def refresh(self) -> None:
        for control in list(self._changed):
            self.remove(control)
            if control._visible and (edges := _reach_of(control)) is not None:
                self._file(control, edges)

    def collect(self, x: float, y: float, z_index: int, hits: list[Hit]) -> None:
        for band in (int(y // _BAND_HEIGHT), _TALL):
            if band in self._bands:
                for control, (left, top, right, bottom) in self._bands[band].items():
                    if left <= x < right and top <= y < bottom:
                        _collect(control, x, y, z_index + control.z_index, hits)

    def _file(self, control: Control, edges: Edges) -> None:
        self.reach = _merged(self.reach, edges)
        top, bottom = edges[1] // _BAND_HEIGHT, edges[3] // _BAND_HEIGHT
        self.filed[control] = [*range(int(top), int(bottom) + 1)] if bottom - top < _MAX_BANDS else [_TALL]
        for band in self.filed[control]:
            self._bands.setdefault(band, {})[control] = edges


class Picker:
    def __init__(self) -> None:
        self.has_changed = False  # whether something else may now be under a pointer that has not moved
        self.live: dict[PickIndex, None] = {}  # the indexes of other nodes than Controls that may hold something
        self._hosts: dict[Node, PickIndex] = {}

    def note_change(self) -> None:
        self.has_changed = True

    def add(self, control: Control) -> None:
        parent = control._parent
        assert parent is not None
        if isinstance(parent, Control) and not control._top_level:
            index = parent._pick_index = parent._pick_index or PickIndex(self, parent)
        else:
            host = (control.get_canvas_layer_node() or control.get_viewport()) if control._top_level else parent
            index = self._hosts[host] = self._hosts.get(host) or PickIndex(self, host)
        control._filed_in = index
        index.members += 1
        index.mark(control)

    def remove(self, control: Control) -> None:
        index = control._filed_in
        assert index is not None
        index.remove(control)
        index.members -= 1
        control._filed_in = None
        self.has_changed = True
        if not index.members and index.owner in self._hosts:
            del self._hosts[index.owner]
            self.live.pop(index, None)

    def pick(self, viewport: Viewport, point: Vector2, within: Control | None) -> Control | None:
        """The front Control at a point of the viewport that can take input now, and is `within` a popup if any."""
        if not viewport.get_visible_rect().has_point(point):
            return None
        front, front_key = None, None
        for index in list(self.live):
            index.refresh()
            if not index.filed:
                del self.live[index]
            elif index.owner.get_viewport() is viewport:
                for layer, z_index, control in _hits_below(index, point):
                    key = layer, z_index, control.get_tree_order()
                    is_in_front = front_key is None or key > front_key
                    if is_in_front and control.can_process() and (within is None or is_within(control, within)):
                        front, front_key = control, key
        return front


def is_within(control: Node, ancestor: Node) -> bool:
    return control is ancestor or ancestor.is_ancestor_of(control)


def to_local(transform: Transform2D, point: Vector2) -> Vector2:
    """With no inverse, as at a scale of zero, the point is nowhere."""
    x, y, offset = transform.x, transform.y, point - transform.origin
    if not (determinant := x.x * y.y - x.y * y.x):
        return vector(-1e30, -1e30)
    return vector((offset.x * y.y - offset.y * y.x) / determinant, (offset.y * x.x - offset.x * x.y) / determinant)


def _hits_below(index: PickIndex, point: Vector2) -> list[tuple[int, int, Control]]:
    host, any_child, z_index = index.owner, next(iter(index.filed)), 0
    layer = any_child.get_canvas_layer_node()
    if layer is not None and not layer.visible:
        return []
    local = point = to_local(any_child.get_canvas_transform(), point)
    if isinstance(host, CanvasItem):
        local = to_local(host.get_global_transform(), point)
        host.watch_transform(index.picker.note_change)
    while isinstance(host, CanvasItem):
        is_clipped = host.clip_contents and not host._clip_rect().has_point(
            to_local(host.get_global_transform(), point)
        )
        if is_clipped or not host._visible:
            return []
        z_index += host.z_index
        host = host._parent  # type: ignore[assignment]
    hits: list[Hit] = []
    index.collect(local.x, local.y, z_index, hits)
    return [
        (layer.layer if layer else 0, z_index, control)
        for z_index, control in hits
        if control.is_visible_in_tree()  # a top-level Control is filed apart from the parent that can hide it
    ]


def _collect(control: Control, x: float, y: float, z_index: int, hits: list[Hit]) -> None:
    if _is_upright(control):
        x, y = x - control._rect_x, y - control._rect_y
    else:
        x, y = to_local(control.get_transform(), vector(x, y))
    is_inside = 0 <= x < control._rect_w and 0 <= y < control._rect_h
    if is_inside and control.mouse_filter is not MouseFilter.IGNORE and control._has_point(vector(x, y)):
        hits.append((z_index, control))
    below = control._pick_index
    if below is not None and (not control.clip_contents or control._clip_rect().has_point(vector(x, y))):
        below.collect(x, y, z_index, hits)


def _reach_of(control: Control) -> Edges | None:
    """In its parent's coordinates."""
    edges = None if control.mouse_filter is MouseFilter.IGNORE else (0.0, 0.0, control._rect_w, control._rect_h)
    if (below := control._pick_index) is not None:
        below.refresh()
        if below.filed:
            edges = below.reach if edges is None else _merged(edges, below.reach)
    if edges is None:
        return None
    left, top, right, bottom = edges
    if _is_upright(control):
        x, y = control._rect_x, control._rect_y
        return left + x, top + y, right + x, bottom + y
    rect = control.get_transform() * Rect2(left, top, right - left, bottom - top)
    return rect.position.x, rect.position.y, rect.end.x, rect.end.y


def _is_upright(control: Control) -> bool:
    return not control.rotation and control.scale is Vector2.ONE and not control._has_own_transform


def _merged(a: Edges, b: Edges) -> Edges:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
