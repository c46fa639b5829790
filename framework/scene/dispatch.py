"""The order in which nodes see an event: `_input`, Controls, shortcuts, unhandled keys, the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from itertools import islice
from operator import length_hint
from typing import NamedTuple, Protocol

from framework.core import Signal
from framework.input import (
    InputEvent,
    InputEventAction,
    InputEventJoypadButton,
    InputEventKey,
    InputEventMouse,
    InputEventXRButton,
)
from framework.input.ledger import HANDLED
from framework.input.router import source_of
from framework.scene.hooks import INPUT_HOOKS, HookList, SortKey
from framework.scene.node import Node
from framework.scene.trace import InputTrace

GUI_STAGE = "_gui_input"
_BUTTONS = (InputEventKey, InputEventJoypadButton, InputEventXRButton)
_SHORTCUTS = (*_BUTTONS, InputEventAction)


class Gui(Protocol):
    """The stage between `_input` and the shortcuts. The `ui` package installs one when a Control appears."""

    def track(self, event: InputEventMouse) -> None:
        """Updates what is hovered, before any node sees the event."""

    def offer(self, event: InputEvent) -> Node | None:
        """Shows the Controls an event that they may take. Returns the one that did."""

    def follow(self, event: InputEvent, is_ours: bool) -> Node | None:
        """Shows them a release, a repeat or a stick's further movement. Its fate was settled with its press."""

    def get_focus_owner(self, player: int) -> Node | None: ...

    def get_hovered_control(self, surface: int) -> Node | None: ...


class Claim(NamedTuple):
    """Where the UI took a press. Its release goes exactly as far."""

    stage: str
    key: SortKey = ()
    is_secret: bool = False


class Dispatcher:
    def __init__(self, lists: dict[str, HookList]) -> None:
        self.gui: Gui | None = None
        self.is_handled = False
        self.traced = Signal[InputTrace]()
        self.unhandled = Signal[InputEvent]()
        self.is_secret: Callable[[], bool] = lambda: False
        self._input, self._shortcut, self._unhandled_key, self._unhandled = (lists[name] for name in INPUT_HOOKS)
        self._consumed_at: SortKey = ()
        self._secret_keys: set[object] = set()  # those held now, which stay secret until they come up

    def offer(self, event: InputEvent) -> object:
        if self.gui is not None and isinstance(event, InputEventMouse):
            self.gui.track(event)
        self.is_handled = False
        stage = self._input
        if stage.is_used and (node := self._run(stage, event)) is not None:
            return self._verdict(event, node, stage)
        if self.gui is not None:
            was_secret = self.is_secret()
            if (control := self.gui.offer(event)) is not None:
                self._trace(event, control, GUI_STAGE, was_secret)
                return Claim(GUI_STAGE, (), was_secret)
            self.is_handled = False
        stage = self._shortcut
        if stage.is_used and isinstance(event, _SHORTCUTS) and (node := self._run(stage, event)) is not None:
            return self._verdict(event, node, stage)
        return None

    def finish(self, event: InputEvent) -> None:
        stage, node = self._unhandled_key, None
        if stage.is_used and isinstance(event, _BUTTONS):
            node = self._run(stage, event)
        if node is None and (stage := self._unhandled).is_used:
            node = self._run(stage, event)
        if self.unhandled._listeners and node is None:
            self.unhandled.emit(event)
        if self.traced._listeners:
            self._trace(event, node, stage.name)

    def follow(self, event: InputEvent, claim: Claim | None) -> None:
        if self.gui is not None and isinstance(event, InputEventMouse):
            self.gui.track(event)
        self.is_handled = False
        if claim is not None:
            self._follow_to_claim(event, claim)
            return
        stage = self._input
        node = self._run(stage, event, True) if stage.is_used else None
        if self.gui is not None:  # even if consumed, or a Control would think the press still held
            self.is_handled = False
            self.gui.follow(event, False)
            self.is_handled = node is not None
        if node is None and (stage := self._shortcut).is_used and isinstance(event, _SHORTCUTS):
            node = self._run(stage, event, True)
        if node is None:
            self.finish(event)
        else:
            self._trace(event, node, stage.name)

    def _follow_to_claim(self, event: InputEvent, claim: Claim) -> None:
        node = self._run_to_claim(self._input, event, claim)
        if self.gui is not None and claim.stage != self._input.name:
            self.is_handled = False
            node = self.gui.follow(event, claim.stage == GUI_STAGE)
        if claim.stage == self._shortcut.name:
            node = self._run_to_claim(self._shortcut, event, claim)
        self._trace(event, node, claim.stage, claim.is_secret)

    def _run_to_claim(self, stage: HookList, event: InputEvent, claim: Claim) -> Node | None:
        if stage.is_stale:
            stage.settle()
        spared = bisect_left(stage.keys, claim.key) if claim.stage == stage.name else 0
        self.is_handled, hook = False, None
        for hook in islice(reversed(stage.hooks), len(stage.hooks) - spared):
            hook(event)
            if self.is_handled:
                break
        return getattr(hook, "__self__", None)

    def _run(self, stage: HookList, event: InputEvent, past_ui: bool = False) -> Node | None:
        """From the last node to the first. Returns the one that consumed the event."""
        if stage.is_stale:
            stage.settle()
        hooks = reversed(stage.hooks)
        for hook in hooks:
            hook(event)
            if self.is_handled:
                node: Node = hook.__self__  # type: ignore[attr-defined]
                if not (past_ui and node._is_ui):
                    self._consumed_at = stage.keys[length_hint(hooks)]
                    return node
                self.is_handled = False
        return None

    def _verdict(self, event: InputEvent, node: Node, stage: HookList) -> object:
        self._trace(event, node, stage.name)
        return Claim(stage.name, self._consumed_at, self.is_secret()) if node._is_ui else HANDLED

    def _trace(self, event: InputEvent, node: Node | None, stage: str, was_secret: bool = False) -> None:
        if self.traced._listeners:
            source = source_of(event)
            is_secret = isinstance(event, InputEventKey) and (
                was_secret or self.is_secret() or source in self._secret_keys
            )
            if is_secret:
                (self._secret_keys.add if event.is_pressed() else self._secret_keys.discard)(source)
                event = InputEventKey(pressed=event.is_pressed(), echo=event.is_echo(), canceled=event.canceled)
            self.traced.emit(InputTrace(event, node, None if node is None else stage, is_secret))
