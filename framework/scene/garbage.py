"""Keeps Python's garbage collector from stalling a large game.

A full collection looks at every object, which takes many frames' time, and Python starts one whenever enough objects
have been made. While a large tree runs, we collect the young objects often instead, and leave the old ones until the
heap has grown by more than the nodes explain. No setting is changed, so once no such tree runs, all is as usual.
"""

import gc
import sys

LARGE_TREE = 1000  # nodes
FRAMES_BETWEEN_COLLECTIONS = 8

_COLLECTIONS_BETWEEN_MEASURES = 32
_TOLERATED_GROWTH = 1.5
_BLOCKS_FOR_A_NODE = 32  # generously


class _Pacer:
    """There is one, as there is one heap."""

    def __init__(self) -> None:
        self._collections = self._blocks = self._nodes = 0

    def collect(self, nodes: int) -> None:
        if not gc.isenabled():
            return
        if self._collections:  # the first time, all that loading made may still be young
            gc.collect(1)
        if self._collections % _COLLECTIONS_BETWEEN_MEASURES == 0:
            self._measure(nodes)
        self._collections += 1
        gc.freeze()  # together these make every object old, and restart Python's count towards a full collection
        gc.unfreeze()

    def _measure(self, nodes: int) -> None:
        blocks = sys.getallocatedblocks()
        limit = _TOLERATED_GROWTH * self._blocks + _BLOCKS_FOR_A_NODE * max(nodes - self._nodes, 0)
        if self._blocks and blocks > limit:
            gc.collect()
            self._blocks, self._nodes = sys.getallocatedblocks(), nodes
        elif not self._blocks or blocks < self._blocks:
            self._blocks, self._nodes = blocks, nodes


collect_young = _Pacer().collect
