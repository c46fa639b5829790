"""What 2D and 3D share in drawing the frames between two ticks."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from framework.scene.tree import SceneTree

_WHOLE = 1e-4


class PhysicsInterpolationMode(IntEnum):
    """Whether movement in ticks is smoothed over the frames between them."""

    INHERIT = 0
    ON = 1
    OFF = 2


def lag_weight(tree: SceneTree) -> float:
    """How much of the last tick's movement the picture has yet to show.

    None of it while frames and ticks keep exactly in step, as they do in tests: there is nothing to smooth then.
    """
    fraction, tick = tree.get_physics_interpolation_fraction(), tree.physics_delta
    ticks = tree.process_delta / tick if tick else 0.0
    is_in_step = fraction < _WHOLE and abs(ticks - round(ticks)) < _WHOLE
    return 0.0 if is_in_step or not tree.physics_interpolation else 1 - fraction
