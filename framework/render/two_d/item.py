"""What the renderer keeps for one canvas item, layer or viewport: what it inherits, and where it sorts."""

# kernel
from __future__ import annotations

from typing import Any, final

from framework.canvas.placement import Placement
from framework.core.native import native
from framework.scene.state import NodeState

ADDS = 4
"""In a quad's flags, above its texture filter."""
CLIPS_BELOW, CLIPS_ITSELF = 1, 2
STYLE_COLUMNS = ("parent", "sorter", "canvas", "flags", "batch_key", "is_visible", "can_glide", "clipping")

_ADD, _NEVER_GLIDES = 1, 2  # `BlendMode.ADD` and `PhysicsInterpolationMode.OFF`, as plain numbers


@final
@native
class Changes:
    """What has happened to a tree's items since its last picture."""

    def __init__(self, render_tree: Any) -> None:
        self.render_tree = render_tree
        self.movers: list[RenderItem] = []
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
    z: float = 0.0
    sorter: RenderItem | None = None
    """What it is drawn about: its parent, the node that began the sorting by y that it is in, or its canvas."""
    key: float = 0.0
    """Orders it among those with the same sorter. Below zero, it is behind that."""
    level: int = 0
    members: list[RenderItem] | None = None
    """Those that it is the sorter of, while all are being put in order."""

    filter: int = 0
    blend: int = 0
    glide_mode: int = 0
    repeater: int = 0
    visit: int = 0

    # Its transform, as last read.
    x: float = 0.0
    y: float = 0.0
    rotation: float = 0.0
    scale: Any = None
    polls_left: int = 0

    is_node2d: bool = False
    is_visible: bool = False
    is_stale: bool = False
    is_sorted_by_y: bool = False
    sorts_by_y: bool = False
    clips: bool = False

    def moved(self) -> None:
        """A node reports only its first move. From then until it rests it is polled, which is cheaper for both."""
        if not self.polls_left:
            self.changes.movers.append(self)
            self.polls_left = 1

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
        self.z = node.z_index + (source.z if is_heir and node.z_as_relative else 0.0)
        self.is_sorted_by_y = is_heir and source.sorts_by_y
        sorter: RenderItem | None = source if is_heir else canvas
        if not self.is_sorted_by_y:
            self.key = -1.0 if is_heir and node.show_behind_parent else 1.0 if place.is_top_level else 0.0
        elif source.is_sorted_by_y:
            sorter = source.sorter
        assert sorter is not None
        self.sorter, self.level = sorter, sorter.level + 1
        adds: bool = self.blend == _ADD  # the shader can add and mix in one batch
        row.append(source.slot if is_heir else 0)
        row.append(sorter.slot if self.is_sorted_by_y else 0)
        row.append(canvas.slot)
        row.append(self.filter + (ADDS if adds else 0))
        row.append(canvas.slot << 32 | self.repeater << 2 | (0 if adds else self.blend))
        row.append(int(self.is_visible))
        row.append(int(self.is_node2d and self.glide_mode != _NEVER_GLIDES))
        row.append((CLIPS_ITSELF if node._fw_clips_itself else CLIPS_BELOW) if self.clips else 0)

    def __hash__(self) -> int:
        """Compiled, a class that has `__lt__` inherits none."""
        return self.slot  # type: ignore[no-any-return]

    def __lt__(self, other: RenderItem) -> bool:
        """Whether it is drawn first. The items of one canvas are together."""
        if self.canvas is not None and other.canvas is not None and self.canvas is not other.canvas:
            return bool(self.canvas.slot < other.canvas.slot)
        if self.z != other.z:
            return self.z < other.z
        mine: RenderItem = self
        theirs: RenderItem = other
        while mine.sorter is not theirs.sorter and mine.sorter is not None and theirs.sorter is not None:
            if mine.sorter is theirs:
                return mine.key < 0
            if theirs.sorter is mine:
                return theirs.key >= 0
            if mine.level > theirs.level:
                mine = mine.sorter
            else:
                theirs = theirs.sorter
        if mine.key != theirs.key or mine.state is None or theirs.state is None:
            return mine.key < theirs.key
        return mine.state.precedes(theirs.state)
