"""How nodes tell a renderer what has changed. Until a tree is first drawn, nobody listens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from framework.canvas.tracked import Tracked
from framework.core import Transform2D
from framework.scene import Node

if TYPE_CHECKING:
    from framework.scene import SceneTree

_WHOLE = 1e-4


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
    _mirror: Mirror | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in [name for name, value in vars(cls).items() if value is None]:
            if isinstance(getattr(super(cls, cls), name, None), Tracked):
                delattr(cls, name)  # a placeholder, as in `texture = None`, must not hide the property

    def _restyle(self) -> None:
        if self._mirror is not None:
            self._mirror.restyled.add(self)


def lag_weight(tree: SceneTree) -> float:
    """How much of the last tick's movement the picture has yet to show.

    None of it while frames and ticks keep exactly in step, as they do in tests: there is nothing to smooth then.
    """
    fraction, tick = tree.get_physics_interpolation_fraction(), tree.physics_delta
    ticks = tree.process_delta / tick if tick else 0.0
    is_in_step = fraction < _WHOLE and abs(ticks - round(ticks)) < _WHOLE
    return 0.0 if is_in_step or not tree.physics_interpolation else 1 - fraction
