"""The sounds that audio tracks have started, and the players that animation tracks have."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from framework.scene.animation.animation import Animation
from framework.scene.animation.keys import LoopMode, Sound, Track, TrackType, plain_path
from framework.scene.node import Node

STOP = "[stop]"
_MAX_VOICES = 32
Part = tuple[Animation, str]
"""An animation, and the path of one of its tracks."""


class _Playing(NamedTuple):
    voice: Any
    part: Part
    uses_blend: bool
    end: float


class Cues:
    """It knows audio players and animation players by their hooks, and holds them by their `NodeState`."""

    def __init__(self) -> None:
        self.sounds: list[_Playing] = []
        self._players: dict[Any, None] = {}

    def starter_for(self, animation: Animation, track: Track, node: Node) -> Callable[..., None]:
        """A function of a key's value and, optionally, of how many seconds ago it should have started."""
        if track.kind is TrackType.AUDIO:
            if not hasattr(node, "_fw_add_voice"):
                raise TypeError(f'an audio track needs an audio player, and "{track.path}" is not one')
            return partial(self._start_sound, node._fw, (animation, plain_path(track.path)), track.uses_blend)
        if not hasattr(node, "_fw_playback"):
            raise TypeError(f'an animation track needs an AnimationPlayer, and "{track.path}" is not one')
        return partial(self._start_player, node._fw)

    def follow(self, weights: Mapping[Part, float]) -> None:
        """Makes each sound as loud as its animation's share of the mix, and ends those that are cut short."""
        for voice, part, uses_blend, end in self.sounds:
            voice.gain = weights.get(part, 0.0) if uses_blend else 1.0
            if voice.position >= end or (voice.stream.loop and uses_blend and part not in weights):
                _end(voice)
        self.sounds = [each for each in self.sounds if not (each.voice.is_stopped or each.voice.is_finished)]

    def stop_sounds(self, part: Part | None = None) -> None:
        for each in self.sounds:
            if part in (None, each.part):
                _end(each.voice)
        self.sounds = [each for each in self.sounds if not each.voice.is_stopped]

    def stop_players(self) -> None:
        players, self._players = self._players, {}
        for state in players:
            if not state.is_freed:
                state.node.stop(True)

    def stop(self) -> None:
        self.stop_sounds()
        self.stop_players()

    def _start_sound(self, state: Any, part: Part, uses_blend: bool, sound: Sound, late: float = 0.0) -> None:
        if late:
            self.stop_sounds(part)
        if sound.stream is None or not state.is_inside_tree:
            return
        if len(self.sounds) >= _MAX_VOICES:
            _end(self.sounds.pop(0).voice)
        end = sound.stream.get_length() - sound.end_offset
        if (position := sound.start_offset + late) < end:
            voice = state.node._fw_add_voice(sound.stream, position)
            self.sounds.append(_Playing(voice, part, uses_blend, end if sound.end_offset else float("inf")))

    def _start_player(self, state: Any, name: str, late: float = 0.0) -> None:
        player = state.node
        if name == STOP:
            if state in self._players:
                del self._players[state]
                player.stop()
            return
        player.play(name)
        self._players[state] = None
        if late and not state.is_freed:
            animation = player.get_animation(name)
            if animation.loop_mode == LoopMode.PINGPONG:
                late = animation.length - abs(late % (2 * animation.length) - animation.length)
            player.seek(late % animation.length if animation.loop_mode == LoopMode.LINEAR else late, update=True)


def _end(voice: Any) -> None:
    voice.player._fw_remove_voice(voice)
