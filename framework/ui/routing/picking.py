"""Finds the Control at a point, at a cost that hardly grows with their number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING, TypeGuard

from framework.canvas import CanvasItem, CanvasLayer
from framework.core import Rect2, Transform2D, Vector2
from framework.core.vector2 import vector
from framework.scene import Node, Viewport
from framework.ui.enums import MouseFilter, RecursiveBehavior
from framework.ui.layout.layout import Edges

if TYPE_CHECKING:
    from framework.ui.control.control import Control

_BAND_HEIGHT = 32
_MAX_BANDS = 12
_TALL = None  # the band of whatever would cover more than that

Hit = tuple[int, "Control"]  # with its z_index


class PickIndex:
    """A Control's children, or a canvas's topmost Controls, in horizontal bands by how far all below them reach.

    Those that the mouse cannot touch are not filed. A changed child is filed again when next needed. One that keeps
    inside its cell of a box or a grid is in no band: the table finds it, so it need not be filed again as it shifts.
    """

    def __init__(self, picker: Picker, owner: Node) -> None:
        self.owner = owner
        self.members = 0
        self.reach: Edges = (inf, inf, -inf, -inf)  # it only grows
        self.has_cells = False
        self.filed: dict[Control, Sequence[int | None]] = {}
        self._picker = picker
        self._bands: dict[int | None, dict[Control, Edges]] = {}
        self._changed: dict[Control, None] = {}

    def mark(self, control: Control) -> None:
        index: PickIndex | None = self
        self._picker.version += 1
        while index is not None and control not in index._changed:
            index._changed[control] = None
            owner = index.owner
            if not is_control(owner):
                return
            index, control = owner._fw_filed_in, owner

    def remove(self, control: Control) -> None:
        self._changed.pop(control, None)
        for band in self.filed.pop(control, ()):
            del self._bands[band][control]

    def refresh(self) -> None:
        for control in list(self._changed):
            self.remove(control)
            if control._fw_layout.is_shown and (edges := _reach_of(control)) is not None:
                self._file(control, edges)

    def collect(self, x: float, y: float, z_index: int, hits: list[Hit]) -> None:
        for band in (int(y // _BAND_HEIGHT), _TALL):
            if band in self._bands:
                for control, (left, top, right, bottom) in self._bands[band].items():
                    if left <= x < right and top <= y < bottom:
                        _collect(control, x, y, z_index + control.z_index, hits)
        table = self.owner._fw_layout.table if self.has_cells and is_control(self.owner) else None
        child = None if table is None else table.child_at(x, y)
        if child is not None and self.filed.get(control := child.state.node) == ():
            _collect(control, x, y, z_index + control.z_index, hits)

    def _file(self, control: Control, edges: Edges) -> None:
        layout = control._fw_layout
        table, is_inside = layout.cell_of, _merged(edges, own := (0.0, 0.0, layout.width, layout.height)) == own
        if table is not None and is_inside and table.finds(layout):
            self.filed[control], self.has_cells = (), True
            return
        if _is_filed_apart(control):
            edges = transformed(control.get_global_transform(), edges)
            control.watch_transform(control._fw_mouse_role_changed)
        else:
            edges = transformed(control.get_transform(), edges)
        self.reach = _merged(self.reach, edges)
        top, bottom = edges[1] // _BAND_HEIGHT, edges[3] // _BAND_HEIGHT
        self.filed[control] = range(int(top), int(bottom) + 1) if bottom - top < _MAX_BANDS else [_TALL]
        for band in self.filed[control]:
            self._bands.setdefault(band, {})[control] = edges


class Picker:
    def __init__(self) -> None:
        self.version = 0  # goes up when something else may be under a pointer that has not moved
        self._canvases: dict[Node, PickIndex] = {}  # by CanvasLayer or viewport

    def add(self, control: Control) -> None:
        parent = control.get_parent()
        if is_control(parent) and not control._fw.is_top_level:
            index = parent._fw_pick_index = parent._fw_pick_index or PickIndex(self, parent)
        else:
            canvas = control.get_viewport() if (layer := control.get_canvas_layer_node()) is None else layer
            index = self._canvases[canvas] = self._canvases.get(canvas) or PickIndex(self, canvas)
        control._fw_filed_in = index
        index.members += 1
        index.mark(control)

    def remove(self, control: Control) -> None:
        index = control._fw_filed_in
        assert index is not None
        index.remove(control)
        index.members -= 1
        control._fw_filed_in = None
        self.version += 1
        if not index.members:
            self._canvases.pop(index.owner, None)

    def pick(self, viewport: Viewport, point: Vector2, within: Control | None) -> Control | None:
        """The front Control at a point of the viewport that can take input now, and is `within` a popup if any."""
        if not viewport.get_visible_rect().has_point(point):
            return None
        front, front_key = None, None
        for canvas, index in self._canvases.items():
            index.refresh()
            if not index.filed or (canvas is not viewport and canvas.get_viewport() is not viewport):
                continue
            layer = canvas if isinstance(canvas, CanvasLayer) else None
            local = to_local(viewport.canvas_transform if layer is None else layer.get_final_transform(), point)
            hits: list[Hit] = []
            index.collect(local.x, local.y, 0, hits)
            for z_index, control in hits:
                key = 0 if layer is None else layer.layer, z_index, control.get_tree_order()
                is_in_front = (front_key is None or key > front_key) and control.is_visible_in_tree()
                if is_in_front and control.can_process() and (within is None or is_within(control, within)):
                    front, front_key = control, key
        return front


def is_control(node: object) -> TypeGuard[Control]:
    return hasattr(node, "_fw_layout")


def is_within(control: Node, ancestor: Node) -> bool:
    return control is ancestor or ancestor.is_ancestor_of(control)


def feels_mouse(control: Control) -> bool:
    return control.mouse_filter is not MouseFilter.IGNORE and not control._fw_is_mouse_off


def out_of_reach(control: Control) -> Control:
    """For what floats above the rest, as a tooltip does."""
    control.mouse_behavior_recursive = control.focus_behavior_recursive = RecursiveBehavior.DISABLED
    return control


def way_up(item: CanvasItem | None, past_stop: bool = False) -> Iterator[Control]:
    """The Controls that a mouse event passes through."""
    while isinstance(item, CanvasItem):
        if is_control(item):
            yield item
            if not (past_stop or item._fw_is_mouse_off) and item.mouse_filter is MouseFilter.STOP:
                return
        item = item._fw_transform_parent()


def to_local(transform: Transform2D, point: Vector2) -> Vector2:
    """With no inverse, as at a scale of zero, the point is nowhere."""
    x, y, offset = transform.x, transform.y, point - transform.origin
    if x == Vector2.RIGHT and y == Vector2.DOWN:
        return offset
    if not (determinant := x.x * y.y - x.y * y.x):
        return vector(-1e30, -1e30)
    return vector((offset.x * y.y - offset.y * y.x) / determinant, (offset.y * x.x - offset.x * x.y) / determinant)


def transformed(transform: Transform2D, edges: Edges) -> Edges:
    """The upright rectangle round a transformed one."""
    x, y, origin = transform
    left, top, right, bottom = edges
    if x.x == y.y == 1 and not x.y and not y.x:
        return left + origin.x, top + origin.y, right + origin.x, bottom + origin.y
    rect = transform * Rect2(left, top, right - left, bottom - top)
    return rect.position.x, rect.position.y, rect.end.x, rect.end.y


def _collect(control: Control, x: float, y: float, z_index: int, hits: list[Hit]) -> None:
    """The point is in the coordinates of the index that the Control is filed in."""
    layout = control._fw_layout
    if _is_filed_apart(control):
        point, above = vector(x, y), control._fw_transform_parent()
        while isinstance(above, CanvasItem):
            local = to_local(above.get_global_transform(), point)
            if above.clip_contents and not above._fw_clip_rect().has_point(local):
                return
            z_index, above = z_index + above.z_index, above._fw_transform_parent()
        x, y = to_local(control.get_global_transform(), point)
    elif layout.is_upright:
        layout.locate()
        x, y = x - layout.x, y - layout.y
    else:
        x, y = to_local(control.get_transform(), vector(x, y))
    is_inside = 0 <= x < layout.width and 0 <= y < layout.height
    if is_inside and feels_mouse(control) and control._has_point(vector(x, y)):
        hits.append((z_index, control))
    below = control._fw_pick_index
    if below is not None and (not control.clip_contents or control._fw_clip_rect().has_point(vector(x, y))):
        below.collect(x, y, z_index, hits)


def _reach_of(control: Control) -> Edges | None:
    """In its own coordinates."""
    own = 0.0, 0.0, control._fw_layout.width, control._fw_layout.height
    is_solid, below = feels_mouse(control), control._fw_pick_index
    if below is not None:
        below.refresh()
        if below.filed:
            return _merged(own, below.reach) if is_solid or below.has_cells else below.reach
    return own if is_solid else None


def _is_filed_apart(control: Control) -> bool:
    """Whether it is in its canvas's index although something lies between them, such as a Node2D."""
    return control._fw_filed_in is not None and control._fw_filed_in.owner is not control.get_parent()


def _merged(a: Edges, b: Edges) -> Edges:
    return (  # `min` and `max` take four times as long
        a[0] if a[0] < b[0] else b[0],
        a[1] if a[1] < b[1] else b[1],
        a[2] if a[2] > b[2] else b[2],
        a[3] if a[3] > b[3] else b[3],
    )
