"""The numbers of every render item, in columns with a row for each slot."""

from __future__ import annotations

from collections import deque
from struct import pack
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FAR = 1e9
NO_SLOTS: Array = np.zeros(0, np.intp)
SHADER_COLUMNS = ("bases", "origins", "tints", "clips")

_WHITE, _UNCLIPPED = (1, 1, 1, 1), (-FAR,) * 4
FEW_WRITES = 8

# Each column's type, and the value that changes nothing. Points are complex numbers, and a shape is a rotation and two
# scales. A rectangle is its centre and half its size.
_CLEARED: dict[str, tuple[Any, Any]] = {
    "parent": (np.intp, 0),
    "sorter": (np.intp, 0),
    "is_sorted_by_y": (np.bool_, False),
    "is_visible": (np.bool_, False),
    "clipping": (np.int8, 0),
    "position_lag": (np.complex64, 0),
    "shape_lag": (np.float32, (0, 0, 0)),
    **dict.fromkeys(("inherited_clips", "clips"), (np.float32, _UNCLIPPED)),
    "row_count": (np.intp, 0),
    **dict.fromkeys(("text_scale", "screen_scale", "skew"), (np.float32, 0)),
}
_COLUMNS: dict[str, tuple[Any, Any]] = {
    **_CLEARED,
    **dict.fromkeys(("canvas", "z", "flags", "first_row", "queued_row", "queued_count", "index"), (np.intp, 0)),
    **dict.fromkeys(("can_glide", "has_bounds", "is_culled"), (np.bool_, False)),
    **dict.fromkeys(("modulate", "self_modulate", "inherited_tints", "tints"), (np.float32, _WHITE)),
    **dict.fromkeys(("clip_rect", "bounds"), (np.float32, (0, 0, 0, 0))),
    **dict.fromkeys(("position", "earlier_position", "origins"), (np.complex64, 0)),
    "shape": (np.float32, (0, 1, 1)),
    "bases": (np.complex64, (1, 1j)),
    **dict.fromkeys(("batch_key", "sort_origin"), (np.int64, 0)),
    "key": (np.float64, 0),
}


def integers(values: list[int]) -> Array:
    """Twice as fast as numpy's own conversion."""
    return np.frombuffer(pack(f"{len(values)}q", *values), np.int64)


def floats(values: list[float]) -> Array:
    return np.frombuffer(pack(f"{len(values)}d", *values)).astype(np.float32)


def ranges(starts: Array, counts: Array) -> Array:
    """The numbers of several ranges, end to end."""
    ends = counts.cumsum()
    return np.asarray((starts - ends + counts).repeat(counts) + np.arange(ends[-1] if len(ends) else 0))


class WriteLog:
    """The latest spans of an array's rows that were written, so that each renderer uploads only what it has missed."""

    def __init__(self) -> None:
        self.count = 0
        self.spans: deque[tuple[int, int]] = deque(maxlen=4 * FEW_WRITES)

    def note_span(self, start: int, end: int) -> None:
        self.spans.append((start, end))
        self.count += 1

    def note_rows(self, rows: Array) -> None:
        if len(rows) > FEW_WRITES:
            self.note_span(int(rows.min()), int(rows.max()) + 1)
        else:
            for row in rows.tolist():
                self.note_span(row, row + 1)


class Table:
    """Slot 0 is always empty."""

    if TYPE_CHECKING:  # the columns

        def __getattr__(self, name: str) -> Array: ...

    def __init__(self) -> None:
        self.has_skews = False
        self.writes = {name: WriteLog() for name in SHADER_COLUMNS}
        for name, (kind, empty) in _COLUMNS.items():
            setattr(self, name, np.array([empty], kind))

    def __len__(self) -> int:
        return len(self.parent)

    def make_room(self, count: int) -> None:
        if count > len(self):
            extra = count + count // 8 + 32 - len(self)
            for name in _COLUMNS:
                column = getattr(self, name)
                setattr(self, name, np.concatenate([column, column[:1].repeat(extra, axis=0)]))

    def clear(self, slots: Array) -> None:
        """Empties the columns that a slot's next item would not fill before they are read."""
        if (self.clips[slots, 0] > -FAR).any():
            self.writes["clips"].note_rows(slots)
        rows = slots.item() if len(slots) == 1 else slots  # a plain index is five times as fast
        for name in _CLEARED:
            column = getattr(self, name)
            column[rows] = column[0]
