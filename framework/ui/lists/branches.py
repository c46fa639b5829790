"""The structure behind a Tree. Each branch keeps the heights of its children, so a row is found by going down."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.ui.lists.cells import Cell
from framework.ui.lists.spans import Spans, tally

if TYPE_CHECKING:
    from framework.ui.lists.outline import Outline

Widths = tuple[float, ...]  # the least that each column needs
_NO_CHILDREN: list[Branch] = []


class Branch:
    """A `TreeItem`'s state. Nothing here recurses, since a tree may be very deep."""

    parent: Branch | None = None
    children = _NO_CHILDREN
    is_collapsed = has_no_arrow = False
    is_visible = True
    min_height = 0
    height = 0.0  # of its own row
    total = 0.0  # with all that shows below it
    widths: Widths = ()  # likewise
    is_stale = False
    _index = 0  # where it last was among its siblings
    _numbered = 0  # how many of its children know their index
    _unsettled: dict[Branch, None] | None = None  # of its children

    def __init__(self, item: Any, outline: Outline | None, column_count: int) -> None:
        self.item, self.outline, self.entries = item, outline, [Cell() for _ in range(column_count)]

    @cached_property
    def heights(self) -> Spans:
        """The `total` of each child."""
        return Spans()

    @cached_property
    def _child_widths(self) -> dict[Widths, int]:
        return {}

    @property
    def is_open(self) -> bool:
        return self.is_visible and not self.is_collapsed

    @property
    def index(self) -> int:
        if (parent := self.parent) is None:
            return 0
        siblings = parent.children
        while self._index >= len(siblings) or siblings[self._index] is not self:
            siblings[parent._numbered]._index = parent._numbered
            parent._numbered += 1
        return self._index

    def ancestors(self) -> Iterator[Branch]:
        branch = self.parent
        while branch is not None:
            yield branch
            branch = branch.parent

    def path(self) -> list[int]:
        """Paths sort as their rows do."""
        return [each.index for each in (self, *self.ancestors())][::-1]

    def walk(self) -> Iterator[Branch]:
        waiting = [self]
        while waiting:
            yield (branch := waiting.pop())
            waiting += reversed(branch.children)

    def sibling(self, step: int) -> Branch | None:
        if self.parent is None or not 0 <= (index := self.index + step) < len(self.parent.children):
            return None
        found = self.parent.children[index]
        found._index = index
        return found

    def following(self, only_open: bool) -> Branch | None:
        if self.children and (self.is_open or not only_open):
            return self.children[0]
        return self.sibling(1) or next(filter(None, (each.sibling(1) for each in self.ancestors())), None)

    def preceding(self, only_open: bool) -> Branch | None:
        return self.parent if (before := self.sibling(-1)) is None else before.last(only_open)

    def last(self, only_open: bool) -> Branch:
        branch = self
        while branch.children and (branch.is_open or not only_open):
            branch = branch.children[-1]
        return branch

    # Changes

    def insert(self, index: int, child: Branch) -> None:
        if self.children is _NO_CHILDREN:
            self.children = []
        self.children.insert(index, child)
        self.heights.insert(index, 0)
        self._numbered = min(self._numbered, index)
        child.parent, child._index, child.is_stale = self, index, False
        child.touch()

    def detach(self) -> None:
        if (parent := self.parent) is not None:
            index = self.index
            self._report(0, ())
            del parent.children[index]
            parent.heights.pop(index)
            parent._numbered, self.parent = min(parent._numbered, index), None
            if parent._unsettled:
                parent._unsettled.pop(self, None)
            parent.touch()

    def touch(self, _column: int = 0) -> None:
        branch = self
        while not branch.is_stale:
            branch.is_stale = True
            if (parent := branch.parent) is None:
                break
            if parent._unsettled is None:
                parent._unsettled = {}
            parent._unsettled[branch] = None
            branch = parent
        if self.outline is not None:
            self.outline.touch()

    def release(self) -> None:
        """Frees it and all below it."""
        for branch in list(self.walk()):
            item, branch.item, branch.outline, branch.parent = branch.item, None, None, None
            branch.children, branch._unsettled = _NO_CHILDREN, None
            del item._fw_branch
            item._fw.release()

    # Rows

    def settle(self, measure: Callable[[Branch], tuple[float, Widths]], indent: float) -> None:
        """Measures what has changed. What is folded away waits until it shows."""
        stale = [self] * self.is_stale
        for branch in stale:
            if branch._unsettled and branch.is_open:
                stale += branch._unsettled
                branch._unsettled = None
        for branch in reversed(stale):
            branch.is_stale = False
            branch.height, widths = total, _ = measure(branch) if branch.is_visible else (0, ())
            if branch.children and branch.is_open and branch._child_widths:
                total += branch.heights.total
                first, *others = map(max, zip(*branch._child_widths, strict=True))
                widths = tuple(map(max, widths, (first + indent * bool(branch.height), *others)))
            branch._report(total, widths)

    def row_at(self, y: float) -> tuple[Branch, float, int] | None:
        """The branch that is that far below this one's top, where its row starts, and how many rows it hangs from."""
        if not 0 <= y < self.total:
            return None
        branch, top, depth = self, 0.0, 0
        while y >= top + branch.height:
            heights, top, depth = branch.heights, top + branch.height, depth + bool(branch.height)
            index = heights.index_at(y - top)
            branch, top = branch.children[index], top + heights.start_of(index)
            branch._index = index
        return branch, top, depth

    def top(self) -> float | None:
        """Where its row starts, if it has one."""
        top, branch = 0.0, self
        while (parent := branch.parent) is not None:
            if not parent.is_open:
                return None
            top, branch = top + parent.height + parent.heights.start_of(branch.index), parent
        return top if self.height else None

    def _report(self, total: float, widths: Widths) -> None:
        if (parent := self.parent) is not None:
            if total != self.total:
                parent.heights.set(self.index, total)
            if widths != self.widths:
                if self.widths:
                    tally(parent._child_widths, self.widths, -1)
                if widths:
                    tally(parent._child_widths, widths, 1)
        self.total, self.widths = total, widths

    def forget_sizes(self) -> None:
        """Here and below."""
        for branch in self.walk():
            branch.total, branch.widths, branch.is_stale = 0, (), True
            if branch.children:
                branch._unsettled = dict.fromkeys(branch.children)
                branch._child_widths.clear()
                branch.heights.replace_from(0, [0] * len(branch.children))
