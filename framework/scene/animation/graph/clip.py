"""`AnimationNodeAnimation`."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Any

from framework.core import Property
from framework.core.conversions import finite, positive
from framework.scene.animation.graph.clip_runner import Clip
from framework.scene.animation.graph.node import AnimationRootNode
from framework.scene.animation.graph.runner import Runner, Timing
from framework.scene.animation.keys import LoopMode

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph


class PlayMode(IntEnum):
    """Which way an `AnimationNodeAnimation` plays."""

    FORWARD = 0
    BACKWARD = 1


class ClipRunner(Runner):
    """It leaves each frame's work to a `Clip`, which is compiled."""

    def __init__(self, node: Any) -> None:
        super().__init__(node)
        self.clip = Clip()
        self.play = self.clip.play  # type: ignore[method-assign]

    @property
    def timing(self) -> Timing:  # type: ignore[override]
        timing: Timing = self.clip.timing
        return timing

    def link(self, graph: Graph, path: str, depth: int) -> None:
        node, clip = self.node, self.clip
        clip.name, clip.is_reversed, clip.advances = node.animation, bool(node.play_mode), bool(node.advance_on_start)
        clip.timeline = node if node.use_custom_timeline else None


class AnimationNodeAnimation(AnimationRootNode):
    """Plays one animation. Wherever a tree takes a node, an animation's name will do for one of these."""

    animation = Property("", str)
    play_mode = Property(PlayMode.FORWARD, PlayMode)
    advance_on_start = False
    """Whether time already passes in the frame in which it starts."""
    use_custom_timeline = False
    """Whether the four properties below count."""
    timeline_length = Property(1.0, positive)
    stretch_time_scale = True
    """Whether the animation is stretched to that length, and not cut or held."""
    start_offset = Property(0.0, finite)
    loop_mode = Property(LoopMode.NONE, LoopMode)

    _fw_runner = ClipRunner


def as_node(node: Any, kind: type = AnimationRootNode) -> Any:
    if isinstance(node, str):
        return AnimationNodeAnimation(animation=node)
    if not isinstance(node, kind):
        raise TypeError(f"this takes an {kind.__name__} or the name of an animation, and {node!r:.80} is neither")
    return node
