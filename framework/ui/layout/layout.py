"""A Control's rectangle, and what has to be worked out again when something that it depends on changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.canvas import CanvasItem, Sprite2D
from framework.core.vector2 import Vector2, vector
from framework.ui.enums import GrowDirection, SizeFlags

if TYPE_CHECKING:
    from framework.ui.layout.queue import LayoutQueue
    from framework.ui.layout.table import Table

Edges = tuple[float, float, float, float]  # left, top, right, bottom

GROWTH_BEFORE = {GrowDirection.BEGIN: 1.0, GrowDirection.END: 0.0, GrowDirection.BOTH: 0.5}
# Plain ints, since arithmetic on flags is slow.
FILL, EXPAND, EXPAND_FILL = SizeFlags.FILL.value, SizeFlags.EXPAND.value, SizeFlags.EXPAND_FILL.value
_SHRINK_CENTER, _SHRINK_END = SizeFlags.SHRINK_CENTER.value, SizeFlags.SHRINK_END.value


class Layout:
    """A Control's `_fw_layout`. The rectangle comes from the parent if that is a container, else from the anchors."""

    takes_presets = False  # from a Godot scene, where that depends on the `layout_mode` saved before them
    is_rtl = False  # kept up to date while it is in a tree
    focus_edges: Edges | None = None  # the part of a container that directions lead to, such as its title

    def __init__(self, control: Any) -> None:
        self.state: Any = control._fw  # which lets go of the Control when that is freed, so there is no cycle
        self.x = self.y = self.width = self.height = 0.0
        self.anchors: Edges = (0.0, 0.0, 0.0, 0.0)
        self.offsets: Edges = (0.0, 0.0, 0.0, 0.0)
        self.needed: Vector2 | None = None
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
        elif self.queue.stale:
            self.queue.settle_down_to(self)

    def locate(self) -> None:
        if self.is_adrift and self.cell_of is not None:
            self.cell_of.locate(self)

    def get_position(self) -> Vector2:
        self.require()
        if self.is_adrift:
            self.locate()
        return vector(self.x, self.y)

    def get_size(self) -> Vector2:
        self.require()
        return vector(self.width, self.height)

    def get_area(self) -> Vector2:
        """The size that its anchors are fractions of."""
        if self.queue is None:
            return Vector2.ZERO
        if self.state.is_top_level or not isinstance(self.state.node.get_parent(), CanvasItem):
            return self.state.node.get_viewport().size  # type: ignore[no-any-return]
        if self.parent is not None:
            return self.parent.get_size()
        above = self.state.node.get_parent()
        return (
            above.get_rect().size if isinstance(above, Sprite2D) and self.state.node._fw_look.is_godot else Vector2.ZERO
        )

    def get_mirror_width(self) -> float | None:
        """The width that its anchors and offsets are mirrored in, if they are."""
        if not self.is_rtl or self.queue is None or self.state.node._fw_is_window:
            return None
        above = self.state.node.get_parent()
        if self.parent is not None or self.state.is_top_level or not isinstance(above, CanvasItem):
            return self.get_area().x
        if not self.state.node._fw_look.is_godot:
            return None  # its position is a place in the world, which is the same in every language
        return above.get_rect().get_center().x * 2 if isinstance(above, Sprite2D) else 0.0

    def get_children(self) -> list[Layout]:
        return [each.node._fw_layout for each in self.state.child_states() if hasattr(each.node, "_fw_layout")]

    def get_arranged(self) -> list[Layout]:
        return [child for child in self.get_children() if child.container is not None and child.is_shown]

    # Changes

    def invalidate(self) -> None:
        """Has it placed again, and all its children too."""
        if self.table is not None:
            self.table.is_outdated = True
        self.mark_stale()

    def mark_stale(self) -> None:
        """Has it placed again, and each container that it is in measured again."""
        self.is_stale = True
        child, container = self, self.container
        while container is not None and child.is_shown:
            container.is_stale, container.needed, child.is_measured = True, None, False
            if container.unsettled is None:
                container.unsettled = {}
            container.unsettled[child] = None
            if child.cell_of is not None:
                child.cell_of.unmeasured[child] = None
            child, container = container, container.container
        if child.queue is not None:
            child.queue.stale[child] = None

    def rearrange(self) -> None:
        """For a container that has gained, lost or moved a child. The others keep their measurements."""
        self.needed = None
        self.mark_stale()

    def rejoin(self) -> None:
        """Takes its place again, after a change of its parent, its size flags or `top_level`."""
        if self.cell_of is not None:
            self.cell_of.remove(self)
        if self.container is not None:
            if self.container.unsettled is not None:
                self.container.unsettled.pop(self, None)
            self.container.rearrange()
        control, above = self.state.node, self.state.parent
        self.across, self.down = int(control.size_flags_horizontal), int(control.size_flags_vertical)
        self.parent = None if above is None else getattr(above.node, "_fw_layout", None)
        is_arranged = self.parent is not None and self.parent.is_container and not self.state.is_top_level
        self.container = self.parent if is_arranged else None
        self.is_shown = control.visible
        self._take_cell()

    def set_shown(self, is_shown: bool) -> None:
        self.is_shown = is_shown
        if self.container is not None and not is_shown:
            self.container.rearrange()
            if self.cell_of is not None:
                self.cell_of.hide(self)
        self._take_cell()
        if self.cell_of is not None:
            self.cell_of.is_rearranged = True

    def leave_queue(self) -> None:
        if self.queue is not None:
            self.queue.stale.pop(self, None)
        if self.table is not None:
            self.table.is_outdated = True  # it is probably being freed, with all its children
        self.queue = None

    def _take_cell(self) -> None:
        if self.container is not None:
            if self.is_shown and self.container.table is not None and self.cell_of is None:
                self.container.table.add(self)
            self.mark_stale()

    # Settling

    def topmost_stale(self) -> Layout | None:
        top, layout = self if self.is_stale else None, self.parent
        while layout is not None:
            if layout.is_stale:
                top = layout
            layout = layout.parent
        return top

    def settle(self) -> None:
        if (queue := self.queue) is None:
            return
        self.is_stale = False
        queue.stale.pop(self, None)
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
            for child in children:
                child.settle()

    def fit(self, x: float, y: float, width: float, height: float, is_rtl: bool) -> None:
        """Puts it in a rectangle, as its size flags ask."""
        needed = self.state.node.get_combined_minimum_size()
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
            for child in () if self.is_container else self.get_children():
                if child.is_rtl or any(child.anchors):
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
        if any(anchors := self.anchors):
            area = self.get_area()
            left, right = left + anchors[0] * area.x, right + anchors[2] * area.x
            top, bottom = top + anchors[1] * area.y, bottom + anchors[3] * area.y
        width, height, needed = right - left, bottom - top, control.get_combined_minimum_size()
        if needed.x > width:
            left, width = left - (needed.x - width) * GROWTH_BEFORE[control.grow_horizontal], needed.x
        if needed.y > height:
            top, height = top - (needed.y - height) * GROWTH_BEFORE[control.grow_vertical], needed.y
        if self.is_rtl and (mirror := self.get_mirror_width()) is not None:
            left = mirror - left - width
        self.move_to(left, top)
        self.resize(width, height)


def slack_before(flags: int, slack: float, is_rtl: bool = False) -> float:
    if slack <= 0:
        return 0.0
    if flags & _SHRINK_END:
        return 0.0 if is_rtl else slack
    return slack // 2 if flags & _SHRINK_CENTER else slack if is_rtl else 0.0
