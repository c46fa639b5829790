"""How a Control joins and leaves its parent's layout, and its tree's."""

from __future__ import annotations

from framework.ui.layout.layout import Layout


def rejoin(layout: Layout) -> None:
    """Has it take its place again, after a change of its parent, its size flags or `top_level`."""
    if layout.cell_of is not None:
        layout.cell_of.remove(layout)
    if (container := layout.container) is not None:
        if container.unsettled is not None:
            container.unsettled.pop(layout, None)
        container.rearrange()
    control, above = layout.state.node, layout.state.parent
    layout.across, layout.down = int(control.size_flags_horizontal), int(control.size_flags_vertical)
    parent = layout.parent = None if above is None else getattr(above.node, "_fw_layout", None)
    layout.container = parent if parent is not None and parent.is_container and not layout.state.is_top_level else None
    layout.is_shown = control.visible
    _take_cell(layout)


def set_shown(layout: Layout, is_shown: bool) -> None:
    layout.is_shown = is_shown
    if layout.container is not None and not is_shown:
        layout.container.rearrange()
        if layout.cell_of is not None:
            layout.cell_of.hide(layout)
    _take_cell(layout)
    if layout.cell_of is not None:
        layout.cell_of.is_rearranged = True


def leave_queue(layout: Layout) -> None:
    if (queue := layout.queue) is not None:
        queue.stale.pop(layout, None)
        queue.settled.pop(layout, None)
    if layout.table is not None:
        layout.table.is_outdated = True  # it is probably being freed, with all its children
    layout.queue = None


def _take_cell(layout: Layout) -> None:
    if (container := layout.container) is not None:
        if layout.is_shown and container.table is not None and layout.cell_of is None:
            container.table.add(layout)
        layout.mark_stale()
