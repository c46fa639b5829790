"""The nodes of a blend tree that add or blend their inputs, or change their time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.conversions import finite
from framework.scene.animation.graph.node import AnimationNode, AnimationNodeSync
from framework.scene.animation.graph.runner import JUMPS, SOUGHT, Runner, Timing

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph


class _Add2(Runner):
    PARAMETERS = {"add_amount": finite}  # noqa: RUF012
    add_amount = 0.0

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        timing = self.feed(0, graph, time, delta, seek, weight)
        self.feed(1, graph, time, delta, seek, self.share(graph, weight, self.add_amount, 0.0))
        return timing


class _Add3(_Add2):
    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        self.feed(0, graph, time, delta, seek, self.share(graph, weight, max(-self.add_amount, 0.0), 0.0))
        timing = self.feed(1, graph, time, delta, seek, weight)
        self.feed(2, graph, time, delta, seek, self.share(graph, weight, max(self.add_amount, 0.0), 0.0))
        return timing


class _Sub2(Runner):
    PARAMETERS = {"sub_amount": finite}  # noqa: RUF012
    sub_amount = 0.0

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        self.feed(1, graph, time, delta, seek, self.share(graph, weight, -self.sub_amount, 0.0))  # first, for rotations
        return self.feed(0, graph, time, delta, seek, weight)


class _Blend2(Runner):
    PARAMETERS = {"blend_amount": finite}  # noqa: RUF012
    blend_amount = 0.0

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        amount = self.blend_amount
        first = self.feed(0, graph, time, delta, seek, self.share(graph, weight, 1.0 - amount, 1.0))
        second = self.feed(1, graph, time, delta, seek, self.share(graph, weight, amount, 0.0))
        return second if amount > 0.5 else first


class _Blend3(_Blend2):
    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        amount = self.blend_amount
        below = self.feed(0, graph, time, delta, seek, weight * max(-amount, 0.0))
        middle = self.feed(1, graph, time, delta, seek, weight * (1.0 - abs(amount)))
        above = self.feed(2, graph, time, delta, seek, weight * max(amount, 0.0))
        return above if amount > 0.5 else below if amount < -0.5 else middle


class _TimeScale(Runner):
    PARAMETERS = {"scale": finite}  # noqa: RUF012
    scale = 1.0

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        return self.inputs[0].play(graph, time, delta if seek else delta * self.scale, seek, weight)


class _TimeSeek(Runner):
    PARAMETERS = {"seek_request": finite}  # noqa: RUF012
    seek_request = -1.0

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        if self.seek_request >= 0.0:
            time, seek, self.seek_request = self.seek_request, SOUGHT if self.node.explicit_elapse else JUMPS, -1.0
        return self.inputs[0].play(graph, time, delta, seek, weight)


class AnimationNodeAdd2(AnimationNodeSync):
    """Adds its second input to its first, by the parameter `add_amount`."""

    _fw_inputs, _fw_runner = ("in", "add"), _Add2


class AnimationNodeAdd3(AnimationNodeSync):
    """Adds to its middle input the first, if the parameter `add_amount` is below zero, or else the third."""

    _fw_inputs, _fw_runner = ("-add", "in", "+add"), _Add3


class AnimationNodeSub2(AnimationNodeSync):
    """Takes its second input from its first, by the parameter `sub_amount`."""

    _fw_inputs, _fw_runner = ("in", "sub"), _Sub2


class AnimationNodeBlend2(AnimationNodeSync):
    """Goes from its first input to its second as the parameter `blend_amount` goes from 0 to 1."""

    _fw_inputs, _fw_runner = ("in", "blend"), _Blend2


class AnimationNodeBlend3(AnimationNodeSync):
    """Goes through its three inputs as the parameter `blend_amount` goes from -1 to 1."""

    _fw_inputs, _fw_runner = ("-blend", "in", "+blend"), _Blend3


class AnimationNodeTimeScale(AnimationNode):
    """Multiplies its input's speed by the parameter `scale`."""

    _fw_inputs, _fw_runner = ("in",), _TimeScale


class AnimationNodeTimeSeek(AnimationNode):
    """Sends its input to a time whenever the parameter `seek_request` is set to one."""

    explicit_elapse = True
    """Whether the latest keys before that time take effect, and not only those that are exactly there."""

    _fw_inputs, _fw_runner = ("in",), _TimeSeek
