"""Where the focus goes next: in tree order for Tab, and by place for the four directions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from framework.core import is_instance_valid
from framework.scene import Node
from framework.ui.box import BoxContainer, GridContainer
from framework.ui.control import Control
from framework.ui.enums import FocusMode, Side
from framework.ui.layout import Edges
from framework.ui.picking import transformed

if TYPE_CHECKING:
    from framework.ui.gui import Gui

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
        return next((each for each in _walk(scope, step) if self._is_stop(each, player)), None)

    def in_tab_order(self, origin: Control, step: int) -> Control | None:
        player, scope = origin.input.player, self._scope(origin)
        if chosen := self._chosen(origin, "focus_next" if step > 0 else "focus_previous"):
            return chosen
        onward = (each for each in _onward(origin, scope, step) if self._is_stop(each, player))
        return next(onward, None) or self.first_in(scope, player, step)

    def towards(self, origin: Control, side: Side) -> Control | None:
        """Looks in ever wider circles of the tree, so that a long list is walked row by row, and cheaply."""
        if chosen := self._chosen(origin, f"focus_neighbor_{side.name.lower()}"):
            return chosen
        scope, nearest = self._scope(origin), self._nearest_finder(origin, side)
        step = 1 if side >= Side.RIGHT else -1
        passed: list[Iterable[Node]] = []  # what lies beside the way that we have come
        branch: Node = origin
        while branch is not scope and (parent := branch._parent) is not None:
            others = chain(_siblings(branch, -1), _siblings(branch, 1))
            if isinstance(parent, BoxContainer):
                ahead = _siblings(branch, step) if parent.vertical == (side % 2 == 1) else ()
                found = next(filter(None, (nearest([each]) for each in ahead)), None)
            elif isinstance(parent, GridContainer):
                found = next(filter(None, (nearest([each]) for each in _cells_in_line(parent, branch, side))), None)
                passed.append(others)
            elif isinstance(parent, Control):
                found = nearest(others)
            else:
                found = None
                passed.append(others)
            if found is not None:
                return found
            branch = parent
        return nearest(chain(*passed))

    def _nearest_finder(self, origin: Control, side: Side) -> Callable[[Iterable[Node]], Control | None]:
        start, player = _on_screen(origin), origin.input.player

        def nearest(branches: Iterable[Node]) -> Control | None:
            stops = (each for branch in branches for each in _walk(branch, 1) if self._is_stop(each, player))
            scored = ((cost, each) for each in stops if (cost := _cost(start, _on_screen(each), side)) is not None)
            return min(scored, key=lambda entry: entry[0], default=(None, None))[1]

        return nearest

    def _chosen(self, origin: Control, link: str) -> Control | None:
        """Follows the game's own links, past any Control that cannot take focus now."""
        seen, control = set(), origin
        while (target := getattr(control, link)) and control not in seen:
            seen.add(control)
            control = control.get_node(target, Control) if isinstance(target, str) else target
            if not is_instance_valid(control):
                return None
            if control._can_take_focus() and self._gui.focus.is_live(control):
                return control
        return None

    def _scope(self, origin: Control) -> Node:
        return self._gui.popups.top_over(origin) or origin.get_viewport()

    def _is_stop(self, control: Control, player: int) -> bool:
        is_wanted = control.focus_mode is FocusMode.ALL and control.input.player == player
        return is_wanted and control._can_take_focus() and control.can_process()


def _walk(top: Node, step: int) -> Iterator[Control]:
    """The Controls from `top` down, in tree order or its reverse, leaving out hidden ones and inner viewports."""
    found, stack = [], [top]
    while stack:
        node = stack.pop()
        if isinstance(node, Control):
            if not node._visible:
                continue
            found.append(node)
        if node._children:
            stack += [each for each in reversed(node._children.nodes) if each._as_viewport() is None]
    return iter(found[::step])


def _siblings(node: Node, step: int) -> Iterator[Node]:
    parent = node._require_parent()
    indexes = range(node.get_index() + step, parent.get_child_count() if step > 0 else -1, step)
    return (each for each in map(parent.get_child, indexes) if each._as_viewport() is None)


def _cells_in_line(grid: GridContainer, cell: Node, side: Side) -> list[Control]:
    cells, columns = grid.get_arranged_children(), grid.columns
    if not isinstance(cell, Control) or cell not in cells:
        return []
    row, column = divmod(cells.index(cell), columns)
    line, place = (cells[column::columns], row) if side % 2 else (cells[row * columns : (row + 1) * columns], column)
    return line[place + 1 :] if side >= Side.RIGHT else line[:place][::-1]


def _onward(origin: Control, scope: Node, step: int) -> Iterator[Control]:
    """The Controls after `origin` in tree order, or before it, as far as the end of the scope."""
    if step > 0:
        yield from (each for each in _walk(origin, 1) if each is not origin)
    branch: Node = origin
    while branch is not scope and (parent := branch._parent) is not None:
        for sibling in _siblings(branch, step):
            yield from _walk(sibling, step)
        if step < 0 and isinstance(parent, Control):
            yield parent
        branch = parent


def _on_screen(control: Control) -> Edges:
    in_canvas = transformed(control.get_global_transform(), (0.0, 0.0, control._rect_w, control._rect_h))
    return transformed(control.get_canvas_transform(), in_canvas)


def _cost(start: Edges, end: Edges, side: Side) -> tuple[float, float] | None:
    """None unless `end` lies that way. Of two that are as near, the one whose edge lines up wins."""
    sign, back, across = 1 if side >= 2 else -1, side ^ 2, 1 - side % 2
    gap = sign * (end[back] - start[side])
    overlap_allowed = min(sign * (start[side] - start[back]), sign * (end[side] - end[back])) / 2
    if gap < -overlap_allowed:
        return None
    aside = max(0.0, end[across] - start[across + 2] + 1, start[across] - end[across + 2] + 1)
    return max(gap, 0.0) + _SIDEWAYS_COST * aside, abs(end[across] - start[across])
