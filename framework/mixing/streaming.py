"""Decodes a long sound a little ahead of where it is playing."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from framework.mixing.decoding import BLOCK, DamagedError, Decoder, Samples

_BLOCKS_AHEAD = 8  # three seconds, since an MP3 can only seek by reading from its start

Loop = tuple[int, int] | None
"""Its first row, and the first that is not in it."""


class Streamer:
    """Live, it gives silence for what is not decoded in time, so that music keeps its beat. Otherwise it waits."""

    def __init__(self, decoder: Decoder, first_block: Samples, is_live: bool) -> None:
        self._decoder, self._first, self._is_live = decoder, first_block, is_live
        self._thread = ThreadPoolExecutor(1)
        self._blocks: dict[int, Future[Samples | None]] = {}
        self._planned: tuple[int, Loop] | None = None
        self._reader: Iterator[Samples] = iter(())
        self._next_number = 0
        self._has_failed = False

    def prepare(self, row: float, loop: Loop) -> None:
        """Asks for the blocks that come next, and forgets the others."""
        if self._planned == (plan := (int(row) // BLOCK, loop)):
            return
        self._planned, number, coming = plan, plan[0], []
        for _ in range(_BLOCKS_AHEAD):
            coming.append(number)
            number = loop[0] // BLOCK if loop and (number + 1) * BLOCK >= loop[1] else number + 1
        wanted = (each for each in dict.fromkeys(coming) if 0 < each * BLOCK < self._decoder.frames)
        old = self._blocks
        self._blocks = {each: old.get(each) or self._thread.submit(self._decode, each) for each in wanted}
        for passed in old.keys() - self._blocks.keys():
            old[passed].cancel()

    def take(self, rows: NDArray[np.intp]) -> Samples:
        numbers, places = np.divmod(rows.clip(0, self._decoder.frames - 1), BLOCK)
        found = np.zeros((len(rows), self._first.shape[1]), np.float32)
        for number in (0, *self._blocks):
            if (is_in_it := numbers == number).any() and (block := self._block(number)) is not None:
                found[is_in_it] = block.take(places[is_in_it], axis=0, mode="clip")
        return found

    def _block(self, number: int) -> Samples | None:
        if not number:
            return self._first
        return None if self._is_live and not self._blocks[number].done() else self._blocks[number].result()

    def _decode(self, number: int) -> Samples | None:
        if number != self._next_number:
            self._reader = self._decoder.blocks(number * BLOCK)
        try:
            block, self._next_number = next(self._reader), number + 1
        except (DamagedError, OSError, StopIteration):
            if not self._has_failed:
                from framework.core.terminal import get_logger

                get_logger().warning("%r is damaged or gone", str(self._decoder.file))
            block, self._next_number, self._has_failed = None, 0, True
        return block if block is None or block.shape[1] == self._first.shape[1] else None
