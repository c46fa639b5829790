"""`AnimationPlayer`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from framework.core import Property, Signal, UnknownNameError, clamp
from framework.core.conversions import checked, finite, not_nan, not_negative
from framework.scene.animation.cues import STOP
from framework.scene.animation.easing import EaseType, TransitionType
from framework.scene.animation.keys import LoopMode, excuse
from framework.scene.animation.mixer import AnimationCallbackModeDiscrete, AnimationMixer
from framework.scene.animation.playback import Playback
from framework.scene.animation.tracks import BoundAnimation

if TYPE_CHECKING:
    from framework.scene.animation.fades import Fades

_ANY = "*"
_WHOLE = -1.0, -1.0
_BLENDS_STEPS = AnimationCallbackModeDiscrete.FORCE_CONTINUOUS


class AnimationPlayer(AnimationMixer):
    """Plays one `Animation` at a time on the nodes round it, and can fade from one to the next."""

    animation_changed = Signal[str, str]()
    """Emitted with the old name and the new when a queued animation starts."""
    current_animation_changed = Signal[str]()
    """Emitted when another animation is assigned, and with "" when it stops or finishes."""

    autoplay = ""
    """The animation to play when it is ready."""
    speed_scale = Property(1.0, finite)
    playback_default_blend_time = Property(0.0, not_negative)
    """The seconds that a cross-fade takes, if neither `play` nor `blend_times` says."""
    playback_auto_capture = True
    """Whether tracks whose mode is CAPTURE blend in from the values that they find."""
    playback_auto_capture_duration = Property(-1.0, finite)
    """How long that takes. Below zero, until their first keys."""
    playback_auto_capture_transition_type = Property(TransitionType.LINEAR, TransitionType)
    playback_auto_capture_ease_type = Property(EaseType.IN, EaseType)

    _fw_assigned = ""
    _fw_queued: tuple[str, ...] = ()
    _fw_section = _WHOLE
    _fw_fades: Fades | None = None
    _fw_has_pose = False
    """Whether there is anything to fade out of."""
    _fw_blend_table: Mapping[str, Mapping[str, float]] = {}
    _fw_successors: Mapping[str, str] = {}
    _fw_derived = ("current_animation", "assigned_animation")
    _fw_playback: Playback

    def __new__(cls, *_: object, **__: object) -> Self:
        player = super().__new__(cls)
        player._fw_playback = Playback()
        player._fw_playback.is_advance_overridden = cls.advance is not AnimationPlayer.advance
        return player

    @property
    def blend_times(self) -> Mapping[str, Mapping[str, float]]:
        """The seconds to cross-fade from one animation to another, where "*" is any: `{"run": {"idle": 0.2}}`."""
        return {name: dict(times) for name, times in self._fw_blend_table.items()}

    @blend_times.setter
    def blend_times(self, table: Mapping[str, Mapping[str, float]]) -> None:
        self._fw_blend_table = {
            name: {to: checked("a blend time", seconds, not_negative) for to, seconds in times.items() if seconds}
            for name, times in table.items()
        }

    @property
    def next_animations(self) -> Mapping[str, str]:
        """What follows each animation: `{"land": "idle"}`."""
        return dict(self._fw_successors)

    @next_animations.setter
    def next_animations(self, table: Mapping[str, str]) -> None:
        self._fw_successors = {name: successor for name, successor in table.items() if successor}

    @property
    def current_animation(self) -> str:
        """The name of what is playing, or "". Setting it plays that, or stops."""
        return self._fw_assigned if self._fw_playback.is_playing else ""

    @current_animation.setter
    def current_animation(self, name: str) -> None:
        self.play(name) if name not in ("", STOP) else self.stop()

    @property
    def assigned_animation(self) -> str:
        """The name of what is playing, or played last. Setting it at rest chooses what `seek` and `play()` work on."""
        return self._fw_assigned

    @assigned_animation.setter
    def assigned_animation(self, name: str) -> None:
        if self._fw_playback.is_playing:
            return self.play(name)
        self.get_animation(name)
        self._fw_assigned, self._fw_section, self._fw_playback.position = name, _WHOLE, 0.0
        self._fw_playback.bound = None
        self._fw.emit("current_animation_changed", (name,))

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

    def get_playing_speed(self) -> float:
        """`speed_scale` times the speed given to `play`, or 0 if it is not playing."""
        return self.speed_scale * self._fw_playback.speed if self._fw_playback.is_playing else 0.0

    def set_blend_time(self, animation_from: str, animation_to: str, seconds: float) -> None:
        """Changes one of the `blend_times`."""
        for name in {animation_from, animation_to} - {_ANY}:
            self.get_animation(name)
        times = {**self._fw_blend_table.get(animation_from, {}), animation_to: seconds}
        self.blend_times = {**self._fw_blend_table, animation_from: times}

    def get_blend_time(self, animation_from: str, animation_to: str) -> float:
        """One of the `blend_times`, or 0."""
        return self._fw_blend_table.get(animation_from, {}).get(animation_to, 0.0)

    def animation_set_next(self, animation_from: str, animation_to: str) -> None:
        """Has one animation always followed by another, or by nothing if that is ""."""
        for name in filter(None, (animation_from, animation_to)):
            self.get_animation(name)
        self._fw_add_successors({animation_from: animation_to})

    def animation_get_next(self, animation_from: str) -> str:
        """What follows an animation, or ""."""
        return self._fw_successors.get(animation_from, "")

    def play(
        self, name: str = "", custom_blend: float = -1.0, custom_speed: float = 1.0, from_end: bool = False
    ) -> None:
        """Plays an animation, by default the assigned one. That one goes on from where it is, unless it has ended.

        `custom_blend` is the seconds to fade out of the last one. Below zero, `blend_times` and the default decide.
        """
        self._fw_play(name or self._fw_assigned, _WHOLE, custom_blend, custom_speed, from_end)

    def play_backwards(self, name: str = "", custom_blend: float = -1.0) -> None:
        """Plays an animation from its end."""
        self.play(name, custom_blend, -1.0, True)

    def play_section(
        self,
        name: str = "",
        start_time: float = -1.0,
        end_time: float = -1.0,
        custom_blend: float = -1.0,
        custom_speed: float = 1.0,
        from_end: bool = False,
    ) -> None:
        """Plays, or loops, the part of an animation between two times. One below zero means that end of it."""
        name = name or self._fw_assigned
        section = checked("start_time", start_time, finite), checked("end_time", end_time, finite)
        first, last = _within(section, self.get_animation(name).length)
        if first >= last:
            raise ValueError(f"a section must start before it ends, and this is from {first:g} to {last:g}")
        self._fw_play(name, section, custom_blend, custom_speed, from_end)

    def play_section_with_markers(
        self,
        name: str = "",
        start_marker: str = "",
        end_marker: str = "",
        custom_blend: float = -1.0,
        custom_speed: float = 1.0,
        from_end: bool = False,
    ) -> None:
        """`play_section` between two of the animation's markers."""
        animation = self.get_animation(name or self._fw_assigned)
        start, end = (animation.get_marker_time(each) if each else -1.0 for each in (start_marker, end_marker))
        self.play_section(name, start, end, custom_blend, custom_speed, from_end)

    def queue(self, name: str) -> None:
        """Plays an animation when those before it have finished. A looping one never does."""
        self.get_animation(name)
        if self._fw_playback.is_playing:
            self._fw_queued += (name,)
        else:
            self.play(name)

    def get_queue(self) -> list[str]:
        """The names of what is queued."""
        return list(self._fw_queued)

    def clear_queue(self) -> None:
        """Forgets what is queued."""
        self._fw_queued = ()

    def pause(self) -> None:
        """Holds it where it is, until `play`."""
        self._fw_set_playing(False)
        self._fw_cues.stop()

    def stop(self, keep_state: bool = False) -> None:
        """Stops and rewinds. Properties go back to their first keys, unless `keep_state`."""
        try:
            if self.has_animation(self._fw_assigned):
                self.seek(0.0, update=not keep_state)  # first, since one of those keys may say to play
        finally:
            self._fw_set_playing(False)
        self._fw_queued, self._fw_has_pose, self._fw_fades = (), False, None
        self._fw_cues.stop()
        self._fw.emit("current_animation_changed", ("",))

    def seek(self, seconds: float, update: bool = False, update_only: bool = False) -> None:
        """Jumps to a time, with none of the calls on the way. `update` sets the properties now.

        `update_only` is Godot's way to ask for no calls, and so changes nothing.
        """
        seconds = checked("seconds", seconds, not_nan)
        if self._fw_assigned:
            self._fw_playback.take += 1
            self._fw_playback.position = float(
                clamp(seconds, *_within(self._fw_section, self.current_animation_length))
            )
            self._fw_playback.is_first_step = True
            if update:
                self._fw_show()

    def advance(self, delta: float) -> None:
        """Moves the playing animation on by hand. `advance(0)` shows its first keys at once."""
        delta = checked("delta", delta, finite)
        self._fw_playback.advance(self, delta, delta)

    def clear_caches(self) -> None:
        super().clear_caches()
        self._fw_playback.bound = None

    def _fw_add_successors(self, table: Mapping[str, str]) -> None:
        self.next_animations = {**self._fw_successors, **table}

    _fw_more_successors = property(fset=_fw_add_successors)  # for a scene that adds to those of an instance

    def _fw_get_fades(self) -> Fades:
        if self._fw_fades is None:
            from framework.scene.animation.fades import Fades  # loaded only by a game that fades

            self._fw_fades = Fades()
        return self._fw_fades

    def _fw_is_fading(self) -> bool:
        return self._fw_fades is not None and not self._fw_fades.is_over()

    def _fw_play(self, name: str, section: tuple[float, float], blend: float, speed: float, from_end: bool) -> None:
        speed = checked("custom_speed", speed, finite)
        blend = blend if blend == -1.0 else checked("custom_blend", blend, finite)
        animation, playback, old_name = self.get_animation(name), self._fw_playback, self._fw_assigned
        self._fw_queued = (successor,) if (successor := self._fw_successors.get(name)) else ()
        is_same = name == old_name and (playback.bound is None or playback.bound.animation is animation)
        if is_same and playback.is_playing and section == self._fw_section:
            if animation.loop_mode != LoopMode.PINGPONG:  # which keeps its direction in the sign
                playback.speed = speed
            return
        bound = self._fw_bind(animation) if self._fw.is_inside_tree else None  # so that the call reports a wrong path
        self._fw_fade_out(old_name, name, blend)
        first, last = _within(section, animation.length)
        if not (is_same and first <= playback.position <= last) or playback.position == (first if from_end else last):
            playback.position = last if from_end else first
        self._fw_assigned, self._fw_section, self._fw_has_pose = name, section, True
        playback.speed, playback.is_first_step, playback.bound = speed, True, None
        self._fw_set_playing(True)
        if bound is not None:
            playback.take_up(bound, first, last)
            if bound.captured and self.playback_auto_capture:
                self._fw_capture(bound, from_end)
        if not is_same:
            self._fw_cues.stop_players()
            self._fw.emit("current_animation_changed", (name,))
        self._fw.emit("animation_started", (name,))

    def _fw_fade_out(self, old: str, new: str, seconds: float) -> None:
        if seconds < 0:
            time = self.get_blend_time
            seconds = (time(old, new) or time(_ANY, new) or time(old, _ANY)) if self._fw_blend_table else 0.0
            seconds = seconds or self.playback_default_blend_time
        if seconds and self._fw_has_pose and self._fw_playback.bound is not None:
            self._fw_get_fades().fade_out(self._fw_playback, seconds)
        elif self._fw_fades is not None:
            self._fw_fades.cut()

    def _fw_capture(self, bound: BoundAnimation, from_end: bool) -> None:
        if (seconds := self.playback_auto_capture_duration) < 0:
            now, tracks = self._fw_playback.position, (each.track for each in bound.captured)
            seconds = max(now - each.keys[-1].time if from_end else each.keys[0].time - now for each in tracks)
        if seconds > 0:
            values = [(each, each.sampler.accessor.read()) for each in bound.captured]
            curve = self.playback_auto_capture_transition_type, self.playback_auto_capture_ease_type
            self._fw_get_fades().capture(values, seconds, *curve)

    def _fw_binding(self) -> BoundAnimation:
        bound = self._fw_bind(self.get_animation(self._fw_assigned))
        self._fw_playback.take_up(bound, *_within(self._fw_section, bound.length))
        self._fw_choose_way(bound)
        return bound

    def _fw_choose_way(self, bound: BoundAnimation) -> None:
        blends_steps = self.callback_mode_discrete is _BLENDS_STEPS
        has_sounds = bound.has_cues or bool(self._fw_cues.sounds)
        self._fw_playback.is_mixed = self._fw_is_fading() or has_sounds or self.deterministic or blends_steps

    def _fw_resume(self) -> None:
        """Before the first step from a new place."""
        bound, position = self._fw_binding(), self._fw_playback.position
        bound.show_steps(position) if self._fw_playback.is_mixed else bound.jump_to(position)
        for event in bound.cues_under_way(position) if bound.has_cues else ():
            event.happen()

    def _fw_mix(self, delta: float, fading_delta: float, includes_start: bool) -> None:
        playback, state, mix = self._fw_playback, self._fw, self._fw_own_mix or self._fw_get_mix()
        take, bound, fades = playback.take, playback.bound, self._fw_fades or self._fw_get_fades()
        if bound is None:  # a listener has taken it out of the tree
            return
        has_ended = fades.fill(mix, self, delta, fading_delta, includes_start)
        mix.apply(lambda: playback.take == take and not state.is_freed)
        if (has_ended or fades.is_over()) and playback.take == take and not state.is_freed:
            self._fw_finish() if has_ended else self._fw_choose_way(bound)

    def _fw_show(self) -> None:
        if self._fw.is_inside_tree:  # a listener may have removed it
            self._fw_binding().jump_to(self._fw_playback.position)

    def _fw_finish(self) -> None:
        finished = self._fw_assigned
        self._fw_set_playing(False)
        if not self._fw_queued:
            self._fw_fades = None
            self._fw_cues.stop()
        try:
            self._fw.emit("animation_finished", (finished,))
        finally:
            if not (self._fw.is_freed or self._fw_playback.is_playing):
                self._fw_play_next(finished)

    def _fw_play_next(self, finished: str) -> None:
        if not (queued := self._fw_queued):
            return self._fw.emit("current_animation_changed", ("",))
        try:
            self.play(queued[0])
        except UnknownNameError as error:
            return excuse(self._fw_origin, f'the animation after "{finished}"', error)
        self._fw_queued = queued[1:] + self._fw_queued
        if queued[0] != finished:
            self._fw.emit("animation_changed", (finished, queued[0]))
        elif not self._fw_is_fading():
            self._fw_show()

    def _fw_is_running(self) -> bool:
        return self._fw_playback.is_playing

    def _fw_set_playing(self, playing: bool) -> None:
        playback = self._fw_playback
        playback.take += 1
        if playback.is_playing != playing:
            playback.is_playing = playing
            self._fw_set_hooks()

    def _fw_ready(self) -> None:
        if not self.autoplay:
            return
        try:
            self.play(self.autoplay)
        except (LookupError, ValueError) as error:
            return excuse(self._fw_origin, f'the autoplay of "{self.autoplay}"', error)
        if self._fw_origin is None:
            self._fw_show()
        elif self.active and self._fw.is_inside_tree:
            self._fw_playback.advance(self, 0.0, 0.0)  # Godot's first frame then moves it on

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_playback.bound, self._fw_fades = None, None

    def _fw_process(self, delta: float) -> None:
        self._fw_playback.step(self, delta)

    _fw_physics_process = _fw_process


def _within(section: tuple[float, float], length: float) -> tuple[float, float]:
    start, end = section
    return start if 0 <= start <= length else 0.0, end if 0 <= end <= length else float(length)
