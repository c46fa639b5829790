"""What an `AnimationPlayer` is fading out of: earlier animations, and values that it has captured."""

# kernel
from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.scene.animation.channels import FAINT, Mixdown
from framework.scene.animation.easing import eased
from framework.scene.animation.playback import Playback

if TYPE_CHECKING:
    from framework.scene.animation.mix import Mix
    from framework.scene.animation.player import AnimationPlayer

_FAINT: float = FAINT


@final
@native
class Fade:
    def __init__(self, playback: Playback, seconds: float, weight: float) -> None:
        self.playback, self.seconds, self.weight = playback, seconds, weight


@final
@native
class Fades:
    captured: Any = None
    """Tracks, each with the value that its property had."""
    capture_seconds: float = 0.0
    capture_left: float = 0.0
    transition: int = 0
    ease: int = 0

    def __init__(self) -> None:
        self.fading: list[Fade] = []

    def is_over(self) -> bool:
        return not self.fading and self.captured is None

    def fade_out(self, playback: Playback, seconds: float) -> None:
        """It plays on from where this is, as its weight runs out."""
        bound: Any = playback.bound
        twin = Playback()
        twin.take_up(bound, playback.first, playback.last)
        twin.position, twin.speed = playback.position, playback.speed
        self.fading.append(Fade(twin, seconds, self.spare_weight()))

    def cut(self) -> None:
        self.fading = []

    def capture(self, values: Any, seconds: float, transition: int, ease: int) -> None:
        self.captured, self.capture_seconds, self.capture_left = values, seconds, 1.0
        self.transition, self.ease = transition, ease

    def fill(self, mix: Mix, player: AnimationPlayer, delta: float, fading_delta: float, includes_start: bool) -> bool:
        """Moves everything on, and returns whether the current animation has ended."""
        current: Playback = player._fw_playback
        scale: float = player.speed_scale
        sums: Mixdown = mix
        sums.begin()
        weight, passed = self.spare_weight(), abs(fading_delta * scale)
        has_ended: bool = current.move(player, delta * scale * current.speed, includes_start, sums.events)
        if has_ended:
            self.fading, weight = [], 1.0
        held = self.captured_weight(passed)
        _add(mix, current, scale, weight * (1.0 - held))
        fading, self.fading = self.fading, []
        fade: Fade
        for fade in fading:
            fade.weight = max(fade.weight - passed / fade.seconds, _FAINT)
            fade.playback.move(player, fading_delta * scale * fade.playback.speed, False, sums.events)
            _add(mix, fade.playback, scale, fade.weight * (1.0 - held))
            if fade.weight > _FAINT:
                self.fading.append(fade)
        if self.captured is not None:
            mix.add_values(self.captured, held)
        return has_ended

    def spare_weight(self) -> float:
        spare: float = 1.0
        fade: Fade
        for fade in self.fading:
            spare -= fade.weight
        return max(spare, 0.0)

    def captured_weight(self, passed: float) -> float:
        if self.captured is not None:
            self.capture_left -= passed / self.capture_seconds
            if self.capture_left > _FAINT:
                return eased(self.transition, self.ease, self.capture_left)
        self.captured = None
        return 0.0


def _add(mix: Any, playback: Playback, scale: float, weight: float) -> None:
    sums: Mixdown = mix
    if playback.bound not in sums.feeds:
        mix.adopt(playback.bound)
    sums.add(playback.bound, playback.position, playback.speed * scale < 0.0, weight, None)
