"""What the renderer keeps for one canvas item, layer or viewport: what it inherits, and where it sorts."""

# kernel
from __future__ import annotations

from array import array
from typing import Any, final

from framework.canvas.placement import Placement
from framework.core.native import native
from framework.scene.state import NodeState

ADDS = 4
"""In a quad's flags, above its texture filter."""
CLIPS_BELOW, CLIPS_ITSELF = 1, 2
STYLE_COLUMNS = (
    *("parent", "canvas", "z", "sorter", "key", "is_sorted_by_y"),
    *("flags", "batch_key", "is_visible", "can_glide", "clipping", "sort_origin"),
)
Y_STEPS = 64
"""To a pixel, in the heights that items are sorted by."""

_ADD, _NEVER_GLIDES = 1, 2  # `BlendMode.ADD` and `PhysicsInterpolationMode.OFF`, as plain numbers


@final
@native
class Changes:
    """What has happened to a tree's items since its last picture."""

    def __init__(self, render_tree: Any) -> None:
        self.render_tree = render_tree
        self.keys: Any = None
        """The table's column, which orders the items of one sorter. Below zero, an item is behind its sorter."""
        self.movers: list[Placement] = []
        self.mover_slots = array("q")
        self.turned: dict[RenderItem, None] = {}
        self.skews: dict[int, float] = {}
        """By slot, for those of the turned that have ever had one."""
        self.restyled: dict[RenderItem, None] = {}
        self.retinted: dict[RenderItem, None] = {}
        self.redrawn: dict[RenderItem, None] = {}
        self.teleported: dict[RenderItem, None] = {}


@final
@native
class RenderItem:
    """A canvas item's `_fw.render_item`, which the node tells of its changes. Layers and viewports are canvases."""

    state: NodeState | None = None
    """None once its node has left the tree."""
    place: Placement | None = None
    changes: Changes
    slot: Any
    """Its row in the table. It stays a Python int, since it is put in lists all the time."""
    stand_ins: list[Placement] | None = None
    """Children that only the renderer knows."""

    canvas: RenderItem | None = None
    z: int = 0
    sorter: RenderItem | None = None
    """What it is drawn about: its parent, the node that began the sorting by y that it is in, or its canvas."""
    level: int = 0

    filter: int = 0
    blend: int = 0
    glide_mode: int = 0
    repeater: int = 0
    visit: int = 0
    mover_index: int = 0

    is_mover: bool = False
    is_node2d: bool = False
    is_visible: bool = False
    is_stale: bool = False
    is_sorted_by_y: bool = False
    sorts_by_y: bool = False
    clips: bool = False

    def moved(self) -> None:
        """A node reports only its first move. From then until it rests it is polled, which is cheaper for both."""
        if not self.is_node2d:
            self.turned()
        elif not self.is_mover and self.place is not None:
            self.is_mover, self.mover_index = True, len(self.changes.movers)
            self.changes.movers.append(self.place)
            self.changes.mover_slots.append(self.slot)

    def rest(self) -> None:
        """Stops polling it."""
        if self.is_mover and self.place is not None:
            changes, index = self.changes, self.mover_index
            last: Placement = changes.movers[-1]
            changes.movers[index], changes.mover_slots[index] = last, changes.mover_slots[-1]
            last.render_item.mover_index = index
            del changes.movers[-1], changes.mover_slots[-1]
            self.is_mover, self.place.is_watched = False, True

    def turned(self) -> None:
        self.changes.turned[self] = None

    def restyled(self) -> None:
        self.changes.restyled[self] = None

    def retinted(self) -> None:
        self.changes.retinted[self] = None

    def redrawn(self) -> None:
        self.changes.redrawn[self] = None

    def teleported(self) -> None:
        self.changes.teleported[self] = None

    def shown_transform(self) -> Any:
        return self.changes.render_tree.get_shown_transform(self)

    def inherit(self, source: RenderItem, row: list[int]) -> None:
        """Works out its style from its node's and that of the nearest item above, and adds its `STYLE_COLUMNS`."""
        place = self.place
        assert place is not None
        node: Any = place.node
        canvas: RenderItem = source if source.canvas is None else source.canvas
        is_nested: bool = source is not canvas and source.state is place.parent
        is_heir: bool = is_nested and not place.is_top_level
        self.canvas, self.sorts_by_y, self.clips = canvas, node.y_sort_enabled, node.clip_contents
        self.is_visible = (source.is_visible if is_nested else canvas.is_visible) and node.visible
        self.filter = node.texture_filter or source.filter
        self.glide_mode = node.physics_interpolation_mode or source.glide_mode
        self.blend = (source.blend if is_nested else 0) if node.use_parent_material else node.blend_mode
        self.repeater = self.slot if node._fw_is_repeater else source.repeater if is_heir else 0
        self.z = node.z_index + (source.z if is_heir and node.z_as_relative else 0)
        self.is_sorted_by_y = is_heir and source.sorts_by_y
        sorter: RenderItem | None = source if is_heir else canvas
        if self.is_sorted_by_y and source.is_sorted_by_y:
            sorter = source.sorter
        assert sorter is not None
        self.sorter, self.level = sorter, sorter.level + 1
        adds: bool = self.blend == _ADD  # the shader can add and mix in one batch
        key = -1 if is_heir and node.show_behind_parent else int(place.is_top_level)
        batch_key = canvas.slot << 32 | self.repeater << 2 | (0 if adds else self.blend)
        can_glide: bool = self.is_node2d and self.glide_mode != _NEVER_GLIDES
        clipping = (CLIPS_ITSELF if node._fw_clips_itself else CLIPS_BELOW) if self.clips else 0
        row += source.slot if is_heir else 0, canvas.slot, self.z, sorter.slot, key, self.is_sorted_by_y
        row += self.filter + (ADDS if adds else 0), batch_key, self.is_visible, can_glide, clipping
        row.append(round(node._fw_sort_origin * Y_STEPS) if self.is_sorted_by_y else 0)

    def __hash__(self) -> int:
        """Compiled, a class that has `__lt__` inherits none."""
        return self.slot  # type: ignore[no-any-return]

    def __lt__(self, other: RenderItem) -> bool:
        """Whether it is drawn first. The items of one canvas are together."""
        if self.canvas is not None and other.canvas is not None and self.canvas is not other.canvas:
            return bool(self.canvas.slot < other.canvas.slot)
        if self.z != other.z:
            return self.z < other.z
        keys = self.changes.keys
        mine: RenderItem = self
        theirs: RenderItem = other
        while mine.sorter is not theirs.sorter and mine.sorter is not None and theirs.sorter is not None:
            if mine.sorter is theirs:
                return bool(keys[mine.slot] < 0)
            if theirs.sorter is mine:
                return bool(keys[theirs.slot] >= 0)
            if mine.level > theirs.level:
                mine = mine.sorter
            else:
                theirs = theirs.sorter
        if keys[mine.slot] != keys[theirs.slot] or mine.state is None or theirs.state is None:
            return bool(keys[mine.slot] < keys[theirs.slot])
        return mine.state.precedes(theirs.state)
