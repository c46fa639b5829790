"""What the player carries."""

from collections import Counter

from blocks_kinds import Block

import framework as fw

SLOTS = 9


class Inventory:
    """In creative mode, nothing runs out."""

    changed = fw.Signal[()]()

    def __init__(self) -> None:
        self.hotbar = [Block(number) for number in range(1, SLOTS + 1)]
        self.counts = Counter({Block.PLANKS: 32, Block.BRICK: 16, Block.GLASS: 8})
        self.slot = 0
        self.is_creative = True

    @property
    def held(self) -> Block:
        return self.hotbar[self.slot]

    def select(self, slot: int) -> None:
        self.slot = slot % SLOTS
        self.changed.emit()

    def hold(self, block: Block) -> None:
        """Puts a block in the selected slot, swapping if it is in another."""
        if block in self.hotbar:
            self.hotbar[self.hotbar.index(block)] = self.held
        self.hotbar[self.slot] = block
        self.changed.emit()

    def has(self, block: Block) -> bool:
        return self.is_creative or self.counts[block] > 0

    def add(self, block: Block, count: int) -> None:
        if not self.is_creative:
            self.counts[block] += count
            self.changed.emit()

    def set_creative(self, is_creative: bool) -> None:
        self.is_creative = is_creative
        self.changed.emit()
