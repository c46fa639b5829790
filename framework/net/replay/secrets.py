"""Keeps what is typed into a secret field out of a recording."""

from __future__ import annotations

from framework.input import InputEvent, InputEventComposition, InputEventKey, Key
from framework.input.router import source_of
from framework.scene import InputTrace, SceneTree

_LEAVING_KEYS = (Key.ENTER, Key.KP_ENTER, Key.TAB, Key.ESCAPE)  # a replay needs these to get out of the field


class SecretFilter:
    """Which field a key reaches is known only once it has been dispatched, so ask after the frame."""

    def __init__(self, tree: SceneTree) -> None:
        self._input = tree.input
        self._shown_openly: list[InputEvent] = []
        self._saw_secret = False
        self.has_withheld = False
        """Whether it has kept anything out. The game may have copied that to any of its text or lists since."""
        self._written_presses: set[object] = set()

    def note(self, trace: InputTrace) -> None:
        if trace.is_secret:
            self._saw_secret = True
        elif isinstance(trace.event, InputEventKey):
            self._shown_openly.append(trace.event)

    def is_touched(self) -> bool:
        """Whether a secret field had focus at any time since `next_frame`."""
        return self._saw_secret or self._input.is_text_input_secret()

    def allows(self, event: InputEvent) -> bool:
        if isinstance(event, InputEventComposition):
            return not (event.text and self.is_touched())
        if not isinstance(event, InputEventKey):
            return True
        source = source_of(event)
        if not event.pressed:
            was_written = source in self._written_presses
            self._written_presses.discard(source)
            return was_written
        if self.is_touched() and event not in self._shown_openly and event.keycode not in _LEAVING_KEYS:
            self.has_withheld = True
            return False
        if event.echo:
            return source in self._written_presses
        self._written_presses.add(source)
        return True

    def filter_paste(self, text: str) -> str:
        is_secret = self._input.is_text_input_secret()
        self.has_withheld |= is_secret
        return "" if is_secret else text

    def next_frame(self) -> None:
        self._shown_openly.clear()
        self._saw_secret = self._input.is_text_input_secret()
