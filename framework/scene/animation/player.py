"""`AnimationPlayer`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from framework.core import Property, Resource, Signal, UnknownNameError, clamp
from framework.core.conversions import checked, finite, not_nan
from framework.core.errors import unknown
from framework.core.resource import follow
from framework.scene.animation.animation import Animation, LoopMode
from framework.scene.animation.playback import Playback
from framework.scene.animation.tracks import BoundAnimation
from framework.scene.animation.tween import TweenProcessMode
from framework.scene.node import Node


class AnimationLibrary(Resource):
    """Animations by name, for `AnimationPlayer.add_animation_library`."""

    @cached_property
    def _fw_animations(self) -> dict[str, Animation]:
        return {}

    def add_animation(self, name: str, animation: Animation) -> None:
        """Adds an animation, in place of any with that name."""
        self._fw_animations[name] = animation
        self.emit_changed()


class AnimationPlayer(Node):
    """Plays one `Animation` at a time on the nodes round it. It rests while it is paused."""

    animation_started = Signal[str]()
    animation_finished = Signal[str]()
    """Not emitted for an animation that loops, or is stopped."""
    animation_changed = Signal[str, str]()
    """Emitted with the old name and the new when a queued animation starts."""

    autoplay = ""
    """The animation to play when it is ready."""
    root_node = ".."
    """The node that the tracks' paths start from."""
    speed_scale = Property(1.0, finite)
    callback_mode_process: TweenProcessMode = TweenProcessMode.IDLE
    """PHYSICS suits an animation that moves a body. Set it before playing."""

    _fw_muted_hooks = frozenset({"_fw_process", "_fw_physics_process"})
    _fw_assigned = ""
    _fw_queued: tuple[str, ...] = ()
    _fw_derived = ("animations", "current_animation")
    _fw_playback: Playback

    def __new__(cls, *_: object, **__: object) -> Self:
        player = super().__new__(cls)
        player._fw_playback = Playback()
        player._fw_playback.is_advance_overridden = cls.advance is not AnimationPlayer.advance
        return player

    @property
    def animations(self) -> Mapping[str, Animation]:
        """Its animations by name."""
        found: dict[str, Animation] = {}
        for prefix, library in self._fw_libraries.items():
            found |= {f"{prefix}/{name}" if prefix else name: each for name, each in library._fw_animations.items()}
        return found

    @animations.setter
    def animations(self, animations: Mapping[str, Animation]) -> None:
        self._fw_libraries[""] = AnimationLibrary()
        for name, animation in animations.items():
            self.add_animation(name, animation)

    def add_animation(self, name: str, animation: Animation) -> None:
        """Adds an animation, in place of any with that name."""
        self._fw_libraries.setdefault("", AnimationLibrary()).add_animation(name, animation)

    def add_animation_library(self, name: str, library: AnimationLibrary) -> None:
        """Adds animations as `"name/animation"` or, if `name` is empty, under their own names."""
        self._fw_libraries[name] = library

    def _fw_copy_from(self, original: Any, copied: Any) -> None:
        self._fw_libraries.update(copied(original._fw_libraries))

    def has_animation(self, name: str) -> bool:
        """Whether it has an animation with this name."""
        return name in self.animations

    def get_animation(self, name: str) -> Animation:
        """The animation with this name."""
        prefix, _, short = name.rpartition("/")
        if prefix in self._fw_libraries and (found := self._fw_libraries[prefix]._fw_animations.get(short)):
            return found
        raise UnknownNameError(unknown("animation", name, self.animations))

    def get_animation_list(self) -> list[str]:
        """The names of its animations, in order."""
        return sorted(self.animations)

    @property
    def current_animation(self) -> str:
        """The name of what is playing, or "". Setting it plays that, or stops."""
        return self._fw_assigned if self._fw_playback.is_playing else ""

    @current_animation.setter
    def current_animation(self, name: str) -> None:
        self.play(name) if name else self.stop()

    @property
    def assigned_animation(self) -> str:
        """The name of what is playing, or played last."""
        return self._fw_assigned

    @property
    def current_animation_position(self) -> float:
        """Seconds from the start of the assigned animation."""
        return self._fw_playback.position

    @property
    def current_animation_length(self) -> float:
        """The length of the assigned animation."""
        return self.get_animation(self._fw_assigned).length

    def is_playing(self) -> bool:
        """Whether an animation is playing."""
        return self._fw_playback.is_playing

    def play(self, name: str = "", *, custom_speed: float = 1.0, from_end: bool = False) -> None:
        """Plays an animation, by default the assigned one. That one goes on from where it is, unless it has ended."""
        name, custom_speed = name or self._fw_assigned, checked("custom_speed", custom_speed, finite)
        animation = self.get_animation(name)
        playback, self._fw_queued = self._fw_playback, ()
        is_same = name == self._fw_assigned and playback.bound is not None and playback.bound.animation is animation
        if is_same and playback.is_playing:
            if animation.loop_mode != LoopMode.PINGPONG:  # which keeps its direction in the sign
                playback.speed = custom_speed
            return
        length = playback.length if is_same else animation.length
        if not is_same or playback.position == (0.0 if from_end else length):
            playback.position = float(length) if from_end else 0.0
        self._fw_assigned, playback.speed, playback.is_first_step = name, custom_speed, True
        if self._fw.is_inside_tree:
            self._fw_binding()  # now, so that a wrong path is reported from the call
        self._fw_set_playing(True)
        self.animation_started.emit(name)

    def play_backwards(self, name: str = "") -> None:
        """Plays an animation from its end."""
        self.play(name, custom_speed=-1.0, from_end=True)

    def queue(self, name: str) -> None:
        """Plays an animation when those before it have finished. A looping one never does."""
        self.get_animation(name)
        if self._fw_playback.is_playing:
            self._fw_queued += (name,)
        else:
            self.play(name)

    def clear_queue(self) -> None:
        """Forgets what is queued."""
        self._fw_queued = ()

    def pause(self) -> None:
        """Holds it where it is, until `play`."""
        self._fw_set_playing(False)

    def stop(self, keep_state: bool = False) -> None:
        """Stops and rewinds. Properties go back to their first keys, unless `keep_state`."""
        self._fw_set_playing(False)
        self._fw_queued = ()
        self.seek(0.0, update=not keep_state)

    def seek(self, seconds: float, update: bool = False) -> None:
        """Jumps to a time, with none of the calls on the way. `update` sets the properties now."""
        seconds = checked("seconds", seconds, not_nan)
        if self._fw_assigned:
            self._fw_playback.take += 1
            self._fw_playback.position = float(clamp(seconds, 0.0, self.current_animation_length))
            self._fw_playback.is_first_step = True
            if update:
                self._fw_show()

    def advance(self, delta: float) -> None:
        """Moves the playing animation on by hand. `advance(0)` shows its first keys at once."""
        self._fw_playback.advance(self, checked("delta", delta, finite))

    @cached_property
    def _fw_libraries(self) -> dict[str, AnimationLibrary]:
        return {}

    @cached_property
    def _fw_bindings(self) -> dict[tuple[Animation, str], BoundAnimation]:
        return {}

    def _fw_binding(self) -> BoundAnimation:
        key = self.get_animation(self._fw_assigned), self.root_node
        bound = self._fw_bindings.get(key)
        if bound is None or bound.is_stale():
            bound = self._fw_bindings[key] = BoundAnimation(key[0], self.get_node(self.root_node))
            follow(key[0], self, "_fw_unbind")
        self._fw_playback.take_up(bound)
        return bound

    def _fw_unbind(self) -> None:
        self._fw_bindings.clear()

    def _fw_show(self) -> None:
        if self._fw.is_inside_tree:  # a listener may have removed it
            self._fw_binding().jump_to(self._fw_playback.position)

    def _fw_finish(self) -> None:
        finished = self._fw_assigned
        self._fw_set_playing(False)
        try:
            self.animation_finished.emit(finished)
        finally:
            self._fw_play_next(finished)

    def _fw_play_next(self, finished: str) -> None:
        if (queued := self._fw_queued) and not self._fw.is_freed:
            self.play(queued[0])
            self._fw_queued = queued[1:]
            if queued[0] == finished:
                self._fw_show()
            else:
                self.animation_changed.emit(finished, queued[0])

    def _fw_set_playing(self, playing: bool) -> None:
        self._fw_playback.is_playing = playing
        self._fw_playback.take += 1
        in_ticks = self.callback_mode_process == TweenProcessMode.PHYSICS
        self._fw_set_hook("_fw_process", playing and not in_ticks)
        self._fw_set_hook("_fw_physics_process", playing and in_ticks)

    def _fw_ready(self) -> None:
        if self.autoplay:
            self.play(self.autoplay)
            self._fw_show()

    def _fw_exit_tree(self) -> None:
        self._fw_unbind()  # its paths may lead elsewhere when it comes back
        self._fw_playback.bound = None

    def _fw_process(self, delta: float) -> None:
        self._fw_playback.step(self, delta)

    _fw_physics_process = _fw_process
