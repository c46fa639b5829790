"""macOS's input methods, which write into the unseen text view that pyglet takes its text from."""

from __future__ import annotations

from ctypes import c_void_p
from typing import Any

from pyglet.libs.darwin import cocoapy
from pyglet.window.cocoa.pyglet_textview import PygletTextView_Implementation

from framework.core import Rect2i
from framework.platform.keyboard import characters_in

_method = PygletTextView_Implementation.PygletTextView.method


@_method("@")  # type: ignore[untyped-decorator]
def inputContext(view: Any) -> Any:
    """With none, keys type what the layout says, and no method sees them."""
    method = getattr(getattr(view, "_window", None), "input_method", None)
    is_allowed = method is not None and method.is_allowed
    return cocoapy.send_super(view, "inputContext", superclass_name="NSTextView").value if is_allowed else None


@_method(b"v@" + cocoapy.NSRangeEncoding * 2)  # type: ignore[untyped-decorator]
def setMarkedText_selectedRange_replacementRange_(view: Any, marked: Any, selected: Any, replaced: Any) -> None:
    name, kinds = "setMarkedText:selectedRange:replacementRange:", [c_void_p, cocoapy.NSRange, cocoapy.NSRange]
    cocoapy.send_super(view, name, marked, selected, replaced, superclass_name="NSTextView", argtypes=kinds)
    is_styled = marked.isKindOfClass_(cocoapy.ObjCClass("NSAttributedString"))
    text = cocoapy.cfstring_to_string(marked.string() if is_styled else marked) or ""
    start, end = (characters_in(text, at) for at in (selected.location, selected.location + selected.length))
    view._window.on_marked_text(text, start, end - start)


class CocoaInputMethod:
    def __init__(self, window: Any) -> None:
        self.is_allowed = False
        self._window, self._view = window, window._nsview._textview

    def allow(self, allowed: bool) -> None:
        self.is_allowed = allowed
        cocoapy.ObjCClass("NSApplication").sharedApplication().updateWindows()  # which asks for the context again

    def place(self, caret: Rect2i) -> None:
        """A method puts its list under the view's own caret, and the view has no size."""
        window = self._window
        corner = caret.position.x / window.scale, (window.height - caret.end.y) / window.scale
        self._view.setFrameOrigin_(cocoapy.NSPoint(*corner))
        self._view.inputContext().invalidateCharacterCoordinates()

    def cancel(self) -> None:
        if self._window.keyboard.is_composing:
            self._view.inputContext().discardMarkedText()
            self._view.setString_(self._view.empty_string)
            self._window.keyboard.compose("")
