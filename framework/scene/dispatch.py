"""The order in which nodes see an event: `_input`, Controls, shortcuts, unhandled keys, the rest."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple, Protocol, final

from framework.core import Signal
from framework.core.native import native
from framework.input import (
    InputEvent,
    InputEventAction,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouse,
    InputEventXRButton,
)
from framework.input.held import HANDLED
from framework.input.router import source_of
from framework.scene.node import Node
from framework.scene.node_list import Entry, NodeList
from framework.scene.trace import InputTrace
from framework.scene.tree_state import TreeState

GUI_STAGE = "_gui_input"
_INPUT, _SHORTCUT, _UNHANDLED_KEY, _UNHANDLED = range(4)
_BUTTONS = (InputEventKey, InputEventJoypadButton, InputEventXRButton)
_SHORTCUTS = (*_BUTTONS, InputEventAction)


class Gui(Protocol):
    """The stage between `_input` and the shortcuts. The `ui` package installs one when a Control appears."""

    drags: Any

    def track(self, event: InputEventMouse) -> None:
        """Updates what is hovered, before any node sees the event."""

    def offer(self, event: InputEvent) -> Node | None:
        """Shows the Controls an event that they may take. Returns the one that did."""

    def follow(self, event: InputEvent, is_ours: bool) -> Node | None:
        """Shows them a release, a repeat or a stick's further movement. Its fate was settled with its press."""

    def only_shields(self, control: Node) -> bool:
        """Whether what this Control took stays there for a game that polls."""

    def get_focus_owner(self, player: int) -> Node | None: ...

    def get_hovered_control(self, surface: int) -> Node | None: ...


class Claim(NamedTuple):
    """Where the UI took a press. Its release goes exactly as far."""

    stage: str
    place: tuple[float, ...] = ()
    is_secret: bool = False


@final
@native
class Dispatcher:
    def __init__(self, tree: TreeState) -> None:
        self.gui: Gui | None = None
        self.is_handled = False
        self.traced: Signal[InputTrace] = Signal()
        self.unhandled: Signal[InputEvent] = Signal()
        self.is_secret: Callable[[], bool] = lambda: False
        self._tree = tree
        self._consumed_at = 0
        self._secret_keys: set[object] = set()  # those held now, which stay secret until they come up

    def offer(self, event: InputEvent) -> object:
        if self.gui is not None and isinstance(event, InputEventMouse):
            self.gui.track(event)
        self.is_handled = False
        stage: NodeList = self._tree.hooks[_INPUT]
        if stage.count and (node := self._run(stage, event)) is not None:
            return self._verdict(event, node, stage)
        if self.gui is not None:
            was_secret = self.is_secret()
            if (control := self.gui.offer(event)) is not None:
                self._trace(event, control, GUI_STAGE, was_secret)
                return HANDLED if self.gui.only_shields(control) else Claim(GUI_STAGE, (), was_secret)
            self.is_handled = False
        stage = self._tree.hooks[_SHORTCUT]
        if stage.count and isinstance(event, _SHORTCUTS) and (node := self._run(stage, event)) is not None:
            return self._verdict(event, node, stage)
        return None

    def finish(self, event: InputEvent) -> None:
        stage: NodeList = self._tree.hooks[_UNHANDLED_KEY]
        node = None
        if stage.count and isinstance(event, _BUTTONS):
            node = self._run(stage, event)
        if node is None:
            stage = self._tree.hooks[_UNHANDLED]
            node = self._run(stage, event) if stage.count else None
        if self.unhandled.has_connections() and node is None:
            self.unhandled.emit(event)
        if self.traced.has_connections():
            self._trace(event, node, stage.hook)

    def follow(self, event: InputEvent, claim: Claim | None) -> None:
        if self.gui is not None and isinstance(event, InputEventMouse):
            self.gui.track(event)
        self.is_handled = False
        if claim is not None:
            self._follow_to_claim(event, claim)
            return
        stage: NodeList = self._tree.hooks[_INPUT]
        node = self._run(stage, event, True) if stage.count else None
        if self.gui is not None:  # even if consumed, or a Control would think the press still held
            self.is_handled = False
            self.gui.follow(event, False)
            self.is_handled = node is not None
        if node is None:
            stage = self._tree.hooks[_SHORTCUT]
            node = self._run(stage, event, True) if stage.count and isinstance(event, _SHORTCUTS) else None
        if node is None:
            self.finish(event)
        else:
            self._trace(event, node, stage.hook)

    def _follow_to_claim(self, event: InputEvent, claim: Claim) -> None:
        node = self._run_to_claim(self._tree.hooks[_INPUT], event, claim)
        if self.gui is not None and claim.stage != "_input":
            self.is_handled = False
            node = self.gui.follow(event, claim.stage == GUI_STAGE)
        if claim.stage == "_shortcut_input":
            node = self._run_to_claim(self._tree.hooks[_SHORTCUT], event, claim)
        self._trace(event, node, claim.stage, claim.is_secret)

    def _run_to_claim(self, stage: NodeList, event: InputEvent, claim: Claim) -> Node | None:
        hooks, self.is_handled, node = stage.settle(), False, None
        stage.is_walking = True
        for index in reversed(range(len(hooks))):
            if (entry := stage.entries[index]) is not None:
                if claim.stage == stage.hook and _place_of(entry) < claim.place:
                    break
                node = entry.state.node
                hooks[index](event)
                if self.is_handled:
                    break
        stage.is_walking = False
        return node

    def _run(self, stage: NodeList, event: InputEvent, past_ui: bool = False) -> Node | None:
        """From the last node to the first. Returns the one that consumed the event."""
        hooks, stage.is_walking = stage.settle(), True
        for index in range(len(hooks) - 1, -1, -1):
            hook = hooks[index]
            hook(event)
            if self.is_handled:
                node: Node = hook.__self__
                if not (past_ui and node._fw_is_ui):
                    stage.is_walking, self._consumed_at = False, index
                    return node
                self.is_handled = False
        stage.is_walking = False
        return None

    def _verdict(self, event: InputEvent, node: Node, stage: NodeList) -> object:
        self._trace(event, node, stage.hook)
        if not node._fw_is_ui:
            return HANDLED
        heard = filter(None, stage.entries[self._consumed_at :])  # it may have left since
        return Claim(stage.hook, next(map(_place_of, heard), (inf,)), self.is_secret())

    def _trace(self, event: InputEvent, node: Node | None, stage: str, was_secret: bool = False) -> None:
        if self.traced.has_connections():
            source = source_of(event)
            is_secret = isinstance(event, InputEventKey) and (
                was_secret or self.is_secret() or source in self._secret_keys
            )
            if is_secret:
                self._secret_keys = self._secret_keys | {source} if event.is_pressed() else self._secret_keys - {source}
                event = InputEventKey(pressed=event.is_pressed(), echo=event.is_echo(), canceled=event.canceled)
            self.traced.emit(InputTrace(event, node, None if node is None else stage, is_secret))


def _place_of(entry: Entry) -> tuple[float, ...]:
    return entry.priority, *entry.state.node.get_tree_order()
