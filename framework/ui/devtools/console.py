"""The panel in which commands are typed."""

from __future__ import annotations

from collections import deque
from itertools import takewhile
from math import inf

from framework.input import InputEvent, InputEventKey, Key
from framework.ui.containers.box import VBoxContainer
from framework.ui.containers.scroll import ScrollContainer
from framework.ui.devtools.commands import CommandLineError, Commands
from framework.ui.enums import AutowrapMode, BuiltInTheme, LayoutPreset, ScrollMode, SizeFlags
from framework.ui.events import key_of
from framework.ui.widgets.label import Label
from framework.ui.widgets.line_edit import LineEdit
from framework.ui.widgets.popup import Popup

_MAX_LINES = 300
_MAX_LINE_LENGTH = 500


class Console(Popup):
    """Up and Down go through earlier lines, Tab completes a command, and the page keys scroll."""

    built_in_theme = BuiltInTheme.FRAMEWORK

    def __init__(self) -> None:
        super().__init__(name="Console", anchors_preset=LayoutPreset.TOP_WIDE, anchor_bottom=0.45)
        self.lines: deque[str] = deque(["Type help for the list of commands."], maxlen=_MAX_LINES)
        self._fw_history: deque[str] = deque([""], maxlen=_MAX_LINES)  # the latest first, after the line being typed
        self._fw_recalled = 0
        column = self.add_child(VBoxContainer(separation=8))
        self._fw_scroll = column.add_child(ScrollContainer(horizontal_scroll_mode=ScrollMode.DISABLED))
        self._fw_scroll.size_flags_vertical = SizeFlags.EXPAND_FILL
        self._fw_output = self._fw_scroll.add_child(
            Label(name="Output", autowrap_mode=AutowrapMode.WORD_SMART, font_size=14)
        )
        self.field = column.add_child(LineEdit(name="Command", placeholder_text="command"))
        self.field.text_submitted.connect(self._fw_submit)
        self.field.gui_input.connect(self._fw_edit)

    def write(self, text: str) -> None:
        self.lines += (line[:_MAX_LINE_LENGTH] for line in text.splitlines())
        if self.visible:
            self._fw_fill_popup()

    def clear(self) -> None:
        self.lines.clear()

    def _fw_fill_popup(self) -> None:
        self._fw_output.text = "\n".join(self.lines)
        self._fw_scroll.scroll_vertical = inf

    def _fw_submit(self, line: str) -> None:
        if not line.strip():
            return
        self.field.text, self._fw_recalled = "", 0
        self._fw_history[0] = line
        self._fw_history.appendleft("")
        self.write(f"> {line}")
        try:
            self.write(self.get_tree().service(Commands).run(line))
        except CommandLineError as error:
            self.write(str(error))

    def _fw_edit(self, event: InputEvent) -> None:
        if not (isinstance(event, InputEventKey) and event.pressed):
            return
        match key := key_of(event):
            case Key.UP | Key.DOWN:
                self._fw_recall(1 if key == Key.UP else -1)
            case Key.PAGEUP | Key.PAGEDOWN:
                self._fw_scroll.scroll_vertical += self._fw_scroll.size.y * (-1 if key == Key.PAGEUP else 1)
            case Key.TAB:
                self._fw_complete()
            case _:
                return
        self.accept_event()

    def _fw_recall(self, step: int) -> None:
        if not self._fw_recalled:
            self._fw_history[0] = self.field.text
        self._fw_recalled = max(0, min(self._fw_recalled + step, len(self._fw_history) - 1))
        self.field.text = self._fw_history[self._fw_recalled]

    def _fw_complete(self) -> None:
        typed = self.field.text.strip().casefold()
        names = [each for each in self.get_tree().service(Commands).get_names() if each.startswith(typed)]
        if names:
            shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
            self.field.text = "".join(letters[0] for letters in shared) + " " * (len(names) == 1)
        if len(names) > 1:
            self.write("   ".join(names))
