"""Numbers every image and glyph in use, and packs the small ones into pages so that they can be drawn together."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from framework.core import is_instance_valid
from framework.graphics.texture import Pixels, ViewportPixels
from framework.render.two_d.table import Array

if TYPE_CHECKING:
    from PIL.Image import Image

PAGE_SIDE = 1024
OWN_TEXTURE = -1
X, Y, WIDTH, HEIGHT, PAGE, LEFT, TOP, GLYPH_SIZE = range(8)

_ENTRY_COST = 1024  # in pixels, so that very many tiny images are swept too
_SWEEP_AFTER = 2 * PAGE_SIDE**2


@dataclass
class Entry:
    """An image, or a viewport. `stamp` rises whenever it must be uploaded again."""

    content: Image | ViewportPixels
    stamp: int = 0

    @property
    def size(self) -> tuple[int, int]:
        if not isinstance(self.content, ViewportPixels):
            return self.content.size
        viewport = self.content.viewport()
        if viewport is None or not is_instance_valid(viewport):
            return 1, 1
        return (max(round(viewport.size.x), 1), max(round(viewport.size.y), 1))


class Images:
    """Image 0 is no image. `table` is what the shader knows about each."""

    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}
        self.table: Array = np.zeros((64, 8), np.float32)
        self.stamp = 0
        self._numbers: WeakKeyDictionary[Pixels | ViewportPixels, int] = WeakKeyDictionary()
        self._watched: WeakKeyDictionary[Pixels | ViewportPixels, int] = WeakKeyDictionary()
        self._free = list(range(len(self.table) - 1, 0, -1))
        self._filled: list[int] = []  # how far down each page is used
        self._shelves: dict[int, tuple[int, int, int]] = {}  # by height: where the next image goes
        self._added_cost = self._kept_cost = 0

    @property
    def page_count(self) -> int:
        return len(self._filled)

    @property
    def wants_sweep(self) -> bool:
        return self._added_cost > max(_SWEEP_AFTER, self._kept_cost)

    def number_of(self, source: Pixels | ViewportPixels) -> int:
        number = self._numbers.get(source)
        if number is None:
            # An entry must not keep its source alive, so it gets a stand-in of its own for a viewport.
            content = source.image if isinstance(source, Pixels) else ViewportPixels(source.viewport)
            number = self._numbers[source] = self.add(content)
            if source.is_replaceable:
                self._watched[source] = number
        return number

    def add(self, content: Image | ViewportPixels) -> int:
        if not self._free:
            self._free = list(range(2 * len(self.table) - 1, len(self.table) - 1, -1))
            self.table = np.concatenate([self.table, np.zeros_like(self.table)])
        number = self._free.pop()
        self.entries[number] = Entry(content)
        self._added_cost += self._place(number)
        return number

    def refresh(self) -> bool:
        """Notices replaced pixels. Returns whether a viewport has changed its size."""
        is_resized = False
        for source, number in self._watched.items() if self._watched else ():
            entry = self.entries[number]
            if isinstance(source, Pixels):
                if source.image is not entry.content:
                    self.stamp += 1
                    entry.content, entry.stamp = source.image, self.stamp
            elif entry.size != tuple(self.table[number, WIDTH : HEIGHT + 1]):
                self._place(number)
                is_resized = True
        return is_resized

    def sweep(self, shown: Array) -> set[int]:
        """Drops what no quad shows and no texture holds, packs the rest again, and returns the dropped numbers."""
        dropped = self.entries.keys() - self._numbers.values() - set(shown.tolist())
        self._kept_cost, self._added_cost = self._kept_cost + self._added_cost, 0
        if dropped:
            for number in dropped:
                del self.entries[number]
            self._free += dropped
            self._filled, self._shelves, self.stamp = [], {}, self.stamp + 1
            self._kept_cost = sum(map(self._place, self.entries))
        return dropped

    def _place(self, number: int) -> int:
        self.stamp += 1
        entry = self.entries[number]
        entry.stamp, (width, height) = self.stamp, entry.size
        x, y, page = 0, 0, OWN_TEXTURE
        if max(width, height) <= PAGE_SIDE and not isinstance(entry.content, ViewportPixels):
            step = max(1 << height.bit_length() >> 3, 4)  # heights within a quarter of each other share shelves
            shelf = -(-height // step) * step
            x, y, page = self._shelves.get(shelf, (PAGE_SIDE, 0, 0))
            if x + width > PAGE_SIDE:
                x, (y, page) = 0, self._open_shelf(shelf)
            self._shelves[shelf] = x + width, y, page
        self.table[number, : PAGE + 1] = x, y, width, height, page
        return width * height + _ENTRY_COST

    def _open_shelf(self, height: int) -> tuple[int, int]:
        page = next((page for page, y in enumerate(self._filled) if y + height <= PAGE_SIDE), len(self._filled))
        if page == len(self._filled):
            self._filled.append(0)
        self._filled[page] += height
        return self._filled[page] - height, page
