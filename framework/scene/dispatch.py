"""The order in which nodes see an event: `_input`, Controls, shortcuts, unhandled keys, the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from itertools import islice
from operator import length_hint
from typing import Any, NamedTuple, Protocol

from framework.core import Signal
from framework.input import (
    InputEvent,
    InputEventAction,
    InputEventJoypadButton,
    InputEventKey,
    InputEventXRButton,
)
from framework.input.ledger import HANDLED
from framework.scene.hooks import INPUT_HOOKS, HookList, SortKey
from framework.scene.node import Node
from framework.scene.trace import InputTrace

GUI_STAGE = "_gui_input"
_BUTTONS = (InputEventKey, InputEventJoypadButton, InputEventXRButton)
_SHORTCUTS = (*_BUTTONS, InputEventAction)


class Gui(Protocol):
    """The stage between `_input` and the shortcuts. The `ui` package installs one when a Control appears."""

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
        self._consumer: Any = None
        self._consumer_key: SortKey = ()

    def offer(self, event: InputEvent) -> object:
        self.is_handled = False
        stage = self._input
        if (stage.hooks or stage.is_stale) and self._run(stage, event):
            return self._verdict(event, stage)
        if self.gui is not None:
            was_secret = self.is_secret()
            if (control := self.gui.offer(event)) is not None:
                self._trace(event, control, GUI_STAGE, was_secret)
                return Claim(GUI_STAGE, (), was_secret)
            self.is_handled = False
        stage = self._shortcut
        if (stage.hooks or stage.is_stale) and isinstance(event, _SHORTCUTS) and self._run(stage, event):
            return self._verdict(event, stage)
        return None

    def finish(self, event: InputEvent) -> None:
        stage = self._unhandled_key
        if not ((stage.hooks or stage.is_stale) and isinstance(event, _BUTTONS) and self._run(stage, event)):
            stage = self._unhandled
            if stage.hooks or stage.is_stale:
                self._run(stage, event)
        if self.unhandled._listeners and not self.is_handled:
            self._consumer = None
            self.unhandled.emit(event)
        if self.traced._listeners:
            self._trace(event, self._consumer if self.is_handled else None, stage.name)

    def follow(self, event: InputEvent, claim: Claim | None) -> None:
        self.is_handled = False
        if claim is not None:
            self._follow_to_claim(event, claim)
            return
        stage = self._input
        stopped = (stage.hooks or stage.is_stale) and self._run(stage, event, past_ui=True)
        if self.gui is not None:  # even if stopped, or a Control would think the press still held
            consumer = self._consumer
            self.gui.follow(event, False)
            self.is_handled, self._consumer = bool(stopped), consumer
        if not stopped:
            stage = self._shortcut
            if (stage.hooks or stage.is_stale) and isinstance(event, _SHORTCUTS):
                stopped = self._run(stage, event, past_ui=True)
        if stopped:
            self._trace(event, self._consumer, stage.name)
        else:
            self.finish(event)

    def _follow_to_claim(self, event: InputEvent, claim: Claim) -> None:
        consumer = self._run_to_claim(self._input, event, claim)
        if self.gui is not None and claim.stage != self._input.name:
            consumer = self.gui.follow(event, claim.stage == GUI_STAGE)
        if claim.stage == self._shortcut.name:
            consumer = self._run_to_claim(self._shortcut, event, claim)
        self._trace(event, consumer, claim.stage, claim.is_secret)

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

    def _run(self, stage: HookList, event: InputEvent, past_ui: bool = False) -> bool:
        """From the last node to the first. Returns whether one consumed the event."""
        if stage.is_stale:
            stage.settle()
        hooks = reversed(stage.hooks)
        for hook in hooks:
            hook(event)
            if self.is_handled:
                self._consumer = hook.__self__  # type: ignore[attr-defined]
                if past_ui and self._consumer._is_ui:
                    self.is_handled = False
                    continue
                self._consumer_key = stage.keys[length_hint(hooks)]
                return True
        return False

    def _verdict(self, event: InputEvent, stage: HookList) -> object:
        self._trace(event, self._consumer, stage.name)
        return Claim(stage.name, self._consumer_key, self.is_secret()) if self._consumer._is_ui else HANDLED

    def _trace(self, event: InputEvent, node: Node | None, stage: str, was_secret: bool = False) -> None:
        if self.traced._listeners:
            is_secret = isinstance(event, InputEventKey) and (was_secret or self.is_secret())
            self.traced.emit(InputTrace(event, node, stage if node else None, is_secret))
