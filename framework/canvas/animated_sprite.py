"""`AnimatedSprite2D` and `SpriteFrames`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from framework.canvas import quads
from framework.canvas.sprite import SpriteBase
from framework.canvas.texture import Texture2D
from framework.canvas.tracked import Tracked
from framework.core import Color, Signal
from framework.core.errors import UnknownNameError, unknown

DEFAULT_SPEED = 5.0
_SLACK = 1e-9
Picture = Texture2D | str | os.PathLike[str]


@dataclass
class _Animation:
    speed: float
    loops: bool
    textures: list[Texture2D] = field(default_factory=list)
    durations: list[float] = field(default_factory=list)


class SpriteFrames:
    """Named lists of textures: `SpriteFrames({"walk": sheet.split(4)}, speed=8)`. Paths will do for textures."""

    def __init__(self, animations: Mapping[str, Iterable[Picture]] | None = None, speed: float = DEFAULT_SPEED) -> None:
        self._animations: dict[str, _Animation] = {}
        for name, textures in (animations or {"default": ()}).items():
            self.add_animation(name, textures, speed)

    def add_animation(
        self, name: str, textures: Iterable[Picture] = (), speed: float = DEFAULT_SPEED, loop: bool = True
    ) -> None:
        """Adds or replaces an animation. `speed` is in frames a second."""
        if isinstance(textures, str):
            raise TypeError(f'the frames of "{name}" are a list, such as ["{textures}"]')
        self._animations[name] = _Animation(speed, loop)
        for texture in textures:
            self.add_frame(name, texture)

    def remove_animation(self, name: str) -> None:
        """Removes an animation."""
        self._get(name)
        del self._animations[name]

    def has_animation(self, name: str) -> bool:
        """Whether there is one with this name."""
        return name in self._animations

    def get_animation_names(self) -> list[str]:
        """In alphabetical order."""
        return sorted(self._animations)

    def add_frame(self, name: str, texture: Picture, duration: float = 1.0) -> None:
        """Adds a last frame, which lasts `duration` times as long as a usual one."""
        if not duration > 0:
            raise ValueError(f"a frame's duration is above zero, and cannot be {duration}")
        animation = self._get(name)
        animation.textures.append(texture if isinstance(texture, Texture2D) else Texture2D(texture))
        animation.durations.append(duration)

    def get_frame_count(self, name: str) -> int:
        """How many frames an animation has."""
        return len(self._get(name).textures)

    def get_frame_texture(self, name: str, index: int) -> Texture2D:
        """One frame's picture."""
        return self._get(name).textures[index]

    def get_frame_duration(self, name: str, index: int) -> float:
        """One frame's length, relative to a usual one."""
        return self._get(name).durations[index]

    def set_animation_speed(self, name: str, speed: float) -> None:
        """In frames a second."""
        self._get(name).speed = speed

    def get_animation_speed(self, name: str) -> float:
        """In frames a second."""
        return self._get(name).speed

    def set_animation_loop(self, name: str, loop: bool) -> None:
        """Whether it starts again at its end, as it does by default."""
        self._get(name).loops = loop

    def get_animation_loop(self, name: str) -> bool:
        """Whether it starts again at its end."""
        return self._get(name).loops

    def _get(self, name: str) -> _Animation:
        if name not in self._animations:
            raise UnknownNameError(unknown("animation", name, self._animations))
        return self._animations[name]


def _as_frames(value: SpriteFrames | Mapping[str, Iterable[Picture]] | None) -> SpriteFrames | None:
    return SpriteFrames(value) if isinstance(value, Mapping) else value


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

    sprite_frames = Tracked[SpriteFrames | None](None, _as_frames, "_frames_were_set")
    """Its animations. A mapping of names to lists of textures will do."""
    autoplay = ""
    """The animation to play once it is ready."""
    speed_scale = 1.0
    """Multiplies its speed. Below zero, it plays backwards."""
    frame_progress = 0.0
    """How far it is through the frame, from 0 to 1."""

    _muted_hooks = frozenset({"_internal_process"})
    _animation_name = "default"
    _frame_index = 0
    _custom_speed = 1.0

    @property
    def animation(self) -> str:
        """The name of the current animation. Another one starts from its first frame."""
        return self._animation_name

    @animation.setter
    def animation(self, name: str) -> None:
        if name != self._animation_name:
            if self.sprite_frames is not None:
                self.sprite_frames._get(name)
            self._animation_name = name
            self._rewind(self.get_playing_speed() < 0)
            self.queue_redraw()
            self.animation_changed.emit()

    @property
    def frame(self) -> int:
        """The frame that it shows."""
        return self._frame_index

    @frame.setter
    def frame(self, frame: int) -> None:
        self.set_frame_and_progress(frame, float(self.get_playing_speed() < 0))

    def set_frame_and_progress(self, frame: int, progress: float) -> None:
        """Sets both, which keeps a walk in step when its animation changes."""
        count = len(self._textures())
        frame, self.frame_progress = max(min(int(frame), count - 1) if count else int(frame), 0), progress
        if frame != self._frame_index:
            self._frame_index = frame
            self.queue_redraw()
            if self._cleanups is not None:
                self.frame_changed.emit()

    def play(self, name: str = "", custom_speed: float = 1.0, from_end: bool = False) -> None:
        """Plays an animation, or resumes the current one. It is safe to call in every frame."""
        if self.sprite_frames is None:
            raise RuntimeError(f"{self!r} has no sprite_frames to play")
        last = self.sprite_frames.get_frame_count(name or self.animation) - 1
        self._custom_speed, is_backwards = custom_speed, self.speed_scale * custom_speed < 0
        self._set_hook("_internal_process", True)
        if name and name != self.animation:
            self.animation = name
            self._rewind(from_end)
        elif from_end == is_backwards and (self.frame, self.frame_progress) == ((0, 0) if from_end else (last, 1)):
            self._rewind(from_end)

    def play_backwards(self, name: str = "") -> None:
        """`play` from the end to the start."""
        self.play(name, -1.0, True)

    def pause(self) -> None:
        """Stops where it is."""
        self._set_hook("_internal_process", False)

    def stop(self) -> None:
        """Stops, and goes back to the first frame."""
        self.pause()
        self._custom_speed = 1.0
        self._rewind(False)

    def is_playing(self) -> bool:
        """Whether it is playing, even at a speed of zero."""
        return "_internal_process" not in self._muted_hooks

    def get_playing_speed(self) -> float:
        """`speed_scale` times the speed given to `play`, or 0 if it is not playing."""
        return self.speed_scale * self._custom_speed if self.is_playing() else 0.0

    def _textures(self) -> list[Texture2D]:
        frames = self.sprite_frames
        animation = frames and frames._animations.get(self._animation_name)
        return animation.textures if animation else []

    def _rewind(self, to_end: bool) -> None:
        self.set_frame_and_progress(len(self._textures()) - 1 if to_end else 0, float(to_end))

    def _frames_were_set(self) -> None:
        frames = self.sprite_frames
        if frames is not None and not frames.has_animation(self.animation):
            if self.animation != "default" and self._scene_tree is None:
                frames._get(self.animation)  # it was named before the frames were given, and is mistyped
            self.animation = next(iter(frames._animations), "default")
        self.frame = self.frame
        self.queue_redraw()

    def _internal_ready(self) -> None:
        if self.autoplay:
            self.play(self.autoplay)

    def _internal_process(self, delta: float) -> None:
        while (frames := self.sprite_frames) is not None:  # a listener may change anything between two frames
            animation, index = frames._get(self._animation_name), self._frame_index
            if index >= len(animation.durations):
                return
            rate = self.speed_scale * self._custom_speed * animation.speed / animation.durations[index]
            progress = self.frame_progress + rate * delta
            if -_SLACK <= progress <= 1 + _SLACK:
                self.frame_progress = progress
                return
            delta = (progress - (rate > 0)) / rate if rate else 0.0
            self._advance(animation, 1 if progress > 1 else -1)
            if not (self.is_playing() and self._is_inside_tree):
                return

    def _advance(self, animation: _Animation, step: int) -> None:
        index = self._frame_index + step
        is_at_end = not 0 <= index < len(animation.textures)
        if is_at_end and not animation.loops:
            self.frame_progress = float(step > 0)
            self.pause()
            self.animation_finished.emit()
            return
        self._frame_index, self.frame_progress = index % len(animation.textures), float(step < 0)
        self.queue_redraw()
        if self._cleanups is not None:  # only then can it have signals
            if is_at_end:
                self.animation_looped.emit()
            self.frame_changed.emit()

    def _internal_draw(self) -> None:
        if textures := self._textures():
            texture = textures[min(self._frame_index, len(textures) - 1)]
            area = texture._area
            self._add_rows(texture._source, quads.image(self._picture_frame(area[2], area[3]), Color.WHITE, area))
