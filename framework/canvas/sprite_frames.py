"""`SpriteFrames`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from framework.core import Resource
from framework.core.errors import UnknownNameError, unknown
from framework.graphics.texture import Texture2D

DEFAULT_SPEED = 5.0
Picture = Texture2D | str | os.PathLike[str]


class Clip:
    def __init__(self, speed: float, loops: bool) -> None:
        self.speed, self.loops = speed, loops
        self.textures: list[Texture2D] = []
        self.durations: list[float] = []


class SpriteFrames(Resource):
    """Named lists of textures: `SpriteFrames({"walk": sheet.split(4)}, speed=8)`. Paths will do for textures."""

    def __init__(self, animations: Mapping[str, Iterable[Picture]] | None = None, speed: float = DEFAULT_SPEED) -> None:
        self._fw_animations: dict[str, Clip] = {}
        for name, textures in (animations or {"default": ()}).items():
            self.add_animation(name, textures, speed)

    def add_animation(
        self, name: str, textures: Iterable[Picture] = (), speed: float = DEFAULT_SPEED, loop: bool = True
    ) -> None:
        """Adds or replaces an animation. `speed` is in frames a second."""
        if isinstance(textures, str):
            raise TypeError(f'the frames of "{name}" are a list, such as ["{textures}"]')
        clip = Clip(speed, loop)
        clip.textures = [_as_picture(each) for each in textures]
        clip.durations = [1.0] * len(clip.textures)
        self._fw_animations[name] = clip
        self.emit_changed()

    def remove_animation(self, name: str) -> None:
        """Removes an animation."""
        self._fw_get(name)
        del self._fw_animations[name]
        self.emit_changed()

    def has_animation(self, name: str) -> bool:
        """Whether there is one with this name."""
        return name in self._fw_animations

    def get_animation_names(self) -> list[str]:
        """In alphabetical order."""
        return sorted(self._fw_animations)

    def add_frame(self, name: str, texture: Picture, duration: float = 1.0, at_position: int = -1) -> None:
        """Adds a frame, by default at the end, which lasts `duration` times as long as a usual one."""
        clip, picture, duration = self._fw_get(name), _as_picture(texture), _as_duration(duration)
        index = len(clip.textures) if at_position < 0 else at_position
        clip.textures.insert(index, picture)
        clip.durations.insert(index, duration)
        self.emit_changed()

    def set_frame(self, name: str, index: int, texture: Picture, duration: float = 1.0) -> None:
        """Replaces a frame."""
        clip = self._fw_get(name)
        clip.textures[index], clip.durations[index] = _as_picture(texture), _as_duration(duration)
        self.emit_changed()

    def remove_frame(self, name: str, index: int) -> None:
        """Removes a frame."""
        clip = self._fw_get(name)
        del clip.textures[index], clip.durations[index]
        self.emit_changed()

    def clear(self, name: str) -> None:
        """Removes every frame of an animation."""
        self.add_animation(name, (), self.get_animation_speed(name), self.get_animation_loop(name))

    def get_frame_count(self, name: str) -> int:
        """How many frames an animation has."""
        return len(self._fw_get(name).textures)

    def get_frame_texture(self, name: str, index: int) -> Texture2D:
        """One frame's picture."""
        return self._fw_get(name).textures[index]

    def get_frame_duration(self, name: str, index: int) -> float:
        """One frame's length, relative to a usual one."""
        return self._fw_get(name).durations[index]

    def set_animation_speed(self, name: str, speed: float) -> None:
        """In frames a second."""
        self._fw_get(name).speed = speed

    def get_animation_speed(self, name: str) -> float:
        """In frames a second."""
        return self._fw_get(name).speed

    def set_animation_loop(self, name: str, loop: bool) -> None:
        """Whether it starts again at its end, as it does by default."""
        self._fw_get(name).loops = loop

    def get_animation_loop(self, name: str) -> bool:
        """Whether it starts again at its end."""
        return self._fw_get(name).loops

    def _fw_get(self, name: str) -> Clip:
        if name not in self._fw_animations:
            raise UnknownNameError(unknown("animation", name, self._fw_animations))
        return self._fw_animations[name]


def _as_picture(texture: Picture) -> Texture2D:
    return texture if isinstance(texture, Texture2D) else Texture2D(texture)


def _as_duration(duration: float) -> float:
    if not duration > 0:
        raise ValueError(f"a frame's duration is above zero, and cannot be {duration}")
    return duration
