"""A tree's 2D nodes as arrays that are ready to upload. It knows no OpenGL, so renderers can share it."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from framework.canvas import CanvasItem, CanvasLayer, CanvasModulate, Node2D
from framework.canvas.redraws import Redraws
from framework.core import Transform2D, Vector2
from framework.render.two_d.batches import Queue
from framework.render.two_d.forest import Array
from framework.render.two_d.glyphs import Glyphs
from framework.render.two_d.grafts import Grafts
from framework.render.two_d.images import Images
from framework.render.two_d.inheritance import Looks, Structure, global_edges
from framework.render.two_d.pool import Pool
from framework.render.two_d.poses import Poses
from framework.render.two_d.table import FAR, Table
from framework.scene import Node, SceneTree, Viewport
from framework.scene.interpolation import lag_weight

_MIRRORED = (CanvasItem, CanvasLayer, Viewport)
_CLIP_MARGIN = 2  # for smooth edges, which spill a little
_SCALE_STEPS = 32  # to a doubling: text is rasterised again when its scale on screen reaches another step


class TreeMirror:
    """`sync` brings it up to date. An array that has changed is always a new array."""

    bases: Array
    origins: Array
    tints: Array
    clips: Array
    queue: Queue
    _order: Array

    def __init__(self, tree: SceneTree) -> None:
        self.moved: set[Any] = set()
        self.turned: set[Any] = set()
        self.tinted: set[Any] = set()
        self.restyled: set[Any] = set()
        self.redrawn: set[Any] = set()
        self.teleported: set[Any] = set()
        self.images = Images()
        self.views: dict[Viewport, list[tuple[int, Transform2D]]] = {}
        """For each viewport, its canvases from back to front: their slots, and their transforms."""
        self._tree, self._glyphs = tree, Glyphs(self.images)
        self._reordered: set[Node] = set()
        self._arrived: dict[Node, None] = {}
        self._followers: dict[CanvasItem, None] = {}
        self._modulators: dict[CanvasModulate, None] = {}
        self._start()
        tree.node_added.connect(self.add)
        tree.node_removed.connect(self.remove)
        tree.node_moved.connect(self._note_reordered)
        tree.physics_frame.connect(self._begin_tick)
        tree.process_frame.connect(self._end_ticks)

    def add(self, node: Node) -> None:
        if isinstance(node, _MIRRORED):
            self._arrived[node] = None

    def remove(self, node: Node) -> None:
        self._arrived.pop(node, None)
        if node in self.table.slots:
            self._grafts.remove(self.table.slots[node])
            self.table.remove(node)
            self._poses.remove(node)
            for changes in (self.moved, self.turned, self.tinted, self.restyled, self.redrawn, self.teleported):
                changes.discard(node)
            self._reordered.discard(node)
            self.views.pop(node, None)  # type: ignore[call-overload]
            self._followers.pop(node, None)  # type: ignore[call-overload]
            self._modulators.pop(node, None)  # type: ignore[call-overload]
            if isinstance(node, CanvasItem | CanvasLayer):
                node._fw_render_mirror = None
            if isinstance(node, CanvasItem):
                node._fw.mirror = None

    def get_shown_transform(self, item: CanvasItem) -> Transform2D:
        transform, weight = Transform2D.IDENTITY, lag_weight(self._tree)
        node: Any = item
        while node is not None:
            own = node.get_transform()
            if isinstance(node, Node2D) and node in self.table.slots and node not in self.teleported:
                shift, (turn, *growth) = self._poses.lag_of(self.table.slots[node])
                position = node.position + Vector2(shift.real, shift.imag) * weight
                own = Transform2D.compose(
                    position, node.rotation + turn * weight, node.scale + Vector2(*growth) * weight
                )
            transform, node = own * transform, node._fw_transform_parent()
        return transform

    @np.errstate(all="ignore")  # a node at infinity is simply not seen
    def sync(self, root_scale: float) -> None:
        """`root_scale` is the number of screen pixels to a unit of the root."""
        self._tree.service(Redraws).flush()
        if len(self.table) > 8 * len(self.table.slots) + 8 * len(self._arrived) + 1024:
            self._start()  # a large scene has gone, and its slots would still cost time
        self._adopt()
        for item in self._followers:
            transform = item.get_global_transform_with_canvas()
            if transform.determinant():
                item._fw_view_changed(transform.affine_inverse() * item.get_viewport_rect())
        self._adopt()
        is_grafted = self._graft()
        is_restyled = self._read_styles() or is_grafted
        self._read_tints(is_restyled)
        has_moved = self._read_poses(is_restyled)
        self._read_views(root_scale)
        is_redrawn = self._read_drawings(is_restyled)
        is_clipping = len(self._looks.clippers) > 0
        if is_reclipped := is_restyled or (is_clipping and (has_moved or is_redrawn)):
            self.clips = self._looks.clips(self.origins, self.bases)
        if is_reordered := (is_restyled and not is_grafted) or (has_moved and self._looks.sorts_by_y):
            self._order = self._looks.draw_order(self.origins, self.bases)
        if is_reordered or is_redrawn or is_reclipped:
            order = self._without_clipped_away(self._order) if is_clipping else self._order
            self.queue = Queue(order, self.table, self.pool, self.images, self._structure, self._looks)

    def _start(self) -> None:
        nodes = [*self._tree.root.walk(), *self._arrived]
        if hasattr(self, "table"):
            nodes += self.table.slots
            for node in list(self.table.slots):
                self.remove(node)
        self.table: Table = Table()
        self.pool = Pool(self.table, self.images, self._glyphs)
        self._poses: Poses = Poses(self.table, self.moved, self.turned, self.teleported)
        self._structure = Structure(self.table, None)
        self._looks = Looks(self.table, self._structure, None)
        self._grafts: Grafts = Grafts(self.table)
        self._is_rearranged = True
        self._canvas_scales: list[float] = []
        self._is_rescaled = True
        for node in nodes:
            self.add(node)

    def _note_reordered(self, node: Node) -> None:
        if node in self.table.slots:
            self._reordered.add(node)

    def _begin_tick(self) -> None:
        self._poses.begin_tick(lag_weight(self._tree) > 0)

    def _end_ticks(self) -> None:
        self._poses.end_ticks()

    def _adopt(self) -> None:
        table = self.table
        table.clear_vacated()
        if not self._arrived:
            return
        newcomers = []
        for node in self._arrived:
            each: Node | None = node
            while each is not None and each not in table.slots:  # plain nodes between items matter to the order
                table.add(each)
                newcomers.append(each)
                each = each.get_parent()
        self._arrived = {}
        self._grafts.add(table.slots_of(newcomers).tolist())
        table.read_places(newcomers)
        items = [node for node in newcomers if isinstance(node, CanvasItem)]
        styled = [node for node in newcomers if isinstance(node, CanvasItem | CanvasLayer)]
        for node in styled:
            node._fw_render_mirror = self
        for item in items:
            item._fw.mirror = self
        table.read_styles(styled)
        table.read_tints(items)
        table.is_stale[table.slots_of(items)] = True
        self._poses.add(items)
        self._followers.update((item, None) for item in items if item._fw_follows_view)
        self._modulators.update((item, None) for item in items if isinstance(item, CanvasModulate))

    def _graft(self) -> bool:
        """Deals with the nodes that have come and gone, if they are few and nothing else calls for a full pass."""
        if not self._grafts or self.restyled or self._reordered or not self._grafts.can_join(self._looks):
            return False
        self._order = self._grafts.join(self._looks, self._order)
        self._grafts, self._is_rearranged = Grafts(self.table), True
        return True

    def _read_styles(self) -> bool:
        table = self.table
        if not (self._grafts or self._reordered or self.restyled):
            return False
        if self._reordered:
            children = (child for node in self._reordered for child in node.get_children() if child in table.slots)
            table.read_places([*self._reordered, *children])
            self._reordered, self._is_rearranged = set(), True
        if self._is_rearranged or self._grafts:
            self._structure = Structure(table, self._structure)
            self._grafts, self._is_rearranged = Grafts(table), False
        table.read_styles(self.restyled)
        self.redrawn.update(each for each in self.restyled if getattr(each, "clip_contents", False))
        self.restyled.clear()
        self._looks = Looks(table, self._structure, self._looks)
        return True

    def _read_tints(self, is_restyled: bool) -> None:
        table = self.table
        if is_restyled or self.tinted:
            if self.tinted:
                table.read_tints(self.tinted)
                self.tinted.clear()
            self.tints = self._looks.tints({table.slots[each]: each.color for each in self._modulators})

    def _read_poses(self, is_restyled: bool) -> bool:
        poses = self._poses
        poses.pull()
        poses.let_rest()
        poses.set_weight(lag_weight(self._tree), self._looks)
        if has_turned := is_restyled or poses.has_turned:
            self.bases, self._is_rescaled = self._looks.bases(poses.shown_shapes()), True
        if has_moved := has_turned or poses.has_moved:
            self.origins = self._looks.origins(poses.shown_positions(), self.bases)
        poses.has_moved = poses.has_turned = False
        return has_moved

    def _read_views(self, root_scale: float) -> None:
        layers, scales = defaultdict(list), []
        for slot in self._structure.canvases:
            node = self.table.nodes[slot]
            viewport, is_layer = node.get_viewport(), isinstance(node, CanvasLayer)
            transform = node.get_final_transform() if is_layer else node.canvas_transform
            layers[viewport].append((node.layer if is_layer else 0, self._structure.places[slot], slot, transform))
            stretch = root_scale if viewport is self._tree.root else 1.0
            scales.append(max(transform.x.length(), transform.y.length()) * stretch)
        self.views = {viewport: [each[2:] for each in sorted(found)] for viewport, found in layers.items()}
        if scales != self._canvas_scales:
            self._canvas_scales, self._is_rescaled = scales, True

    def _read_drawings(self, is_restyled: bool) -> bool:
        table = self.table
        if is_resized := self.images.refresh():
            table.is_stale[:] = True
        if not (self.redrawn or is_restyled or is_resized or self._is_rescaled):
            return False
        table.is_stale[table.slots_of(self.redrawn)] = True
        self.redrawn.clear()
        if self._is_rescaled and len(texts := np.flatnonzero(table.text_scale > 0)):
            table.is_stale[texts[self._scales_of(texts) != table.text_scale.take(texts)]] = True
        self._is_rescaled = False
        slots = np.flatnonzero(table.is_stale & self._looks.is_visible)
        if len(slots):
            self.pool.redraw(slots, self._scales_of(slots))
            table.read_clips(slots[table.clip_contents[slots]])
        return bool(len(slots))

    def _without_clipped_away(self, order: Array) -> Array:
        places = np.flatnonzero((self.clips[:, 0] > -FAR).take(order) & (self.table.row_count.take(order) > 0))
        slots = order.take(places)
        self.pool.measure(slots)
        edges = global_edges(self.table.bounds, self.origins, self.bases, slots)
        left, top, right, bottom = np.maximum(edges, self.clips.take(slots, axis=0)).T
        return np.delete(order, places[(left + right > _CLIP_MARGIN) | (top + bottom > _CLIP_MARGIN)])

    def _scales_of(self, slots: Array) -> Array:
        canvases = np.searchsorted(self._structure.canvases, self._structure.canvas.take(slots))
        scales = np.maximum(*abs(self.bases.take(slots, axis=0)).T) * np.take(self._canvas_scales, canvases)
        steps = (np.log2(np.fmin(np.fmax(scales, 2**-8), 2**8)) * _SCALE_STEPS).round()
        return np.asarray(np.exp2(steps / _SCALE_STEPS), np.float32)
