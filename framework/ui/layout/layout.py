"""A Control's rectangle, and what has to be worked out again when something that it depends on changes."""

# kernel
from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from framework.core.native import get_slot, native
from framework.core.scalars import floored
from framework.core.vector2 import Vector2, vector
from framework.ui.enums import GrowDirection, SizeFlags
from framework.ui.layout.areas import area_of, mirror_width_of

if TYPE_CHECKING:
    from framework.ui.layout.queue import LayoutQueue
    from framework.ui.layout.table import Table

Edges = tuple[float, float, float, float]  # left, top, right, bottom

MAX_PASSES = 8  # wrapped text needs a second; what is still changing after these waits for the next frame
NO_EDGES: Edges = 0.0, 0.0, 0.0, 0.0
GROWTH_BEFORE = {GrowDirection.BEGIN: 1.0, GrowDirection.END: 0.0, GrowDirection.BOTH: 0.5}
# Plain ints, since arithmetic on flags is slow.
FILL, EXPAND, EXPAND_FILL = SizeFlags.FILL.value, SizeFlags.EXPAND.value, SizeFlags.EXPAND_FILL.value
_SHRINK_CENTER, _SHRINK_END = SizeFlags.SHRINK_CENTER.value, SizeFlags.SHRINK_END.value


@final
@native
class Layout:
    """A Control's `_fw_layout`. The rectangle comes from the parent if that is a container, else from the anchors."""

    takes_presets: bool = False  # from a Godot scene, where that depends on the `layout_mode` saved before them
    is_rtl: bool = False  # kept up to date while it is in a tree
    focus_edges: Edges | None = None  # the part of a container that directions lead to, such as its title

    def __init__(self, control: Any) -> None:
        self.state: Any = control._fw  # which lets go of the Control when that is freed, so there is no cycle
        self.x = self.y = self.width = self.height = 0.0
        self.anchors = self.offsets = NO_EDGES
        self.needed: Vector2 | None = None
        self.last_needed: Vector2 = Vector2.ZERO  # as of the last `minimum_size_changed`
        self.across, self.down = int(control.size_flags_horizontal), int(control.size_flags_vertical)
        self.is_container: bool = control._fw_arranges_children
        self.is_upright = True  # whether its transform is its position and no more
        self.is_shown = self.is_stale = True
        self.queue: LayoutQueue | None = None  # while in a tree
        self.parent: Layout | None = None
        self.container: Layout | None = None  # the parent, if that places it
        self.unsettled: dict[Layout, None] | None = None  # of its children
        self.table: Table | None = None  # of its children, if it is a box or a grid

        # For the table that it has a cell in.
        self.cell_of: Table | None = None
        self.index = 0  # where it last was there
        self.needed_width = self.needed_height = self.inset_x = self.inset_y = self.ratio = 0.0
        self.is_measured = False
        self.is_adrift = False  # whether `x` and `y` must wait for `locate`

    def require(self) -> None:
        """Brings the size up to date. `locate` then does so for the position."""
        if self.queue is None:
            self._place_by_anchors()
        elif self.topmost_stale() is not None:
            self.queue.settle_down_to(self)

    def locate(self) -> None:
        if self.is_adrift and self.cell_of is not None:
            self.cell_of.locate(self)

    def get_position(self) -> Vector2:
        self.require()
        self.locate()
        return vector(self.x, self.y)

    def get_size(self) -> Vector2:
        self.require()
        return vector(self.width, self.height)

    def edges_at(self, x: float, y: float, x_scale: float, y_scale: float) -> Edges:
        """Its rectangle, in a parent that has this origin and scale."""
        self.locate()
        left, top = x + self.x * x_scale, y + self.y * y_scale
        return left, top, left + self.width * x_scale, top + self.height * y_scale

    def get_needed(self) -> Vector2:
        if self.needed is not None:
            return self.needed
        return Vector2.ZERO if self.state.is_freed else self.state.node.get_combined_minimum_size()

    def get_children(self) -> list[Layout]:
        return [child for each in self.state.child_states() if (child := get_slot(each.node, "_fw_layout")) is not None]

    def get_arranged(self) -> list[Layout]:
        return [child for child in self.get_children() if child.is_arranged()]

    def is_arranged(self) -> bool:
        return self.container is not None and self.is_shown

    # Changes

    def invalidate(self) -> None:
        """Has it placed again, and all its children too."""
        if self.table is not None:
            self.table.is_outdated = True
        self.mark_stale()

    def mark_stale(self) -> None:
        """Has it placed again, and each container that it is in measured again."""
        self.is_stale = True
        child: Layout = self
        container: Layout | None = self.container
        while container is not None and child.is_shown:
            container.is_stale, container.needed, child.is_measured = True, None, False
            container._unsettle(child)
            if child.cell_of is not None:
                child.cell_of.unmeasured[child] = None
            child, container = container, container.container
        if child.queue is not None:
            child.queue.stale[child] = None

    def rearrange(self) -> None:
        """For a container that has gained, lost or moved a child. The others keep their measurements."""
        self.needed = None
        self.mark_stale()

    # Settling

    def topmost_stale(self) -> Layout | None:
        top: Layout | None = None
        layout: Layout | None = self
        while layout is not None:
            if layout.is_stale:
                top = layout
            layout = layout.parent
        return top

    def settle_from_top(self) -> None:
        for _ in range(MAX_PASSES):
            top: Layout | None = self.topmost_stale()
            if top is None or not top.state.is_inside_tree:
                return
            top.settle()

    def settle(self) -> None:
        if (queue := self.queue) is None:
            return
        self.is_stale = False
        queue.stale.pop(self, None)
        queue.settled[self] = None
        try:
            if self.container is None:
                self._place_by_anchors()
            if self.is_container:
                self.state.emit("pre_sort_children")
                if not self.state.is_freed:
                    self.state.node._sort_children()
                    self.state.emit("sort_children")
        except Exception as error:
            queue.put_off(error)
        if self.unsettled is not None:
            children, self.unsettled = self.unsettled, None
            child: Layout
            for child in children:
                child.settle()

    def announce_needed(self) -> None:
        """Emits `minimum_size_changed`, if it is due. As in Godot, that waits while it is hidden."""
        signals = self.state.signals
        if signals is None or "minimum_size_changed" not in signals:
            self.last_needed = self.last_needed if self.needed is None else self.needed
        elif self.queue is not None and self.state.node.is_visible_in_tree() and self.get_needed() != self.last_needed:
            self.last_needed = self.get_needed()
            self.state.emit("minimum_size_changed")

    def fit(self, x: float, y: float, width: float, height: float, is_rtl: bool) -> None:
        """Puts it in a rectangle, as its size flags ask."""
        needed: Vector2 = self.get_needed()
        if self.state.is_freed:  # by a listener of a sibling, say
            return
        if not self.across & FILL or width < needed.x:
            x, width = x + slack_before(self.across, width - needed.x, is_rtl), needed.x
        if not self.down & FILL or height < needed.y:
            y, height = y + slack_before(self.down, height - needed.y), needed.y
        self.move_to(x, y)
        self.resize(width, height)

    def move_to(self, x: float, y: float) -> None:
        if self.cell_of is not None:
            self.locate()
            self.cell_of.displaced[self] = None
        self.is_adrift = False
        if x != self.x or y != self.y:
            self.x, self.y = x, y
            self.state.node._fw_placement_changed()

    def resize(self, width: float, height: float) -> None:
        if (width == self.width and height == self.height) or self.state.is_freed:
            return
        self.width, self.height, control = width, height, self.state.node
        if self.queue is not None and self.state.children is not None:
            if self.container is not None:
                self.container._unsettle(self)
            child: Layout
            for child in [] if self.is_container else self.get_children():
                if child.is_rtl or child.anchors != NO_EDGES:
                    self._unsettle(child)
        control._fw_size_changed()
        if (queue := self.queue) is not None:
            try:
                self.state.emit("resized")
            except Exception as error:
                queue.put_off(error)

    def _unsettle(self, child: Layout) -> None:
        if self.unsettled is None:
            self.unsettled = {}
        self.unsettled[child] = None

    def _place_by_anchors(self) -> None:
        control, (left, top, right, bottom) = self.state.node, self.offsets
        if (anchors := self.anchors) != NO_EDGES:
            area = area_of(self)
            left, right = left + anchors[0] * area.x, right + anchors[2] * area.x
            top, bottom = top + anchors[1] * area.y, bottom + anchors[3] * area.y
        width, height, needed = right - left, bottom - top, self.get_needed()
        if needed.x > width:
            left, width = left - (needed.x - width) * GROWTH_BEFORE[control.grow_horizontal], needed.x
        if needed.y > height:
            top, height = top - (needed.y - height) * GROWTH_BEFORE[control.grow_vertical], needed.y
        if self.is_rtl and (mirror := mirror_width_of(self)) is not None:
            left = mirror - left - width
        self.move_to(left, top)
        self.resize(width, height)


def slack_before(flags: int, slack: float, is_rtl: bool = False) -> float:
    if slack <= 0:
        return 0.0
    if flags & _SHRINK_END:
        return 0.0 if is_rtl else slack
    return floored(slack / 2) if flags & _SHRINK_CENTER else slack if is_rtl else 0.0
