"""`InputDebugger`, which answers "who took my input?"."""

from __future__ import annotations

from collections import deque
from functools import cached_property

from framework.canvas import CanvasLayer
from framework.core import Property
from framework.input import InputEvent, InputEventAxis, InputEventKey, InputEventMouseMotion
from framework.input.builtin_actions import is_builtin
from framework.input.keys import SPECIAL
from framework.scene import InputTrace, ProcessMode
from framework.ui.devtools.commands import CommandLineError, Commands
from framework.ui.devtools.console import Console
from framework.ui.enums import BuiltInTheme, LayoutPreset
from framework.ui.events import key_of, source_of
from framework.ui.parts import Part
from framework.ui.routing.picking import is_within
from framework.ui.widgets.label import Label
from framework.ui.widgets.shortcut import Shortcut

_SHOWN_EVENTS = 14
_SHOWN_NAMES = 3
_HEADING = "Who took my input?"


def _as_key_name(name: str) -> str:
    Shortcut(events=name or ())  # which refuses one that is misspelt
    return name


class InputDebugger(CanvasLayer):
    """A console, and an overlay of each event's actions and of who took it: `add_child(InputDebugger())`.

    While both are closed it traces nothing and has no Controls.
    """

    console_key = Property("grave", _as_key_name)
    """The key that opens and closes the console, by its project.yaml name. Empty for none."""
    trace_key = Property("f12", _as_key_name)
    """The key that shows and hides the overlay. Empty for none."""
    tracing = Property(False, bool, "_fw_tracing_changed")
    """Whether the overlay is on."""

    _fw_is_ui = True
    layer = 900
    process_mode = ProcessMode.ALWAYS
    _fw_trace_stream: object = None  # what the last line is about, if a later event may replace it

    def get_trace_lines(self) -> list[str]:
        """What the overlay lists, from the oldest. Keys typed into a secret field are not named."""
        return list(self._fw_trace_lines)

    def open_console(self) -> None:
        """Opens the console, which takes all input until it is closed."""
        self._fw_console.popup()

    def close_console(self) -> None:
        """Closes the console."""
        if self.is_console_open():
            self._fw_console.hide()

    def is_console_open(self) -> bool:
        """Whether the console is open."""
        return (console := InputDebugger._fw_console.existing(self)) is not None and console.visible

    def write(self, text: str) -> None:
        """Adds text to the console's output."""
        self._fw_console.write(text)

    def get_console_lines(self) -> list[str]:
        """The console's output, from the oldest line."""
        return list(self._fw_console.lines)

    @Part
    def _fw_console(self) -> Console:
        return Console()

    @Part
    def _fw_trace_label(self) -> Label:
        label = Label(name="Trace", theme_type_variation="Overlay", built_in_theme=BuiltInTheme.FRAMEWORK)
        label.set_anchors_and_offsets_preset(LayoutPreset.BOTTOM_LEFT, margin=8)
        return label

    @cached_property
    def _fw_trace_lines(self) -> deque[str]:
        return deque(maxlen=_SHOWN_EVENTS)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_toggle_keys = [Shortcut(events=key or ()) for key in (self.console_key, self.trace_key)]
        register = self.get_tree().service(Commands).register
        register("trace_input", self._fw_trace_input, "Shows or hides who takes each input event.")
        register("bindings", self._fw_list_bindings, "Lists the game's actions and their controls.")
        register("focus", self._fw_describe_focus, "Says which Controls have the focus.")
        register("tree", self._fw_list_children, "Lists the children of a node.")
        register("clear", self._fw_clear_console, "Empties the console.")
        self._fw_tracing_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self.get_tree().input_traced.disconnect(self._fw_note_trace)

    def _input(self, event: InputEvent) -> None:
        if not isinstance(event, InputEventKey) or not event.pressed:
            return
        is_console_key, is_trace_key = (each.matches_event(event) for each in self._fw_toggle_keys)
        is_being_typed = key_of(event) < SPECIAL and self.input.is_text_input_active() and not self.is_console_open()
        if (is_console_key or is_trace_key) and not is_being_typed:
            self.get_tree().root.set_input_as_handled()
            if is_trace_key and not event.echo:
                self.tracing = not self.tracing
            elif not event.echo:
                (self.close_console if self.is_console_open() else self.open_console)()

    def _fw_tracing_changed(self) -> None:
        if not self._fw.is_inside_tree:
            return
        traced, is_on = self.get_tree().input_traced, self.tracing
        (traced.connect if is_on else traced.disconnect)(self._fw_note_trace)
        if is_on:
            self._fw_show_trace()
        elif (label := InputDebugger._fw_trace_label.existing(self)) is not None:
            label.free()
            self._fw_trace_stream = None
            self._fw_trace_lines.clear()

    def _fw_note_trace(self, trace: InputTrace) -> None:
        """A run of movement or repeats that all meet one fate is a single line, kept up to date."""
        if not self.tracing or (trace.node is not None and is_within(trace.node, self)):
            return
        event = trace.event
        is_stream = isinstance(event, InputEventMouseMotion | InputEventAxis) or event.is_echo()
        stream = (source_of(event), id(trace.node)) if is_stream and not trace.is_secret else None
        if stream is not None and stream == self._fw_trace_stream:
            self._fw_trace_lines.pop()
        self._fw_trace_stream = stream
        self._fw_trace_lines.append(_with_short_path(trace))
        self._fw_show_trace()

    def _fw_show_trace(self) -> None:
        self._fw_trace_label.text = "\n".join((_HEADING, *self._fw_trace_lines))

    def _fw_trace_input(self, on: bool | None = None) -> str:
        self.tracing = not self.tracing if on is None else on
        return f"tracing is {'on: close the console to see events arrive' if self.tracing else 'off'}"

    def _fw_list_bindings(self) -> str:
        input_map, lines = self.get_tree().input_map, []
        for slot in input_map.get_slots(with_axes=True):
            if not is_builtin(slot.action):
                player = f"player {slot.player}" if slot.player else None
                name = " ".join(filter(None, (player, slot.context, slot.action)))
                lines.append(f"{name}: {', '.join(map(str, input_map.get_bindings(slot))) or 'nothing'}")
        return "\n".join([*lines, f"contexts: {', '.join(self.input.get_contexts()) or 'none'}"])

    def _fw_describe_focus(self) -> str:
        gui = self._fw_console._fw_gui
        saved = gui.popups.open.get(self._fw_console, {}) if gui else {}  # the console has taken it for now
        owners = {player: owner.node for player, (owner, _) in saved.items() if owner.is_inside_tree}
        lines = [
            f"{f'player {player}' if player else 'shared'} focus: {owner.get_path()}"
            for player, owner in sorted((owners or (gui.focus.owners if gui else {})).items())
            if not self.is_ancestor_of(owner)
        ]
        return "\n".join(lines) or "no Control has the focus"

    def _fw_list_children(self, path: str = "/root") -> str:
        try:
            node = self.get_tree().root.get_node(path)
        except KeyError as error:
            raise CommandLineError(str(error)) from None
        return "\n".join(f"{each.get_path()}  ({type(each).__name__})" for each in node.get_children()) or "no children"

    def _fw_clear_console(self) -> None:
        self._fw_console.clear()


def _with_short_path(trace: InputTrace) -> str:
    names = [] if trace.node is None else trace.node.get_path().split("/")
    if len(names) <= _SHOWN_NAMES + 2:
        return str(trace)
    return str(trace).replace("/".join(names), "/".join(["…", *names[-_SHOWN_NAMES:]]))
