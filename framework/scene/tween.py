"""Tweens."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from framework.scene.node import Node


class Tween:
    def __init__(self, node: Node) -> None:
        self._node = node
