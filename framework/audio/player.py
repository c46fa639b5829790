"""`AudioStreamPlayer`."""

from __future__ import annotations

import os
from collections.abc import Sequence

from framework.audio.randomizer import as_stream
from framework.audio.server import MASTER, AudioServer, Voice, db_to_linear, linear_to_db
from framework.audio.stream import AudioStream
from framework.core import Property, Signal
from framework.core.conversions import checked, not_nan, positive
from framework.core.scalars import TIME_SLACK
from framework.scene import Node


class AudioStreamPlayer(Node):
    """Plays a sound. It rests while it is paused or outside the tree, and ignores `time_scale`."""

    finished = Signal[()]()
    """Emitted when a sound reaches its end, and not when it is stopped or loops."""

    volume_db = Property(0.0, not_nan, "_fw_adjust")
    """0 leaves a sound as it is, and each -6 about halves it."""
    pitch_scale = Property(1.0, positive, "_fw_adjust")
    """2 plays an octave higher, in half the time."""
    autoplay = False
    """Whether it plays when it is ready."""
    stream_paused = Property(False, bool, "_fw_adjust")
    """Holds its sounds where they are."""
    max_polyphony = 1
    """How many of its sounds may overlap. One more stops the oldest."""
    looping = Property[bool | None](None)
    """Whether the sounds that it starts loop. With None, the stream's `loop` decides."""

    _fw_derived = ("playing",)
    _fw_muted_hooks = frozenset({"_fw_process"})
    _fw_audio_stream: AudioStream | None = None
    _fw_bus_name = MASTER
    _fw_voices: tuple[Voice, ...] = ()

    @property
    def stream(self) -> AudioStream | None:
        """Its sound, which may be given as a path. Setting it stops what is playing."""
        return self._fw_audio_stream

    @stream.setter
    def stream(self, stream: AudioStream | str | os.PathLike[str] | None) -> None:
        self._fw_audio_stream = as_stream(stream)
        self.stop()

    @property
    def bus(self) -> str:
        """The name of the bus that it plays through."""
        return self._fw_bus_name

    @bus.setter
    def bus(self, name: str) -> None:
        if self._fw.is_inside_tree:
            self._fw_server().get_bus(name)
        self._fw_bus_name = name
        self._fw_adjust()

    @property
    def volume_linear(self) -> float:
        """`volume_db` as a factor, which suits a slider."""
        return db_to_linear(self.volume_db)

    @volume_linear.setter
    def volume_linear(self, factor: float) -> None:
        self.volume_db = linear_to_db(factor)

    @property
    def playing(self) -> bool:
        """Whether a sound is under way, and not held by `stream_paused`. Setting it plays or stops."""
        return bool(self._fw_voices) and not self.stream_paused

    @playing.setter
    def playing(self, playing: bool) -> None:
        if not playing:
            self.stop()
        elif self._fw.tree is None:
            self.autoplay = True
        else:
            self.play()

    def is_playing(self) -> bool:
        """`playing`."""
        return self.playing

    def play(self, from_position: float = 0.0) -> None:
        """Starts its stream, if it has one, from a time in seconds."""
        server, from_position = self._fw_server(), checked("the position", from_position, not_nan)
        server.get_bus(self._fw_bus_name)
        if self._fw_audio_stream is None or self._fw.is_freed or not self._fw_audio_stream.get_length():
            return
        server._vary(voice := Voice(self, self._fw_audio_stream, 0.0))
        if self.looping is not None:
            voice.stream = voice.stream.duplicate(loop=self.looping)
        voice.position, voice.is_settled = min(max(0.0, from_position), voice.stream.get_length()), self._fw_is_placed()
        self._fw_keep((*self._fw_voices, voice)[-max(self.max_polyphony, 1) :])
        self._fw.on_free("voices", self.stop)  # each refers back to it
        self.stream_paused = False
        server.voice_started.emit(voice)

    def stop(self) -> None:
        """Stops all its sounds, with no `finished`."""
        self._fw_keep(())

    def seek(self, position: float) -> None:
        """Jumps to a time, if it is playing."""
        if self._fw_voices:
            was_paused = self.stream_paused
            position = checked("the position", position, not_nan)
            self.stop()
            self.play(position)
            self.stream_paused = was_paused

    def get_playback_position(self) -> float:
        """How many seconds into the stream its latest sound is, or 0."""
        return self._fw_voices[-1].position if self._fw_voices else 0.0

    def get_gains(self) -> tuple[float, float]:
        """How loud it is in the left and right speakers, as factors, with its buses included."""
        gain = self.volume_linear * self._fw_server().get_bus(self._fw_bus_name).get_gain()
        return gain, gain

    def _fw_server(self) -> AudioServer:
        return self.get_tree().service(AudioServer)

    def _fw_add_voice(self, stream: AudioStream, position: float) -> Voice:
        """For an animation's audio track, whose sounds are apart from `stream` and `max_polyphony`."""
        self._fw_server()._vary(voice := Voice(self, stream, position))
        self._fw_keep((*self._fw_voices, voice))
        self._fw.on_free("voices", self.stop)
        self._fw_server().voice_started.emit(voice)
        return voice

    def _fw_remove_voice(self, voice: Voice) -> None:
        if voice in self._fw_voices:
            self._fw_keep(tuple(each for each in self._fw_voices if each is not voice))

    def _fw_keep(self, voices: tuple[Voice, ...]) -> None:
        stopped = [voice for voice in self._fw_voices if not voice.is_finished and voice not in voices]
        for voice in stopped:
            voice.is_stopped = True
        self._fw_voices = voices
        self._fw_set_hook("_fw_process", bool(voices))
        self._fw_announce(stopped)

    def _fw_adjust(self) -> None:
        self._fw_announce(self._fw_voices)

    def _fw_announce(self, voices: Sequence[Voice]) -> None:
        if voices and self._fw.is_inside_tree and not self._fw.is_freed:
            for voice in voices:
                self._fw_server().voice_changed.emit(voice)

    def _fw_is_placed(self) -> bool:
        return True

    def _fw_ready(self) -> None:
        super()._fw_ready()
        if self.autoplay:
            self.play()

    def _fw_process(self, delta: float) -> None:
        if self.stream_paused:
            return
        elapsed = self.get_tree().unscaled_delta * self.pitch_scale
        has_finished = False
        for voice in self._fw_voices:
            voice.position += elapsed * voice.pitch
            length = voice.stream.get_loop_end() if voice.stream.loop else voice.stream.get_length()
            if voice.position < length - TIME_SLACK:
                continue
            if voice.stream.loop:
                start = voice.stream.get_loop_start()
                voice.position = start + max(voice.position - length, 0.0) % (length - start)
            else:
                voice.is_finished = has_finished = True
        if has_finished:
            self._fw_keep(tuple(voice for voice in self._fw_voices if not voice.is_finished))
            self.finished.emit()
