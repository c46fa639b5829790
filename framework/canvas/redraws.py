"""When `_draw` runs, and what is kept of it."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import TYPE_CHECKING

from framework.canvas.quads import Command
from framework.core import Resource, Signal, Transform2D
from framework.core.errors import first_failure
from framework.core.resource import follow, unfollow

if TYPE_CHECKING:
    from framework.canvas.item import CanvasItem
    from framework.scene import SceneTree


class Drawing(list[Command]):
    """What one call of a `_draw` or `_fw_draw` drew."""

    transform: Transform2D | None = None
    textures: Set[Resource] = frozenset()


def record(item: CanvasItem, paint: Callable[[], object], followed: Set[Resource]) -> Drawing:
    """The item then follows the textures that it drew, and no longer those that its last drawing `followed`."""
    drawing = item._fw_open_drawing = Drawing()
    try:
        paint()
    finally:
        item._fw_open_drawing = None
    if drawing.textures != followed:
        for texture in drawing.textures ^ followed:
            (unfollow if texture in followed else follow)(texture, item, "queue_redraw")
    return drawing


class Redraws:
    """Calls a tree's pending `_draw` methods as each frame ends, with or without a window."""

    def __init__(self, tree: SceneTree) -> None:
        self.pending: dict[CanvasItem, None] = {}
        self.flushing = Signal[()]()
        """For nodes that follow the camera. It is also emitted before a screenshot between frames."""
        tree.frame_pre_draw.connect(self.flush)

    def flush(self) -> None:
        """A `_draw` or a layout that raises keeps no other from its turn."""
        failure: BaseException | None = None
        try:
            self.flushing.emit()
        except Exception as error:
            failure = error
        drawn: set[CanvasItem] = set()  # a `_draw` may add nodes, or ask for others: each runs once
        while self.pending and (due := [item for item in self.pending if item not in drawn]):
            drawn.update(due)
            for item in due:
                self.pending.pop(item, None)
                try:
                    if item._fw.is_inside_tree:
                        item._fw_run_draw()
                except Exception as error:
                    failure = first_failure(failure, error)
        if failure is not None:
            raise failure
