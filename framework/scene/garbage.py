"""Keeps Python's garbage collector from stalling a large game.

A full collection looks at every object, which takes many frames' time, and Python starts one whenever enough objects
have been made. While a large tree runs, we collect the young objects often instead, and leave the old ones until the
heap has grown by more than the nodes explain. No setting outlasts a frame, so once no such tree runs, all is as usual.
"""

# kernel
from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

LARGE_TREE = 1000  # nodes

_FRAMES_BETWEEN_COLLECTIONS = 8
_FRAMES_BETWEEN_MEASURES = 256
_NEVER = 2**30
_TOLERATED_GROWTH = 1.5
_BLOCKS_FOR_A_NODE = 32  # generously


class _Pacer:
    """There is one, as there is one heap."""

    def __init__(self) -> None:
        self._frames = self._blocks = self._nodes = 0

    def begin_frame(self) -> tuple[int, ...]:
        """Returns the thresholds to give `end_frame`."""
        young, middle, _ = thresholds = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        return thresholds

    def end_frame(self, thresholds: tuple[int, ...], nodes: int) -> None:
        if gc.isenabled() and (self._frames % _FRAMES_BETWEEN_COLLECTIONS == 0 or gc.get_count()[2] > 1):
            if self._frames:  # the first time, all that loading made may still be young
                gc.collect(1)
            if self._frames % _FRAMES_BETWEEN_MEASURES == 0:
                self._measure(nodes)
            gc.freeze()  # together these make every object old, and restart Python's count towards a full collection
            gc.unfreeze()
        self._frames += 1
        gc.set_threshold(*thresholds)

    def _measure(self, nodes: int) -> None:
        blocks = sys.getallocatedblocks()
        limit = _TOLERATED_GROWTH * self._blocks + _BLOCKS_FOR_A_NODE * max(nodes - self._nodes, 0)
        if self._blocks and blocks > limit:
            gc.collect()
            self._blocks, self._nodes = sys.getallocatedblocks(), nodes
        elif not self._blocks or blocks < self._blocks:
            self._blocks, self._nodes = blocks, nodes


pacer = _Pacer()


@contextmanager
def without_collections() -> Iterator[None]:
    """For making a scene. None of it is garbage, and looking through it again and again takes a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
