"""`AnimationLibrary`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from framework.core import Resource, UnknownNameError
from framework.core.errors import unknown
from framework.scene.animation.animation import Animation


class AnimationLibrary(Resource):
    """Animations by name, for `add_animation_library` of a player or a tree."""

    @property
    def animations(self) -> Mapping[str, Animation]:
        """Its animations by name."""
        return dict(self._fw_animations)

    @animations.setter
    def animations(self, animations: Mapping[str, Animation]) -> None:
        self._fw_animations = dict(animations)
        self.emit_changed()

    def add_animation(self, name: str, animation: Animation) -> None:
        """Adds an animation, in place of any with that name."""
        self._fw_animations[name] = animation
        self.emit_changed()

    def remove_animation(self, name: str) -> None:
        """Removes an animation."""
        self.get_animation(name)
        del self._fw_animations[name]
        self.emit_changed()

    def rename_animation(self, name: str, new_name: str) -> None:
        """Gives an animation another name."""
        self.get_animation(name)
        self.add_animation(new_name, self._fw_animations.pop(name))

    def has_animation(self, name: str) -> bool:
        """Whether it has an animation with this name."""
        return name in self._fw_animations

    def get_animation(self, name: str) -> Animation:
        """The animation with this name."""
        if name not in self._fw_animations:
            raise UnknownNameError(unknown("animation", name, self._fw_animations))
        return self._fw_animations[name]

    def get_animation_list(self) -> list[str]:
        """The names of its animations, in order."""
        return sorted(self._fw_animations)

    @cached_property
    def _fw_animations(self) -> dict[str, Animation]:
        return {}
