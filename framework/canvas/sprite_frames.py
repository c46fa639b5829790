"""`SpriteFrames`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from framework.core import Resource
from framework.core.conversions import checked, finite
from framework.core.errors import UnknownNameError, unknown
from framework.core.resource import follow, unfollow
from framework.graphics.texture import Texture2D

DEFAULT_SPEED = 5.0
TextureLike = Texture2D | str | os.PathLike[str]
Frame = tuple[Texture2D, float]
Clip = tuple[list[Frame], float, bool]
"""Textures and their durations, a speed, and whether it loops. It is a plain tuple, so that `duplicate` copies it."""
NO_CLIP: Clip = [], 0.0, False


class SpriteFrames(Resource):
    """Named lists of textures: `SpriteFrames({"walk": sheet.split(4)}, speed=8)`. Paths will do for textures.

    `speeds` and `loops` are for the animations that differ from the rest: `loops={"die": False}`.
    """

    def __init__(
        self,
        animations: Mapping[str, Iterable[TextureLike]] | None = None,
        speed: float = DEFAULT_SPEED,
        speeds: Mapping[str, float] | None = None,
        loops: Mapping[str, bool] | None = None,
    ) -> None:
        self._fw_animations: dict[str, Clip] = {}
        for name, textures in (animations or {"default": ()}).items():
            self.add_animation(name, textures, speed)
        for name, own_speed in (speeds or {}).items():
            self.set_animation_speed(name, own_speed)
        for name, loop in (loops or {}).items():
            self.set_animation_loop(name, loop)

    def add_animation(
        self, name: str, textures: Iterable[TextureLike] = (), speed: float = DEFAULT_SPEED, loop: bool = True
    ) -> None:
        """Adds or replaces an animation. `speed` is in frames a second."""
        if isinstance(textures, str):
            raise TypeError(f'the frames of "{name}" are a list, such as ["{textures}"]')
        self._fw_put(name, ([_as_frame(each, 1.0) for each in textures], speed, loop))

    def remove_animation(self, name: str) -> None:
        """Removes an animation."""
        self._fw_follow(self._fw_get(name), unfollow)
        del self._fw_animations[name]
        self.emit_changed()

    def has_animation(self, name: str) -> bool:
        """Whether there is one with this name."""
        return name in self._fw_animations

    def get_animation_names(self) -> list[str]:
        """In alphabetical order."""
        return sorted(self._fw_animations)

    def add_frame(self, name: str, texture: TextureLike, duration: float = 1.0, at_position: int = -1) -> None:
        """Adds a frame, by default at the end, which lasts `duration` times as long as a usual one."""
        frames, speed, loops = self._fw_get(name)
        index = len(frames) if at_position < 0 else at_position
        self._fw_put(name, ([*frames[:index], _as_frame(texture, duration), *frames[index:]], speed, loops))

    def set_frame(self, name: str, index: int, texture: TextureLike, duration: float = 1.0) -> None:
        """Replaces a frame."""
        [*frames], speed, loops = self._fw_get(name)
        frames[index] = _as_frame(texture, duration)
        self._fw_put(name, (frames, speed, loops))

    def remove_frame(self, name: str, index: int) -> None:
        """Removes a frame."""
        [*frames], speed, loops = self._fw_get(name)
        del frames[index]
        self._fw_put(name, (frames, speed, loops))

    def clear(self, name: str) -> None:
        """Removes every frame of an animation."""
        self._fw_put(name, ([], *self._fw_get(name)[1:]))

    def get_frame_count(self, name: str) -> int:
        """How many frames an animation has."""
        return len(self._fw_get(name)[0])

    def get_frame_texture(self, name: str, index: int) -> Texture2D:
        """One frame's picture."""
        return self._fw_get(name)[0][index][0]

    def get_frame_duration(self, name: str, index: int) -> float:
        """One frame's length, relative to a usual one."""
        return self._fw_get(name)[0][index][1]

    def set_animation_speed(self, name: str, speed: float) -> None:
        """In frames a second."""
        self._fw_put(name, (self._fw_get(name)[0], speed, self.get_animation_loop(name)))

    def get_animation_speed(self, name: str) -> float:
        """In frames a second."""
        return self._fw_get(name)[1]

    def set_animation_loop(self, name: str, loop: bool) -> None:
        """Whether it starts again at its end, as it does by default."""
        self._fw_put(name, (*self._fw_get(name)[:2], loop))

    def get_animation_loop(self, name: str) -> bool:
        """Whether it starts again at its end."""
        return self._fw_get(name)[2]

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for clip in self._fw_animations.values():
            self._fw_follow(clip, follow)

    def _fw_get(self, name: str) -> Clip:
        if name not in self._fw_animations:
            raise UnknownNameError(unknown("animation", name, self._fw_animations))
        return self._fw_animations[name]

    def _fw_put(self, name: str, clip: Clip) -> None:
        checked("speed", clip[1], finite)
        if clip != (old := self._fw_animations.get(name)):
            self._fw_animations[name] = clip
            self._fw_follow(clip, follow)
            self._fw_follow(old or NO_CLIP, unfollow)
            self.emit_changed()

    def _fw_follow(self, clip: Clip, change: Callable[[Resource, Resource, str], None]) -> None:
        for texture, _ in clip[0]:
            change(texture, self, "_fw_changed")


def _as_frame(texture: TextureLike, duration: float) -> Frame:
    if not duration > 0:
        raise ValueError(f"a frame's duration is above zero, and cannot be {duration}")
    return texture if isinstance(texture, Texture2D) else Texture2D(texture), duration
