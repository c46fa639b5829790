"""Windows' input methods, through IMM32."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE, LPARAM, POINT, RECT, WPARAM
from typing import Any

from framework.core import Rect2i
from framework.platform.keyboard import Keyboard, characters_in

_user32, _imm32 = (getattr(ctypes, "WinDLL")(name) for name in ("user32", "imm32"))  # noqa: B009
_imm32.ImmGetContext.restype = HANDLE

_START, _END, _COMPOSITION, _SET_CONTEXT = 0x10D, 0x10E, 0x10F, 0x281
_TEXT, _LOOKS, _CARET, _RESULT = 0x8, 0x10, 0x80, 0x800  # the parts of a composition
_BEING_CONVERTED = (1, 3)
_SHOWS_ITS_OWN_TEXT = 0x8000_0000
_DEFAULT_CONTEXT = 0x10
_COMPOSITION_TEXT, _CANCEL = 0x15, 4
_AT_POINT, _CLEAR_OF_RECT = 2, 0x80


class _CompositionForm(ctypes.Structure):
    _fields_ = (("style", DWORD), ("point", POINT), ("area", RECT))


class _CandidateForm(ctypes.Structure):
    _fields_ = (("index", DWORD), ("style", DWORD), ("point", POINT), ("area", RECT))


class Win32InputMethod:
    def __init__(self, window: Any, keyboard: Keyboard) -> None:
        self._window, self._keyboard = window, keyboard
        self._caret = Rect2i()
        handlers = {_START: self._on_start, _END: self._on_end, _COMPOSITION: self._on_composition}
        window._event_handlers.update(handlers | {_SET_CONTEXT: self._on_context})

    def allow(self, allowed: bool) -> None:
        _imm32.ImmAssociateContextEx(HANDLE(self._window._hwnd), None, _DEFAULT_CONTEXT * allowed)

    def place(self, caret: Rect2i) -> None:
        self._caret = caret
        corners = tuple(map(int, (*caret.position, *caret.end)))
        point, area = POINT(*corners[:2]), RECT(*corners)
        with self._context() as context:  # some methods go by the one, and some by the other
            _imm32.ImmSetCompositionWindow(context, byref(_CompositionForm(_AT_POINT, point, area)))
            _imm32.ImmSetCandidateWindow(context, byref(_CandidateForm(0, _CLEAR_OF_RECT, point, area)))

    def cancel(self) -> None:
        with self._context() as context:
            _imm32.ImmNotifyIME(context, _COMPOSITION_TEXT, _CANCEL, 0)
        self._keyboard.compose("")

    @contextmanager
    def _context(self) -> Iterator[HANDLE]:
        window = HANDLE(self._window._hwnd)
        context = HANDLE(_imm32.ImmGetContext(window))
        try:
            yield context
        finally:
            _imm32.ImmReleaseContext(window, context)

    def _on_context(self, message: int, is_active: int, options: int) -> int:
        arguments = WPARAM(is_active), LPARAM(options & ~_SHOWS_ITS_OWN_TEXT & 0xFFFF_FFFF)
        return int(_user32.DefWindowProcW(HANDLE(self._window._hwnd), message, *arguments))

    def _on_start(self, *_: int) -> int:
        self.place(self._caret)
        return 0

    def _on_end(self, *_: int) -> int:
        self._keyboard.compose("")
        return 0

    def _on_composition(self, message: int, character: int, parts: int) -> int:
        """Answering 0 keeps Windows from sending the result again, as characters."""
        with self._context() as context:
            if parts & _RESULT:
                self._keyboard.compose("")
                self._keyboard.commit(_read(context, _RESULT).decode("utf-16-le", "ignore"))
                if not parts & _TEXT:
                    return 0
            text = _read(context, _TEXT).decode("utf-16-le", "ignore")
            converted = [at for at, look in enumerate(_read(context, _LOOKS)) if look in _BEING_CONVERTED]
            caret = _imm32.ImmGetCompositionStringW(context, _CARET, None, 0)
        start, end = (
            characters_in(text, at) for at in ((converted[0], converted[-1] + 1) if converted else (caret,) * 2)
        )
        self._keyboard.compose(text, start, end - start)
        return 0


def _read(context: HANDLE, part: int) -> bytes:
    buffer = ctypes.create_string_buffer(max(_imm32.ImmGetCompositionStringW(context, part, None, 0), 0))
    _imm32.ImmGetCompositionStringW(context, part, buffer, len(buffer))
    return buffer.raw
