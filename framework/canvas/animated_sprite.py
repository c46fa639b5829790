"""`AnimatedSprite2D`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import MethodType
from typing import Any

from framework.canvas.playback import Playback, advance
from framework.canvas.quads import Command
from framework.canvas.sprite import SpriteBase
from framework.canvas.sprite_frames import NO_CLIP, SpriteFrames, TextureLike
from framework.core import Property, Signal, clamp
from framework.core.conversions import checked, finite, none_or


def _as_frames(value: SpriteFrames | Mapping[str, Iterable[TextureLike]] | None) -> SpriteFrames | None:
    return SpriteFrames(value) if isinstance(value, Mapping) else none_or(SpriteFrames)(value)


class AnimatedSprite2D(SpriteBase):
    """Plays the animations of a `SpriteFrames`."""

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
    speed_scale = Property(1.0, finite, "_fw_speed_changed")
    """Multiplies its speed. Below zero, it plays backwards."""

    _fw: Playback
    _fw_state_class = Playback
    _fw_muted_hooks = frozenset({"_fw_process"})
    _fw_process = property(partial(MethodType, advance))  # so that no Python runs for it in a frame
    _fw_known_frames: SpriteFrames | None = None
    _fw_shown_name = "default"

    @property
    def frame_progress(self) -> float:
        """How far it is through the frame, from 0 to 1."""
        return self._fw.progress

    @frame_progress.setter
    def frame_progress(self, progress: float) -> None:
        self._fw.progress = clamp(checked("frame_progress", progress, finite), 0.0, 1.0)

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
            self._fw.emit("animation_changed")

    @property
    def frame(self) -> int:
        """The frame that it shows."""
        return self._fw.index

    @frame.setter
    def frame(self, frame: int) -> None:
        self.set_frame_and_progress(frame, float(self.get_playing_speed() < 0))

    def set_frame_and_progress(self, frame: int, progress: float) -> None:
        """Sets both, which keeps a walk in step when its animation changes."""
        count = len(self._fw.frames or ())
        frame, self.frame_progress = max(min(int(frame), count - 1) if count else int(frame), 0), progress
        if frame != self._fw.index:
            self._fw.index = frame
            self.queue_redraw()
            self._fw.emit("frame_changed")

    def play(self, name: str = "", custom_speed: float = 1.0, from_end: bool = False) -> None:
        """Plays an animation, or resumes the current one. It is safe to call in every frame."""
        if self.sprite_frames is None:
            raise RuntimeError(f"{self!r} has no sprite_frames to play")
        last = self.sprite_frames.get_frame_count(name or self.animation) - 1
        self._fw.custom_speed, is_backwards = (
            checked("custom_speed", custom_speed, finite),
            self.speed_scale * custom_speed < 0,
        )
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
        self._fw_go_to_start(False)

    def is_playing(self) -> bool:
        """Whether it is playing, even at a speed of zero."""
        return self._fw_has_hook("_fw_process")

    def get_playing_speed(self) -> float:
        """`speed_scale` times the speed given to `play`, or 0 if it is not playing."""
        return self.speed_scale * self._fw.custom_speed if self.is_playing() else 0.0

    def _fw_speed_changed(self) -> None:
        """Its picture is the same."""

    def _fw_find_clip(self) -> None:
        frames, state = self.sprite_frames, self._fw
        clip = NO_CLIP if frames is None else frames._fw_animations.get(self._fw_shown_name, NO_CLIP)
        state.frames, state.frames_a_second, state.loops = clip[0], float(clip[1]), bool(clip[2])
        self.queue_redraw()

    def _fw_go_to_start(self, to_end: bool) -> None:
        self.set_frame_and_progress(len(self._fw.frames or ()) - 1 if to_end else 0, float(to_end))

    def _fw_frames_were_set(self) -> None:
        frames = self.sprite_frames
        self._fw_find_clip()
        is_new, self._fw_known_frames = frames is not self._fw_known_frames, frames
        if is_new and frames is not None and not frames.has_animation(self.animation):
            if self.animation != "default" and self._fw.tree is None:
                frames._fw_get(self.animation)  # it was named before the frames were given, and is mistyped
            self.animation = next(iter(frames._fw_animations), "default")
        if is_new or self._fw.index >= len(self._fw.frames or ()):
            self.frame = self._fw.index

    def _fw_restore(self, saved: dict[str, Any]) -> None:
        """Takes what a Godot scene has saved, whose names may be those of animations that have been removed."""
        frames = self.sprite_frames
        if "sprite_frames" in saved:
            old_name, self._fw_shown_name = self.animation, "default"
            frames = self.sprite_frames = saved["sprite_frames"]
            if frames is not None and frames.has_animation(old_name):
                self.animation = old_name
            self._fw_find_clip()
        autoplay, self.autoplay = saved.get("autoplay", self.autoplay), ""
        for name, value in ("animation", saved.get("animation")), ("autoplay", autoplay):
            if frames is not None and frames.has_animation(value or ""):
                setattr(self, name, value)
            elif value:
                saved["leave_out"](f'the {name} "{value}"')

    _fw_saved = property(fset=_fw_restore)

    def _fw_ready(self) -> None:
        if self.autoplay:
            self.play(self.autoplay)

    def _fw_get_drawing(self) -> Sequence[Command]:
        frames, index = self._fw.frames, self._fw.index
        if frames is None or index >= len(frames):
            return self._fw_own_drawing
        texture = frames[index][0]
        return [(texture._fw_source, self._fw_quad_row(texture._fw_area)), *self._fw_own_drawing]
