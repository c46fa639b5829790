"""`AnimationNodeOneShot`."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Any

from framework.core import Property
from framework.core.conversions import not_negative
from framework.scene.animation.channels import FAINT
from framework.scene.animation.graph.node import AnimationNodeSync, as_curve
from framework.scene.animation.graph.runner import JUMPS, PASSES, Runner, Timing, is_restart

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

    Curve = Any  # it is on a higher floor; a scene file finds the real class by this name


class OneShotRequest(IntEnum):
    """What to set a one-shot's parameter `request` to."""

    NONE = 0
    FIRE = 1
    ABORT = 2
    FADE_OUT = 3


class MixMode(IntEnum):
    """Whether a shot takes the place of the main input, or is added to it."""

    BLEND = 0
    ADD = 1


class _OneShot(Runner):
    PARAMETERS = {"request": OneShotRequest, "active": None, "internal_active": None}  # noqa: RUF012
    request = OneShotRequest.NONE
    active = False
    internal_active = False
    """Whether it is active, and not yet fading out."""
    fade_in_left = fade_out_left = 0.0
    until_restart: float | None = None

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        was_leading = self.internal_active
        fires = (bool(self.request or seek) or self.until_restart is not None) and self._decide(time, delta, seek)
        if not (fires or self.active):
            return self.feed(0, graph, time, delta, seek, weight)
        node = self.node
        if fires:
            self.fade_in_left = self.fade_in_left if was_leading else node.fadein_time
            self.active = self.internal_active = was_leading = True
        amount, is_fading = self._amount()
        if node.mix_mode:
            main = self.feed(0, graph, time, delta, seek, weight)
        else:
            main_seek = seek if is_fading or node.sync else PASSES
            main = self.feed(0, graph, time, delta, main_seek, self.share(graph, weight, 1.0 - amount, 1.0))
        shot_weight = self.share(graph, weight, amount if abs(amount) >= FAINT else FAINT, 0.0)
        shot_time, shot_seek = (0.0, seek or JUMPS) if fires else (self.timing.position, seek)
        shot = self.inputs[1].play(graph, shot_time, delta, shot_seek, shot_weight)
        self._pass_time(graph, shot, abs(delta), seek, fires)
        return shot if was_leading else main

    def _decide(self, time: float, delta: float, seek: int) -> bool:
        """Acts on a request, on being reset, or on the time to restart. Returns whether to fire."""
        request, self.request, is_reset = self.request, OneShotRequest.NONE, is_restart(time, seek)
        fires = request is OneShotRequest.FIRE or (is_reset and self.internal_active and not self.node.abort_on_reset)
        if request is OneShotRequest.ABORT or (is_reset and self.active and not fires):
            self.active, self.internal_active, self.until_restart = False, False, None
            return False
        if request is OneShotRequest.FADE_OUT and self.active == self.internal_active:
            self.fade_in_left, self.fade_out_left = 0.0, self.node.fadeout_time
            self.internal_active, self.until_restart = False, None
        elif not (fires or self.active or seek or self.until_restart is None):
            self.until_restart -= abs(delta)
            if self.until_restart < -FAINT:
                self.until_restart, fires = None, True
        return fires

    def _amount(self) -> tuple[float, bool]:
        """The shot's weight, and whether that is changing."""
        node = self.node
        if not self.internal_active:
            if node.fadeout_time <= FAINT:
                return 0.0, True
            gone = 1.0 - self.fade_out_left / node.fadeout_time
            return 1.0 - (gone if node.fadeout_curve is None else node.fadeout_curve.sample(gone)), True
        if self.fade_in_left <= FAINT or node.fadein_time <= FAINT:
            return 1.0, False
        come = 1.0 - self.fade_in_left / node.fadein_time
        return come if node.fadein_curve is None else node.fadein_curve.sample(come), True

    def _pass_time(self, graph: Graph, shot: Timing, passed: float, seek: int, fires: bool) -> None:
        node = self.node
        left = shot.left_in_pass if node.break_loop_at_end else shot.left
        if self.internal_active and self.fade_in_left <= FAINT and not fires:
            pace = abs(shot.delta) / passed if min(passed, abs(shot.delta)) >= FAINT else 1.0
            if left / pace <= node.fadeout_time + FAINT:
                self.internal_active, self.fade_out_left = False, left / pace + passed
        if seek:
            return
        if left <= FAINT or (not self.internal_active and self.fade_out_left <= FAINT):
            self.active = self.internal_active = False
            if node.autorestart:
                self.until_restart = node.autorestart_delay
                if node.autorestart_random_delay and not graph.is_probing:
                    self.until_restart += graph.state.node.get_tree().random.random() * node.autorestart_random_delay
        self.fade_in_left = max(self.fade_in_left - (0.0 if fires else passed), 0.0)
        self.fade_out_left = max(self.fade_out_left - passed, 0.0)


class AnimationNodeOneShot(AnimationNodeSync):
    """Plays its second input once over its first, on the parameter `request`. The parameter `active` says if it is."""

    mix_mode = Property(MixMode.BLEND, MixMode)
    fadein_time = Property(0.0, not_negative)
    fadein_curve = Property["Curve | None"](None, as_curve)
    fadeout_time = Property(0.0, not_negative)
    fadeout_curve = Property["Curve | None"](None, as_curve)
    break_loop_at_end = False
    """Whether a shot that loops ends after one pass."""
    abort_on_reset = False
    """Whether a shot ends, and does not start again, when the branch that it is in starts again."""
    autorestart = False
    """Whether it fires again after each shot, after a delay. The random part of that comes from `tree.random`."""
    autorestart_delay = Property(1.0, not_negative)
    autorestart_random_delay = Property(0.0, not_negative)

    _fw_inputs, _fw_runner = ("in", "shot"), _OneShot
