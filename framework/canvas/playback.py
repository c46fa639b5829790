"""An AnimatedSprite2D's way through its animation."""

# kernel
from __future__ import annotations

from typing import Any, final

from framework.canvas.placement import Placement
from framework.core.native import native
from framework.core.scalars import TIME_SLACK


@final
@native
class Playback(Placement):
    """An AnimatedSprite2D's `_fw`."""

    frames: list[tuple[Any, float]] | None = None
    """The current animation's textures and durations."""
    frames_a_second: float = 0.0
    custom_speed: float = 0.0
    progress: float = 0.0
    index: int = 0
    loops: bool = False

    def step(self, sprite: Any, step: int, count: int) -> bool:
        """Goes a frame forwards or back. Returns whether it plays on."""
        is_at_end: bool = not 0 <= self.index + step < count
        if is_at_end and not self.loops:
            self.progress = 1.0 if step > 0 else 0.0
            sprite.pause()
            self.emit("animation_finished")
        else:
            self.index, self.progress = (self.index + step) % count, 1.0 if step < 0 else 0.0
            if sprite._fw_has_own_drawing:
                sprite.queue_redraw()
            elif self.render_item is not None:
                self.render_item.redrawn()
            if self.signals is None:
                return True
            if is_at_end:
                self.emit("animation_looped")
            self.emit("frame_changed")
        return self.is_inside_tree and sprite.is_playing()


def advance(sprite: Any, delta: float) -> None:
    state: Playback = sprite._fw
    slack: float = TIME_SLACK
    while state.frames is not None and state.index < len(state.frames):  # a listener may change anything
        speed_scale: float = sprite._fw_speed_scale
        duration: float = state.frames[state.index][1]
        rate = speed_scale * state.custom_speed * state.frames_a_second / duration
        progress = state.progress + rate * delta
        if -slack <= progress <= 1 + slack:
            state.progress = progress
            return
        delta = (progress - (1.0 if rate > 0 else 0.0)) / rate if rate else 0.0
        if not state.step(sprite, 1 if progress > 1 else -1, len(state.frames)):
            return
