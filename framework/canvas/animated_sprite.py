"""`AnimatedSprite2D`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from framework.canvas.quads import Command
from framework.canvas.sprite import SpriteBase
from framework.canvas.sprite_frames import Clip, Picture, SpriteFrames
from framework.core import Property, Signal
from framework.core.scalars import TIME_SLACK

_LEAST, _MOST = -TIME_SLACK, 1 + TIME_SLACK
_NO_CLIP = Clip(0, False)


def _as_frames(value: SpriteFrames | Mapping[str, Iterable[Picture]] | None) -> SpriteFrames | None:
    return SpriteFrames(value) if isinstance(value, Mapping) else value


class AnimatedSprite2D(SpriteBase):
    """Plays the animations of a `SpriteFrames`."""

    __slots__ = ("_fw_play_speed", "_fw_shown_clip", "_fw_shown_index", "frame_progress")  # read in every frame

    animation_changed = Signal[()]()
    """Emitted when another animation becomes the current one."""
    animation_finished = Signal[()]()
    """Emitted at the end of an animation that does not loop."""
    animation_looped = Signal[()]()
    """Emitted when an animation starts again."""
    frame_changed = Signal[()]()
    """Emitted when it shows another frame."""

    sprite_frames = Property[SpriteFrames | None](None, _as_frames, "_fw_frames_were_set")
    """Its animations. A mapping of names to lists of textures will do."""
    autoplay = ""
    """The animation to play once it is ready."""
    speed_scale = 1.0
    """Multiplies its speed. Below zero, it plays backwards."""
    frame_progress: float
    """How far it is through the frame, from 0 to 1."""

    _fw_known_frames: SpriteFrames | None = None
    _fw_muted_hooks = frozenset({"_fw_process"})
    _fw_shown_name = "default"
    _fw_shown_clip: Clip
    _fw_shown_index: int
    _fw_play_speed: float

    def __new__(cls, *_: Any, **__: Any) -> Self:
        sprite = super().__new__(cls)
        sprite._fw_shown_clip, sprite._fw_shown_index, sprite._fw_play_speed, sprite.frame_progress = (
            _NO_CLIP,
            0,
            1.0,
            0.0,
        )
        return sprite

    @property
    def animation(self) -> str:
        """The name of the current animation. Another one starts from its first frame."""
        return self._fw_shown_name

    @animation.setter
    def animation(self, name: str) -> None:
        if name != self._fw_shown_name:
            if self.sprite_frames is not None:
                self.sprite_frames._fw_get(name)
            self._fw_shown_name = name
            self._fw_find_clip()
            self._fw_go_to_start(self.get_playing_speed() < 0)
            self.animation_changed.emit()

    @property
    def frame(self) -> int:
        """The frame that it shows."""
        return self._fw_shown_index

    @frame.setter
    def frame(self, frame: int) -> None:
        self.set_frame_and_progress(frame, float(self.get_playing_speed() < 0))

    def set_frame_and_progress(self, frame: int, progress: float) -> None:
        """Sets both, which keeps a walk in step when its animation changes."""
        count = len(self._fw_shown_clip.textures)
        frame, self.frame_progress = max(min(int(frame), count - 1) if count else int(frame), 0), progress
        if frame != self._fw_shown_index:
            self._fw_shown_index = frame
            self.queue_redraw()
            self._fw.emit("frame_changed")

    def play(self, name: str = "", custom_speed: float = 1.0, from_end: bool = False) -> None:
        """Plays an animation, or resumes the current one. It is safe to call in every frame."""
        if self.sprite_frames is None:
            raise RuntimeError(f"{self!r} has no sprite_frames to play")
        last = self.sprite_frames.get_frame_count(name or self.animation) - 1
        self._fw_play_speed, is_backwards = custom_speed, self.speed_scale * custom_speed < 0
        self._fw_set_hook("_fw_process", True)
        if name and name != self.animation:
            self.animation = name
            self._fw_go_to_start(from_end)
        elif from_end == is_backwards and (self.frame, self.frame_progress) == ((0, 0) if from_end else (last, 1)):
            self._fw_go_to_start(from_end)

    def play_backwards(self, name: str = "") -> None:
        """`play` from the end to the start."""
        self.play(name, -1.0, True)

    def pause(self) -> None:
        """Stops where it is."""
        self._fw_set_hook("_fw_process", False)

    def stop(self) -> None:
        """Stops, and goes back to the first frame."""
        self.pause()
        self._fw_play_speed = 1.0
        self._fw_go_to_start(False)

    def is_playing(self) -> bool:
        """Whether it is playing, even at a speed of zero."""
        return self._fw_has_hook("_fw_process")

    def get_playing_speed(self) -> float:
        """`speed_scale` times the speed given to `play`, or 0 if it is not playing."""
        return self.speed_scale * self._fw_play_speed if self.is_playing() else 0.0

    def _fw_find_clip(self) -> None:
        frames = self.sprite_frames
        self._fw_shown_clip = _NO_CLIP if frames is None else frames._fw_animations.get(self._fw_shown_name, _NO_CLIP)
        self.queue_redraw()

    def _fw_go_to_start(self, to_end: bool) -> None:
        self.set_frame_and_progress(len(self._fw_shown_clip.textures) - 1 if to_end else 0, float(to_end))

    def _fw_frames_were_set(self) -> None:
        frames = self.sprite_frames
        self._fw_find_clip()
        is_new, self._fw_known_frames = frames is not self._fw_known_frames, frames
        if is_new and frames is not None and not frames.has_animation(self.animation):
            if self.animation != "default" and self._fw.tree is None:
                frames._fw_get(self.animation)  # it was named before the frames were given, and is mistyped
            self.animation = next(iter(frames._fw_animations), "default")
        if is_new or self._fw_shown_index >= len(self._fw_shown_clip.textures):
            self.frame = self._fw_shown_index

    def _fw_ready(self) -> None:
        if self.autoplay:
            self.play(self.autoplay)

    def _fw_process(self, delta: float) -> None:
        while self._fw_shown_index < len((clip := self._fw_shown_clip).durations):  # a listener may change anything
            rate = self.speed_scale * self._fw_play_speed * clip.speed / clip.durations[self._fw_shown_index]
            progress = self.frame_progress + rate * delta
            if _LEAST <= progress <= _MOST:
                self.frame_progress = progress
                return
            delta = (progress - (rate > 0)) / rate if rate else 0.0
            if not self._fw_step_frame(clip, 1 if progress > 1 else -1):
                return

    def _fw_step_frame(self, clip: Clip, step: int) -> bool:
        """Returns whether it plays on."""
        index, count = self._fw_shown_index + step, len(clip.textures)
        is_at_end = not 0 <= index < count
        if is_at_end and not clip.loops:
            self.frame_progress = float(step > 0)
            self.pause()
            self.animation_finished.emit()
        else:
            self._fw_shown_index, self.frame_progress = index % count, 1.0 if step < 0 else 0.0
            self.queue_redraw()
            if self._fw.signals is None:
                return True
            if is_at_end:
                self.animation_looped.emit()
            self.frame_changed.emit()
        return self.is_playing() and self._fw.is_inside_tree

    def _fw_get_drawing(self) -> Sequence[Command]:
        if self._fw_shown_index >= len(textures := self._fw_shown_clip.textures):
            return self._fw_own_drawing
        texture = textures[self._fw_shown_index]
        return (texture._fw_source, self._fw_quad_row(texture._fw_area)), *self._fw_own_drawing
