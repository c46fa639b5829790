"""A tree's 2D nodes as arrays that are ready to upload. It knows no OpenGL, so renderers can share it."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from framework.canvas import CanvasLayer, CanvasModulate, Node2D
from framework.canvas.offsets import DrawOffsets
from framework.canvas.redraws import Redraws
from framework.core import Color, Transform2D, Vector2
from framework.render.two_d.glyphs import Glyphs
from framework.render.two_d.images import Images
from framework.render.two_d.inheritance import Branches, drawing_order, global_edges
from framework.render.two_d.item import STYLE_COLUMNS, RenderItem
from framework.render.two_d.pool import Pool
from framework.render.two_d.poses import Poses
from framework.render.two_d.queue import DrawQueue
from framework.render.two_d.registry import Registry
from framework.render.two_d.table import FAR, NO_SLOTS, Array, Table, floats, integers
from framework.render.two_d.text_scales import TextScales
from framework.scene import SceneTree
from framework.scene.interpolation import lag_weight
from framework.scene.state import NodeState

_CLIP_MARGIN = 2  # for smooth edges, which spill a little
# Finding one item's branch, or its place in the queue, costs about as much as a pass over this many.
_WALK_COST, _QUEUE_COST = 32, 128


class RenderTree:
    """`sync` brings it up to date, with work for the items that have changed and those below them."""

    def __init__(self, tree: SceneTree) -> None:
        self.images = Images()
        self.views: dict[NodeState, list[tuple[int, Transform2D, Color]]] = {}
        """By each viewport's `_fw`, its canvases from back to front: their slots, transforms and tints."""
        self._tree, self._glyphs, self._registry = tree, Glyphs(self.images), Registry(self)
        self.version = 0
        """Rises whenever one of its arrays may have changed."""
        self._is_half_done = False
        self._start()
        tree.node_added.connect(self._registry.add)
        tree.node_removed.connect(self._registry.remove)
        tree.node_moved.connect(self._registry.note_reordered)
        tree.physics_frame.connect(lambda: self._poses.begin_tick(lag_weight(tree) > 0))
        tree.process_frame.connect(lambda: self._poses.end_ticks())

    def node_at(self, slot: int) -> Any:
        return self._registry.items[slot].state.node

    def get_shown_transform(self, item: RenderItem) -> Transform2D:
        transform, weight, node = Transform2D.IDENTITY, lag_weight(self._tree), self.node_at(item.slot)
        while node is not None:
            own, item = node.get_transform(), node._fw.render_item
            if isinstance(node, Node2D) and item is not None and item not in item.changes.teleported:
                shift = self.table.position_lag.item(item.slot)
                turn, *growth = self.table.shape_lag[item.slot].tolist()
                position, scale = node.position + Vector2(shift.real, shift.imag) * weight, Vector2(*growth) * weight
                own = Transform2D.compose(position, node.rotation + turn * weight, node.scale + scale, node.skew)
            transform, node = own * transform, node._fw_transform_parent()
        return transform

    def sync(self, root_scale: float) -> None:
        """`root_scale` is the number of screen pixels to a unit of the root."""
        self._tree.service(Redraws).flush()
        was_clipping, left, restyled = bool(self._clippers), self._read_arrivals(), self._read_styles()
        rescaled = self._read_views(root_scale)
        moved, turned = self._poses.take_changes(lag_weight(self._tree))
        changes = self._registry.changes
        if self.images.refresh():
            self._redraw(np.flatnonzero(self.table.row_count))
        is_repainted = changes.retinted or changes.redrawn or len(self._text_scales.blurred)
        if len(left) or len(restyled) or rescaled or moved or turned or is_repainted:
            self._work_out(left, restyled, moved, turned, rescaled, was_clipping)
            self.version += 1
        self._is_half_done = False

    @np.errstate(all="ignore")  # a node at infinity is simply not seen
    def _work_out(
        self, left: Array, restyled: Array, moved: list[Array], turned: list[Array], rescaled: bool, was_clipping: bool
    ) -> None:
        styled = Branches(self.table, np.concatenate([[0], restyled])) if len(restyled) else None
        if (tinted := self._branches(self._read_tints(), styled)) is not None:
            tinted.inherit_tints()
        if (turning := self._branches(turned, styled)) is not None:
            turning.inherit_bases(self._poses.shown_shapes(turning.rows))
        misplaced: list[Array | None] = [left, restyled]
        if (moving := self._branches(moved, turning)) is not None:
            moving.inherit_origins(self._poses.shown_positions(moving.rows))
            if len(climbers := moving.measure_heights()):
                misplaced.append(self._below(climbers, self._queue_budget()))
        rows = self.pool.rows
        redrawn, resized = self._read_drawings(self._all() if rescaled else turning)
        if self._clippers or was_clipping:
            misplaced.append(self._clip(moving, redrawn))
        self._requeue([*misplaced, resized if self.pool.rows is rows else None])
        self._registry.free_slots += left.tolist()

    def _start(self) -> None:
        registry, nodes = self._registry, [node for node in self._tree.root.walk() if node._fw.is_inside_tree]
        for node in nodes:
            registry.remove(node)
            registry.add(node)
        registry.items, registry.left, registry.free_slots = [None], [], []
        self.table, self.version = Table(), self.version + 1
        self.pool = Pool(self.table, self.images, self._glyphs)
        self.queue = DrawQueue(self.table, registry, self.pool, self.images)
        self._poses = Poses(self.table, registry, self._tree.service(DrawOffsets))
        self._text_scales = TextScales(self.table)
        self._whole: Branches | None = None
        self._tree_order: Array | None = None
        self._followers: set[RenderItem] = set()
        self._modulators: set[RenderItem] = set()
        self._clippers: set[int] = set()
        self._canvas_scales: dict[int, float] = {}

    def _read_arrivals(self) -> Array:
        """Returns the slots of the items that have left."""
        registry = self._registry
        unused = len(registry.free_slots) + len(registry.left)
        if self._is_half_done or unused > 8 * (len(registry.items) - unused + len(registry.arrived)) + 1024:
            self._start()  # the last picture raised an error; or a large scene has gone, and its slots take memory
        self._is_half_done = True
        self._adopt()
        told: set[RenderItem] = set()
        while waiting := self._followers - told:  # a stand-in may follow the view too
            told |= waiting
            for item in waiting:
                self._show_view_to(item)
            self._adopt()
        if not registry.left:
            return NO_SLOTS
        left, registry.left, self._whole, self._tree_order = registry.left, [], None, None
        self._followers.difference_update(left)
        self._modulators.difference_update(left)
        self._clippers.difference_update(slots := [item.slot for item in left])
        self.table.clear(vacated := integers(slots))
        return vacated

    def _show_view_to(self, item: RenderItem) -> None:
        if item.state is not None and not item.state.is_freed:
            node = self.node_at(item.slot)
            if (transform := node.get_global_transform_with_canvas()).determinant():
                node._fw_view_changed(transform.affine_inverse() * node.get_viewport_rect())
            self._registry.set_stand_ins(item, node._fw_stand_ins)

    def _adopt(self) -> None:
        if self._registry.arrived:
            for item, node in self._registry.adopt():
                if node._fw_follows_view:
                    self._followers.add(item)
                elif isinstance(node, CanvasModulate):
                    self._modulators.add(item)
            self.table.make_room(len(self._registry.items))
            self._registry.changes.keys = self.table.key.data

    def _read_styles(self) -> Array:
        registry, table = self._registry, self.table
        for state, canvas in registry.canvases.items():
            if isinstance(state.node, CanvasLayer) and state.node.visible != canvas.is_visible:
                canvas.restyled()
        if not registry.changes.restyled:
            return NO_SLOTS
        listed, rows = registry.restyle()
        slots, self._whole, self._tree_order = integers(listed), None, None
        for name, values in zip(STYLE_COLUMNS, integers(rows).reshape(-1, len(STYLE_COLUMNS)).T, strict=True):
            getattr(table, name)[slots] = values
        table.is_culled[slots] = False
        self._clippers.difference_update(listed)
        self._clippers.update(slots[table.clipping.take(slots) > 0].tolist())
        if len(rigid := slots[~table.can_glide.take(slots)]):
            self._poses.stop_gliding(rigid)
        return slots

    def _read_tints(self) -> list[Array]:
        if not self._registry.changes.retinted:
            return []
        listed, channels = self._registry.take_tints()
        slots, tints = integers(listed), floats(channels).reshape(-1, 8)
        self.table.modulate[slots], self.table.self_modulate[slots] = tints[:, :4], tints[:, 4:]
        return [slots]

    def _read_views(self, root_scale: float) -> bool:
        """Returns whether a canvas has another scale on screen."""
        layers, scales = defaultdict(list), {}
        tints: dict[object, Color] = defaultdict(lambda: Color.WHITE)
        for item in self._modulators:
            if item.is_visible:
                tints[item.canvas] *= self.node_at(item.slot).color
        for canvas in self._registry.canvases.values():
            node = self.node_at(canvas.slot)
            viewport, is_layer = node.get_viewport(), isinstance(node, CanvasLayer)
            transform = node.get_final_transform() if is_layer else node.canvas_transform
            order = node.layer if is_layer else 0, node.get_tree_order()
            layers[viewport._fw].append((order, canvas.slot, transform, tints[canvas]))
            stretch = root_scale if viewport is self._tree.root else 1.0
            scales[canvas.slot] = max(transform.x.length(), transform.y.length()) * stretch
        self.views = {viewport: [each[1:] for each in sorted(found)] for viewport, found in layers.items()}
        earlier, self._canvas_scales = self._canvas_scales, scales
        return any(scale != earlier.get(slot, scale) for slot, scale in scales.items())

    def _read_drawings(self, rescaled: Branches | None) -> tuple[Array, Array]:
        """Returns the slots that were drawn again, and those of them that must be queued again."""
        texts = NO_SLOTS if rescaled is None else rescaled.slots[self.table.text_scale[rescaled.rows] > 0]
        if len(texts) or len(self._text_scales.blurred):
            self._redraw(self._text_scales.take_due(texts, self._canvas_scales))
        listed, nodes = self._registry.take_stale()
        if not listed:
            return NO_SLOTS, NO_SLOTS
        slots = integers(listed)
        return slots, self.pool.redraw(slots, nodes, self._scales_of)

    def _redraw(self, slots: Array) -> None:
        for slot in slots.tolist():
            self._registry.items[slot].redrawn()

    def _scales_of(self, slots: Array) -> Array:
        return self._text_scales.of(slots, self._canvas_scales)

    def _clip(self, moving: Branches | None, redrawn: Array) -> Array:
        """Returns the slots that have just been clipped away altogether, or have come back."""
        table = self.table
        clippers = redrawn[table.clipping.take(redrawn) > 0]
        for slot in clippers.tolist():
            rect = self.node_at(slot)._fw_clip_rect()
            table.clip_rect[slot] = *rect.get_center(), *(rect.size.abs() * 0.5)
        slots = redrawn
        if (branches := self._branches([clippers], moving)) is not None:
            branches.inherit_clips()
            slots = np.concatenate([slots, branches.slots])
        slots = slots[(table.clips.take(slots, axis=0)[:, 0] > -FAR) & (table.row_count.take(slots) > 0)]
        if not len(slots):
            return slots
        self.pool.measure(slots)
        edges, clips = global_edges(table, table.bounds, slots), table.clips.take(slots, axis=0)
        left, top, right, bottom = np.maximum(edges, clips).T
        is_culled = np.maximum(left + right, top + bottom) > _CLIP_MARGIN
        changed, table.is_culled[slots] = slots[is_culled != table.is_culled.take(slots)], is_culled
        return np.asarray(changed)

    def _requeue(self, misplaced: list[Array | None]) -> None:
        """None stands for very many."""
        known = [slots for slots in misplaced if slots is not None]
        count = sum(map(len, known))
        if len(known) < len(misplaced) or count > self._queue_budget():
            if self._tree_order is None:
                root = self._registry.canvases[self._tree.root._fw]
                self._tree_order = integers([0, *(self._registry.slots_below([root.slot], -1) or ())])
            self.queue.rebuild(drawing_order(self.table, self._tree_order))
        elif count:
            self.queue.requeue(integers(list(set(np.concatenate(known).tolist()))))

    def _queue_budget(self) -> int:
        return 16 + (self._tree.get_node_count() + len(self.queue.instances)) // _QUEUE_COST

    def _branches(self, tops: list[Array], known: Branches | None) -> Branches | None:
        """Those below some slots, together with some that are known."""
        if (known is not None and known is self._whole) or not sum(map(len, tops)):
            return known
        slots = np.concatenate(tops)
        if known is not None and not len(slots := known.missing(slots)):
            return known
        budget = 16 + len(self.table) // _WALK_COST
        below = self._below(slots if known is None else np.concatenate([slots, known.slots]), budget)
        return self._all() if below is None else Branches(self.table, np.concatenate([[0], below]))

    def _below(self, slots: Array, budget: int) -> Array | None:
        found = self._registry.slots_below(slots.tolist(), budget - len(slots)) if len(slots) <= budget else None
        return None if found is None else integers(found)

    def _all(self) -> Branches:
        if self._whole is None:
            self._whole = Branches(self.table)
        return self._whole
