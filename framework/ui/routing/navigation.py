"""Where the focus goes next: in tree order for Tab, and by place for the four directions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from framework.core import is_instance_valid
from framework.scene import Node
from framework.ui.enums import FocusMode, Side
from framework.ui.layout.layout import Edges
from framework.ui.layout.table import Table
from framework.ui.routing.picking import is_control, transformed

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui

SIDES = {"ui_left": Side.LEFT, "ui_up": Side.TOP, "ui_right": Side.RIGHT, "ui_down": Side.BOTTOM}
TAB_STEPS = {"ui_focus_prev": -1, "ui_focus_next": 1}
_SIDEWAYS_COST = 3.0  # how much worse it is to be off to one side than to be farther ahead


class Navigator:
    """The focus stays in its viewport, in an open popup, and among the Controls of the same `player`."""

    def __init__(self, gui: Gui) -> None:
        self._gui = gui

    def after(self, origin: Control, action: str) -> Control | None:
        return self.towards(origin, SIDES[action]) if action in SIDES else self.in_tab_order(origin, TAB_STEPS[action])

    def first_in(self, scope: Node, player: int, step: int = 1) -> Control | None:
        tops = [scope] if is_control(scope) else scope.get_children()
        return next((each for each in _walk(tops, step) if self._is_stop(each, player)), None)

    def in_tab_order(self, origin: Control, step: int) -> Control | None:
        player, scope = origin.input.player, self._scope(origin)
        if (chosen := self._chosen(origin, "focus_next" if step > 0 else "focus_previous")) is not None:
            return chosen
        found = next((each for each in _onward(origin, scope, step) if self._is_stop(each, player)), None)
        return self.first_in(scope, player, step) if found is None else found

    def towards(self, origin: Control, side: Side) -> Control | None:
        """Looks in ever wider circles of the tree, so that a long list is walked row by row, and cheaply."""
        if (chosen := self._chosen(origin, f"focus_neighbor_{side.name.lower()}")) is not None:
            return chosen
        self._gui.layout.flush()
        scope, nearest = self._scope(origin), partial(self._nearest, origin, side)
        passed: list[Node] = []  # on our way up; their siblings are the last resort
        branch: Node = origin
        if origin._fw_layout.focus_edges and (found := nearest(Node.get_children(origin))) is not None:
            return found
        while branch is not scope and (parent := branch.get_parent()) is not None:
            table = parent._fw_layout.table if is_control(parent) else None
            if table is not None:
                ahead = (nearest([each]) for each in _in_line(table, branch, side))
                found = next((each for each in ahead if each is not None), None)
            elif is_control(parent) and parent._fw_layout.focus_edges:
                found = nearest([parent])
            else:
                found = nearest(_all_siblings(branch)) if is_control(parent) else None
            if not is_control(parent) or (table is not None and not table.is_box):
                passed.append(branch)
            if found is not None:
                return found
            branch = parent
        return nearest([sibling for each in passed for sibling in _all_siblings(each)])

    def _nearest(self, origin: Control, side: Side, branches: Sequence[Node]) -> Control | None:
        """Geometry rules out nearly all, so the slower questions come last."""
        start, player = _on_screen(origin), origin.input.player
        sign, back = 1.0 if side >= Side.RIGHT else -1.0, side ^ 2
        front, best, lowest = start[side], None, (inf, inf)
        least_gap, greatest_gap = -abs(front - start[back]) / 2, inf
        for control, end in _with_edges(_walk(branches)):
            if least_gap <= sign * (end[back] - front) <= greatest_gap:
                cost = _cost(start, end, side)
                if cost < lowest and control is not origin and self._is_stop(control, player):
                    best, lowest, greatest_gap = control, cost, cost[0]
        return best

    def _chosen(self, origin: Control, link: str) -> Control | None:
        """Follows the game's own links, past any Control that cannot take focus now."""
        seen: set[object] = set()
        control: Any = origin
        while (target := getattr(control, link)) is not None and control not in seen:
            seen.add(control)
            control = (control.get_node(target) if target else None) if isinstance(target, str) else target
            if not is_instance_valid(control):
                return None
            if not is_control(control):
                raise TypeError(f"{link} must lead to a Control, and {control!r} is not one")
            if control._fw_can_take_focus() and self._gui.focus.is_live(control):
                return control
        return None

    def _scope(self, origin: Control) -> Node:
        return origin.get_viewport() if (popup := self._gui.popups.top_over(origin)) is None else popup

    def _is_stop(self, control: Control, player: int) -> bool:
        is_wanted = control.focus_mode is FocusMode.ALL and control.input.player == player
        return is_wanted and control._fw_can_take_focus() and control.can_process()


def _walk(tops: Sequence[Node], step: int = 1) -> list[Control]:
    """The Controls from these nodes down, in tree order or its reverse, leaving out hidden ones and inner viewports."""
    found: list[Any] = []
    stack = [iter(tops)]
    while stack:
        for node in stack[-1]:
            if (layout := getattr(node, "_fw_layout", None)) is not None:
                if not layout.is_shown:
                    continue
                found.append(node)
            if node._fw.children is not None and node._fw_as_viewport() is None:
                stack.append(iter(Node.get_children(node)))
                break
        else:
            stack.pop()
    return found[::step]


def _siblings(node: Node, step: int) -> Iterator[Node]:
    parent = node._fw_require_parent()
    indexes = range(node.get_index() + step, Node.get_child_count(parent) if step > 0 else -1, step)
    return map(partial(Node.get_child, parent), indexes)


def _all_siblings(node: Node) -> list[Node]:
    children = Node.get_children(node._fw_require_parent())
    del children[node.get_index()]
    return children


def _in_line(table: Table, node: Node, side: Side) -> Iterable[Node]:
    """Its siblings that lie that way in a box or a grid, from the nearest."""
    step = 1 if side >= Side.RIGHT else -1
    if table.right_edge is not None and side % 2 == 0:
        step = -step
    if table.is_box:
        return _siblings(node, step) if (table.column_count == 1) == (side % 2 == 1) else ()
    if not is_control(node) or node._fw_layout.cell_of is not table:
        return ()
    row, column = divmod(table.index_of(node._fw_layout), table.column_count)
    line, place = (table.column(column), row) if side % 2 else (table.row(row), column)
    return (table.children[each].state.node for each in (line[place + 1 :] if step > 0 else line[:place][::-1]))


def _onward(origin: Control, scope: Node, step: int) -> Iterator[Control]:
    """The Controls after `origin` in tree order, or before it, as far as the end of the scope."""
    if step > 0:
        yield from _walk(Node.get_children(origin))
    branch: Node = origin
    while branch is not scope and (parent := branch.get_parent()) is not None:
        for sibling in _siblings(branch, step):
            yield from _walk([sibling], step)
        if step < 0 and is_control(parent):
            yield parent
        branch = parent


def _on_screen(control: Control) -> Edges:
    width, height = control.size
    in_canvas = transformed(control.get_global_transform(), control._fw_layout.focus_edges or (0.0, 0.0, width, height))
    return transformed(control.get_canvas_transform(), in_canvas)


def _with_edges(controls: list[Control]) -> Iterator[tuple[Control, Edges]]:
    """Each with `_on_screen` of it. Siblings that are only moved and scaled with their parent share the work."""
    parent, x, y, x_scale, y_scale = None, 0.0, 0.0, 0.0, 0.0
    for control in controls:
        layout, state = control._fw_layout, control._fw
        is_plain = layout.is_upright and not (state.is_top_level or layout.focus_edges)
        if is_plain and state.parent is parent:
            yield control, layout.edges_at(x, y, x_scale, y_scale)
            continue
        across, down, corner = control.get_global_transform_with_canvas()
        if is_plain and across.x > 0 < down.y and not (across.y or down.x):
            layout.locate()
            parent, x_scale, y_scale = state.parent, across.x, down.y
            x, y = corner.x - layout.x * x_scale, corner.y - layout.y * y_scale
        yield control, _on_screen(control)


def _cost(start: Edges, end: Edges, side: int) -> tuple[float, float]:
    """Infinite unless `end` lies that way. Of two that are as near, the one whose edge lines up wins."""
    sign, back, across = 1 if side >= 2 else -1, side ^ 2, 1 - side % 2
    gap = sign * (end[back] - start[side])
    overlap_allowed = min(sign * (start[side] - start[back]), sign * (end[side] - end[back])) / 2
    if gap < -overlap_allowed:
        return inf, inf
    aside = max(0.0, end[across] - start[across + 2] + 1, start[across] - end[across + 2] + 1)
    return max(gap, 0.0) + _SIDEWAYS_COST * aside, abs(end[across] - start[across])
