"""`AspectRatioContainer`."""

from __future__ import annotations

from framework.core import Property, Vector2
from framework.core.conversions import positive
from framework.core.vector2 import vector
from framework.ui.containers.container import Container
from framework.ui.enums import AlignmentMode, AspectStretchMode


class AspectRatioContainer(Container):
    """Gives its children one shape, whatever its own."""

    ratio = Property(1.0, positive, "queue_sort")
    """Their width over their height."""
    stretch_mode = Property(AspectStretchMode.FIT, AspectStretchMode, "queue_sort")
    """Which of its sides they match."""
    alignment_horizontal = Property(AlignmentMode.CENTER, AlignmentMode, "queue_sort")
    """Where they sit from side to side."""
    alignment_vertical = Property(AlignmentMode.CENTER, AlignmentMode, "queue_sort")
    """Where they sit from top to bottom."""

    def _get_minimum_size(self) -> Vector2:
        return self._fw_largest_child()

    def _sort_children(self) -> None:
        room, shares = self.size, vector(self.alignment_horizontal / 2, self.alignment_vertical / 2)
        heights = room.x / self.ratio, room.y
        height = (*heights, min(heights), max(heights))[self.stretch_mode]
        layout, whole = self._fw_layout, vector(height * self.ratio, height)
        for child in layout.get_arranged():
            size = whole.max(child.get_needed())
            corner = (room - size) * shares
            x = room.x - corner.x - size.x if layout.is_rtl else corner.x
            child.fit(x, corner.y, size.x, size.y, layout.is_rtl)
