"""What an `AnimationPlayer` is fading out of: earlier animations, and values that it has captured."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.scene.animation.channels import FAINT
from framework.scene.animation.easing import eased
from framework.scene.animation.mix import Mix
from framework.scene.animation.playback import Playback
from framework.scene.animation.tracks import BoundTrack

if TYPE_CHECKING:
    from framework.scene.animation.player import AnimationPlayer


class _Fade:
    def __init__(self, playback: Playback, seconds: float, weight: float) -> None:
        self.playback, self.seconds, self.weight = playback, seconds, weight


class _Capture:
    def __init__(self, values: list[tuple[BoundTrack, Any]], seconds: float, transition: int, ease: int) -> None:
        self.values, self.seconds, self.transition, self.ease, self.left = values, seconds, transition, ease, 1.0


class Fades:
    def __init__(self) -> None:
        self.fading: list[_Fade] = []
        self.capture: _Capture | None = None

    def __bool__(self) -> bool:
        return bool(self.fading or self.capture)

    def fade_out(self, playback: Playback, seconds: float) -> None:
        """It plays on from where this is, as its weight runs out."""
        assert playback.bound is not None
        twin = Playback()
        twin.take_up(playback.bound, playback.first, playback.last)
        twin.position, twin.speed = playback.position, playback.speed
        self.fading.append(_Fade(twin, seconds, self._spare_weight()))

    def fade_in(self, values: list[tuple[BoundTrack, Any]], seconds: float, transition: int, ease: int) -> None:
        """From values that no animation holds."""
        self.capture = _Capture(values, seconds, transition, ease)

    def fill(self, mix: Mix, player: AnimationPlayer, delta: float, fading_delta: float, includes_start: bool) -> bool:
        """Moves everything on, and returns whether the current animation has ended."""
        current, scale, weight = player._fw_playback, player.speed_scale, self._spare_weight()
        has_ended = current.move(player, delta * scale * current.speed, includes_start, mix.events)
        if has_ended:
            self.fading, weight = [], 1.0
        playing, passed = [(current, weight)], abs(fading_delta * scale)
        for fade in self.fading:
            fade.weight = max(fade.weight - passed / fade.seconds, FAINT)
            fade.playback.move(player, fading_delta * scale * fade.playback.speed, False, mix.events)
            playing.append((fade.playback, fade.weight))
        self.fading = [each for each in self.fading if each.weight > FAINT]
        held = self._captured_weight(passed)
        for playback, weight in playing:
            assert playback.bound is not None
            mix.adopt(playback.bound)
            mix.add(playback.bound, playback.position, playback.speed * scale < 0, weight * (1 - held), None)
        if self.capture is not None:
            mix.add_values(self.capture.values, held)
        return has_ended

    def _spare_weight(self) -> float:
        return max(1.0 - sum(each.weight for each in self.fading), 0.0)

    def _captured_weight(self, passed: float) -> float:
        if (capture := self.capture) is not None:
            capture.left -= passed / capture.seconds
            if capture.left > FAINT:
                return eased(capture.transition, capture.ease, capture.left)
        self.capture = None
        return 0.0
