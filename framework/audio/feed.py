"""Turns what a tree's players and buses do into orders for a mixer."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary, finalize

from framework.audio.server import AudioServer, Voice
from framework.mixing.channel import SILENT, Settings
from framework.mixing.mixer import BusState, Order
from framework.mixing.sound import Sound
from framework.scene import SceneTree

MAX_VOICES = 64
_MAX_GAIN = _MAX_PITCH = 1000.0


class _Followed:
    def __init__(self, number: int, voice: Voice) -> None:
        self.number, self.sound, self.start = number, voice.stream._fw_sound, voice.position
        self.wanted = Settings("", SILENT, 1.0, None, True)
        self.sent: Settings | None = None


class Feed:
    """An effect is sent as it is played, however slow the rest of the frame is. All else goes at the frame's end."""

    def __init__(self, tree: SceneTree, send: Callable[[list[Order]], object]) -> None:
        self._send, self._server = send, tree.service(AudioServer)
        self._numbers = count()
        self._orders: list[Order] = []
        self._gone: list[int] = []
        self._sounds: WeakKeyDictionary[Sound, int] = WeakKeyDictionary()
        self._voices: dict[Voice, _Followed] = {}
        self._new: dict[Voice, None] = {}  # of this frame
        self._buses: list[BusState] = []
        self._bus_gains: dict[str, float] = {}
        self._connections: list[tuple[Any, Any]] = [
            (self._server.voice_started, self.add),
            (self._server.voice_changed, self._on_change),
            (tree.physics_processed, self._on_tick),
            (tree.frame_pre_draw, self._update),
        ]
        for signal, method in self._connections:
            signal.connect(method)

    def close(self) -> None:
        while self._connections:
            signal, method = self._connections.pop()
            signal.disconnect(method)

    def add(self, voice: Voice) -> None:
        self._voices[voice], self._new[voice] = _Followed(next(self._numbers), voice), None
        self._follow_buses()
        self._follow(voice)
        if self._is_urgent(voice) and voice.is_settled:
            self._tell(voice)
            self._flush()

    def _is_urgent(self, voice: Voice) -> bool:
        """The parts of a piece of music must start together, so long sounds and loops wait for each other."""
        return len(self._voices) <= MAX_VOICES and not (voice.stream.loop or voice.stream._fw_sound.decoder)

    def _on_change(self, voice: Voice) -> None:
        """A game often sets a sound's volume or pitch just after playing it."""
        if voice in self._voices and self._voices[voice].sent and (voice in self._new or voice.is_stopped):
            self._follow(voice)
            self._tell(voice)
            self._flush()

    def _on_tick(self) -> None:
        if self._new:
            self._follow_buses()
            for voice in [each for each in self._new if each in self._voices and self._is_urgent(each)]:
                self._follow(voice)
                self._tell(voice)
            self._flush()

    def _update(self) -> None:
        self._new.clear()
        self._follow_buses()
        for voice in self._voices:
            self._follow(voice)
        if len(self._voices) > MAX_VOICES:
            self._make_room()
        for voice, followed in list(self._voices.items()):
            if followed.wanted is not followed.sent or voice.is_stopped or voice.is_finished:
                self._tell(voice)
        while self._gone:
            self._orders.append(("forget", self._gone.pop()))
        self._flush()

    def _follow_buses(self) -> None:
        buses = self._server._buses
        states = [
            BusState(name, bus.send, _limited(0.0 if bus.mute else bus.volume_linear), bus._fw_effects_in_use())
            for name, bus in buses.items()
        ]
        if states != self._buses:
            self._buses, self._bus_gains = states, {name: bus.get_gain() for name, bus in buses.items()}
            self._orders.append(("route", states))

    def _follow(self, voice: Voice) -> None:
        followed, player = self._voices[voice], voice.player
        if followed.sound is not voice.stream._fw_sound:  # it has been loaded again, in another language
            self._orders.append(("stop", followed.number))
            followed = self._voices[voice] = _Followed(next(self._numbers), voice)
        bus, gains, pitch, _, is_held = followed.wanted
        if not (voice.is_stopped or (voice.is_finished and (player._fw.is_freed or not player._fw.is_inside_tree))):
            is_held = not voice.is_finished and (player.stream_paused or not player.can_process())
            if not is_held and (bus_gain := self._bus_gains.get(player.bus)) is not None:
                # A game may override `get_gains`, which counts the buses. The mixer applies those after their effects.
                (left, right), factor = player.get_gains(), bus_gain and voice.gain * voice.level / bus_gain
                bus, gains = player.bus, (_limited(left * factor), _limited(right * factor))
                pitch = min(player.pitch_scale * voice.pitch, _MAX_PITCH)
        if (settings := (bus, gains, pitch, voice.stream._fw_loop_rows(), is_held)) != followed.wanted:
            followed.wanted = Settings(*settings)

    def _tell(self, voice: Voice) -> None:
        """One that has finished is left to play out, even if its node is freed: the speakers are a little behind."""
        followed = self._voices[voice]
        number, wanted = followed.number, followed.wanted
        is_cut = wanted.is_held if voice.is_finished else voice.is_stopped
        if is_cut:
            self._orders.append(("stop", number))
        elif followed.sent is None:
            sound = followed.sound
            self._orders.append(("start", number, self._number_of(sound), followed.start * sound.mix_rate, wanted))
        elif wanted != followed.sent:
            self._orders.append(("change", number, wanted))
        followed.sent = wanted
        if is_cut or (voice.is_finished and wanted.loop is None):
            del self._voices[voice]

    def _number_of(self, sound: Sound) -> int:
        if sound not in self._sounds:
            number = self._sounds[sound] = next(self._numbers)
            finalize(sound, self._gone.append, number)
            self._orders.append(("keep", number, copy(sound)))  # a mixer in this process must not keep it alive
        return self._sounds[sound]

    def _make_room(self) -> None:
        """Silences the quietest, with loops last so that effects do not cut the music. They keep their place."""

        def importance(followed: _Followed) -> tuple[bool, float]:
            bus, gains, _, loop, _ = followed.wanted
            return any(gains) and loop is not None, max(gains) * self._bus_gains.get(bus, 0.0)

        audible = [each for voice, each in self._voices.items() if not (each.wanted.is_held or voice.is_stopped)]
        for followed in sorted(audible, key=importance)[:-MAX_VOICES]:
            followed.wanted = followed.wanted._replace(gains=SILENT)

    def _flush(self) -> None:
        if self._orders and self._connections:
            orders, self._orders = self._orders, []
            self._send(orders)


def _limited(gain: float) -> float:
    return gain if 0 < gain < _MAX_GAIN else _MAX_GAIN if gain > 0 else 0.0
