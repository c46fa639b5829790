"""How nodes tell a renderer what has changed. Until a tree is first drawn, nobody listens."""

from __future__ import annotations

from typing import Any, Protocol

from framework.core import Transform2D
from framework.scene import Node


class Mirror(Protocol):
    """A renderer's copy of a tree. A node puts itself in a set, and the mirror reads it before the next picture."""

    moved: set[Any]
    turned: set[Any]
    tinted: set[Any]
    restyled: set[Any]
    redrawn: set[Any]
    teleported: set[Any]

    def add(self, node: Node) -> None: ...
    def remove(self, node: Node) -> None: ...
    def get_shown_transform(self, node: Any) -> Transform2D: ...


class Mirrored(Node):
    _fw_render_mirror: Mirror | None = None

    def _fw_restyle(self) -> None:
        if self._fw_render_mirror is not None:
            self._fw_render_mirror.restyled.add(self)
