"""Keeps the system's input method on only while a field is being edited, and tells it where the caret is."""

from __future__ import annotations

from typing import Protocol

from framework.core import Rect2, Rect2i
from framework.platform.stretch import Fit
from framework.scene import SceneTree


class InputMethod(Protocol):
    """It gives its text to `Keyboard.compose` and `Keyboard.commit`."""

    def allow(self, allowed: bool) -> None: ...

    def place(self, caret: Rect2i) -> None:
        """In pixels from the window's top left."""

    def cancel(self) -> None:
        """Forgets the unfinished text."""


class Composing:
    def __init__(self, tree: SceneTree, method: InputMethod) -> None:
        self._tree, self._method = tree, method
        self._session: object = None  # the field, and how often it has canceled; None while the method is off
        self._placed: tuple[Rect2, Fit] | None = None

    def update(self, fit: Fit) -> None:
        method, before, self._session = self._method, self._session, self._find_session()
        if self._session != before:
            self._placed = None
            if before is not None:
                method.cancel()
            if before is None or self._session is None:
                method.allow(before is None)
        if self._session is not None and self._placed != (caret := self._tree.root._fw_ime_caret, fit):
            self._placed = caret, fit
            method.place(fit.pixels(caret))

    def _find_session(self) -> object:
        """A secret is never composed: a method would show it, and learn it."""
        root, devices = self._tree.root, self._tree.input
        if not devices.is_text_input_active() or devices.is_text_input_secret():
            return None
        owners = map(root.gui_get_focus_owner, (devices.get_keyboard_player(), 0))
        field = next((each for each in owners if each is not None and each._fw_is_text_field), root)
        return (field._fw, root._fw_ime_cancels) if getattr(field, "editable", True) else None
