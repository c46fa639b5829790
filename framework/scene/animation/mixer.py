"""`AnimationMixer`: what players and trees have in common."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core import Property, Signal, UnknownNameError
from framework.core.errors import unknown
from framework.core.resource import follow
from framework.scene.animation.animation import Animation
from framework.scene.animation.cues import Cues
from framework.scene.animation.keys import Origin
from framework.scene.animation.library import AnimationLibrary
from framework.scene.animation.tracks import BoundAnimation
from framework.scene.node import Node

if TYPE_CHECKING:
    from framework.scene.animation.mix import Mix

RESET = "RESET"
_NOT_PICKLED = "_fw_bindings", "_fw_own_mix", "_fw_cues", "_fw_fades", "_fw_graph"


class AnimationCallbackModeProcess(IntEnum):
    """Whether animations move in each physics tick, in each frame, or only by `advance`."""

    PHYSICS = 0
    IDLE = 1
    MANUAL = 2


class AnimationCallbackModeMethod(IntEnum):
    """Whether an animation's calls are made as by `call_deferred`, or at once."""

    DEFERRED = 0
    IMMEDIATE = 1


class AnimationCallbackModeDiscrete(IntEnum):
    """Whether a track that jumps wins over one that blends the same property, loses to it, or is blended like it."""

    DOMINANT = 0
    RECESSIVE = 1
    FORCE_CONTINUOUS = 2


_IDLE, _PHYSICS = AnimationCallbackModeProcess.IDLE, AnimationCallbackModeProcess.PHYSICS


class AnimationMixer(Node):
    """The base of `AnimationPlayer` and `AnimationTree`. It holds animations, and rests while it is paused."""

    animation_started = Signal[str]()
    animation_finished = Signal[str]()
    """Not emitted for an animation that loops, or is stopped."""
    animation_list_changed = Signal[()]()
    """Emitted when it is given an animation or a library, or loses a library."""

    active = Property(True, bool, "_fw_activity_changed")
    """Whether it moves by itself."""
    root_node = Property("..", str, "_fw_unbind")
    """The node that the tracks' paths start from."""
    deterministic = Property(False, bool, "_fw_unbind")
    """Whether any weight that is lacking goes to the RESET animation, or to zero. If not, weights are scaled to 1."""
    callback_mode_process = Property(AnimationCallbackModeProcess.IDLE, AnimationCallbackModeProcess, "_fw_set_hooks")
    """PHYSICS suits an animation that moves a body."""
    callback_mode_method = Property(AnimationCallbackModeMethod.IMMEDIATE, AnimationCallbackModeMethod, "_fw_unbind")
    callback_mode_discrete = Property(
        AnimationCallbackModeDiscrete.RECESSIVE, AnimationCallbackModeDiscrete, "_fw_unbind"
    )

    _fw_muted_hooks = frozenset({"_fw_process", "_fw_physics_process"})
    _fw_derived: ClassVar[tuple[str, ...]] = ("animations", "libraries")
    _fw_origin: Origin | None = None
    """For one from a Godot scene."""
    _fw_own_mix: Mix | None = None

    def __getstate__(self) -> Any:
        attributes, *rest = super().__getstate__()
        return {name: each for name, each in attributes.items() if name not in _NOT_PICKLED}, *rest

    @property
    def animations(self) -> Mapping[str, Animation]:
        """Its animations by name."""
        found: dict[str, Animation] = {}
        for prefix, library in self._fw_source()._fw_libraries.items():
            found |= {f"{prefix}/{name}" if prefix else name: each for name, each in library._fw_animations.items()}
        return found

    @animations.setter
    def animations(self, animations: Mapping[str, Animation]) -> None:
        self.add_animation_library("", AnimationLibrary(animations=animations))

    @property
    def libraries(self) -> Mapping[str, AnimationLibrary]:
        """Its libraries by name."""
        return dict(self._fw_source()._fw_libraries)

    @libraries.setter
    def libraries(self, libraries: Mapping[str, AnimationLibrary]) -> None:
        self._fw_libraries.clear()
        self._fw_add_libraries(libraries)

    def add_animation(self, name: str, animation: Animation) -> None:
        """Adds an animation, in place of any with that name."""
        self._fw_libraries.setdefault("", AnimationLibrary()).add_animation(name, animation)
        self._fw_add_libraries({})

    def add_animation_library(self, name: str, library: AnimationLibrary) -> None:
        """Adds animations as `"name/animation"` or, if `name` is empty, under their own names."""
        self._fw_add_libraries({name: library})

    def remove_animation_library(self, name: str) -> None:
        """Removes a library."""
        self.get_animation_library(name)
        self.libraries = {each: library for each, library in self._fw_libraries.items() if each != name}

    def has_animation_library(self, name: str) -> bool:
        """Whether it has a library with this name."""
        return name in self.libraries

    def get_animation_library(self, name: str) -> AnimationLibrary:
        """The library with this name."""
        if name not in (libraries := self.libraries):
            raise UnknownNameError(unknown("animation library", name, libraries))
        return libraries[name]

    def get_animation_library_list(self) -> list[str]:
        """The names of its libraries, in order."""
        return sorted(self.libraries)

    def has_animation(self, name: str) -> bool:
        """Whether it has an animation with this name."""
        return self._fw_find(name) is not None

    def get_animation(self, name: str) -> Animation:
        """The animation with this name."""
        if (found := self._fw_find(name)) is None:
            raise UnknownNameError(unknown("animation", name, self.animations))
        return found

    def get_animation_list(self) -> list[str]:
        """The names of its animations, in order."""
        return sorted(self.animations)

    def find_animation(self, animation: Animation) -> str:
        """The name of one of its animations, or ""."""
        return next((name for name, each in self.animations.items() if each is animation), "")

    def clear_caches(self) -> None:
        """Has it look for its tracks' nodes again, after they have been added or replaced."""
        self._fw_unbind()

    def _fw_add_libraries(self, libraries: Mapping[str, AnimationLibrary]) -> None:
        self._fw_libraries.update(libraries)
        self._fw_unbind()
        self._fw.emit("animation_list_changed")

    _fw_more_libraries = property(fset=_fw_add_libraries)  # for a scene that adds to those of an instance

    @cached_property
    def _fw_libraries(self) -> dict[str, AnimationLibrary]:
        return {}

    @cached_property
    def _fw_bindings(self) -> dict[Animation, BoundAnimation]:
        return {}

    @cached_property
    def _fw_cues(self) -> Cues:
        return Cues()

    def _fw_source(self) -> AnimationMixer:
        """The one whose animations and root it uses."""
        return self

    def _fw_find(self, name: str) -> Animation | None:
        prefix, _, short = name.rpartition("/")
        library = self._fw_source()._fw_libraries.get(prefix)
        return None if library is None else library._fw_animations.get(short)

    def _fw_bind(self, animation: Animation) -> BoundAnimation:
        if (bound := self._fw_bindings.get(animation)) is None or bound.is_stale():
            source = self._fw_source()
            root = source.get_node(source.root_node)
            defers = self.callback_mode_method == AnimationCallbackModeMethod.DEFERRED
            bound = self._fw_bindings[animation] = BoundAnimation(animation, root, self._fw_cues, defers)
            follow(animation, self, "_fw_unbind")
        return bound

    def _fw_get_mix(self) -> Mix:
        if self._fw_own_mix is None:
            from framework.scene.animation.mix import Mix  # a player that never fades needs none

            reset = None if (found := self._fw_find(RESET)) is None else self._fw_bind(found)
            mix = Mix(self._fw_cues, reset, self.deterministic, self.callback_mode_discrete)
            for _, animation in sorted(self.animations.items()) if self.deterministic else ():
                mix.adopt(self._fw_bind(animation))
            for library in self.libraries.values():
                follow(library, self, "_fw_unbind")
            self._fw_own_mix = mix
        return self._fw_own_mix

    def _fw_unbind(self) -> None:
        self._fw_bindings.clear()
        self._fw_own_mix = None

    def _fw_is_running(self) -> bool:
        return False

    def _fw_activity_changed(self) -> None:
        self._fw_set_hooks()
        if not self.active:
            self._fw_cues.stop()

    def _fw_set_hooks(self) -> None:
        runs, mode = self.active and self._fw_is_running(), self.callback_mode_process
        self._fw_set_hook("_fw_process", runs and mode is _IDLE)
        self._fw_set_hook("_fw_physics_process", runs and mode is _PHYSICS)

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        self._fw_libraries.update(copied(original._fw_libraries))
        self._fw_origin = original._fw_origin

    def _fw_exit_tree(self) -> None:
        self._fw_unbind()  # its paths may lead elsewhere when it comes back
        self._fw_cues.stop_sounds()
