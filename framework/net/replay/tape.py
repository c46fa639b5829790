"""One pawn's input, tick by tick: what a ghost runs on."""

from __future__ import annotations

import os
from collections.abc import Iterable

from framework.control import Controls, Pawn
from framework.core.assets import globalize_path
from framework.core.files import replacing
from framework.movement import InputState
from framework.movement.fields import input_fields, pack_input, packed_size, unpack_input
from framework.net.replay.stream import ReplayError, StreamReader, StreamWriter
from framework.scene import Node

_SHAPES = {"tape": (list, bytes)}


class InputTape(list[InputState]):
    """A list with one `InputState` for each tick, which can be saved."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file. An older file is replaced only once the new one is whole."""
        stream, input_type = StreamWriter("tape"), type(self[0]) if self else InputState
        packed = list(map(pack_input, self))
        for each in set(packed):
            unpack_input(input_type, each)  # raises ValueError for what could not be loaded again
        stream.add("tape", _field_names(input_type), b"".join(packed))
        stream.end()
        with replacing(globalize_path(path)) as draft:
            draft.write_bytes(stream.take())

    @classmethod
    def load(cls, path: str | os.PathLike[str], input_type: type[InputState] = InputState) -> InputTape:
        """Reads a saved tape. Raises `ReplayError` if it is damaged, or has other fields than `input_type`."""
        reader = StreamReader(path, "tape", _SHAPES)
        if len(records := list(reader)) != 1:
            raise reader.damaged("it was cut short")
        _, names, data = records[0]
        if data and names != _field_names(input_type):
            raise ReplayError(f"{path} is from another game: its input fields are not {input_type.__name__}'s")
        size = packed_size(input_type)
        try:
            return cls(unpack_input(input_type, data[start : start + size]) for start in range(0, len(data), size))
        except ValueError as error:
            raise reader.damaged(error) from None


class TapeRecorder(Node):
    """Add it to a pawn, and it appends that pawn's input to `tape` on every tick."""

    def __init__(self, **properties: object) -> None:
        self.tape = InputTape()
        """What it has recorded so far."""
        super().__init__(**properties)

    def _physics_process(self, delta: float) -> None:
        if not isinstance(parent := self.get_parent(), Pawn):
            raise TypeError(f"a TapeRecorder must be the child of a pawn, and not of {parent!r}")
        self.tape.append(parent.input_state)


class TapeControls(Controls):
    """Plays a tape, and then lets go. A pawn that starts where the recorded one did follows it exactly."""

    is_finished = False
    """Whether the tape has run out."""

    def __init__(self, tape: Iterable[InputState]) -> None:
        self._fw_states = iter(tape)

    def update_continuous_state(self) -> None:
        """Takes the next tick's input."""
        state = next(self._fw_states, None)
        self.is_finished = state is None
        self.assume(state or self.pawn.input_type())


def _field_names(input_type: type[InputState]) -> list[str]:
    return [f"{field.name}: {field.kind.__name__}" for field in input_fields(input_type)]
