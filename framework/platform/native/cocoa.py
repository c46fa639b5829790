"""macOS."""

from __future__ import annotations

import ctypes
from io import BytesIO
from typing import Any

from pyglet.libs.darwin import cocoapy
from pyglet.window import key
from pyglet.window.cocoa import CocoaMouseCursor
from pyglet.window.cocoa.pyglet_view import getModifiers

from framework.input import Key, KeyLocation
from framework.platform import cocoa_app
from framework.platform.keyboard import Layout
from framework.platform.native.base import NativeWindow, modifiers_of
from framework.platform.native.cocoa_frame import CocoaFrame
from framework.platform.native.cocoa_input_method import CocoaInputMethod
from framework.platform.pictures import Pixels
from framework.platform.scancodes import MACOS, typing_keys

_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = ctypes.c_void_p
_carbon.TISGetInputSourceProperty.restype = _carbon.CFDataGetBytePtr.restype = ctypes.c_void_p
_carbon.LMGetKbdType.restype = ctypes.c_uint8

_AS_LABELLED, _SHIFTED, _NO_DEAD_KEYS = 3, 2, 1  # UCKeyTranslate's action, modifier state and option
_TYPING_KEYS = typing_keys(MACOS)
_LEFT, _RIGHT = KeyLocation.LEFT, KeyLocation.RIGHT
_MODIFIER_KEYS = {
    key.LSHIFT: (Key.SHIFT, _LEFT),
    key.RSHIFT: (Key.SHIFT, _RIGHT),
    key.LCTRL: (Key.CTRL, _LEFT),
    key.RCTRL: (Key.CTRL, _RIGHT),
    key.LOPTION: (Key.ALT, _LEFT),
    key.ROPTION: (Key.ALT, _RIGHT),
    key.LCOMMAND: (Key.META, _LEFT),
    key.RCOMMAND: (Key.META, _RIGHT),
}
_CAPS_LOCK = Key.CAPSLOCK, KeyLocation.UNSPECIFIED


class _PictureCursor(CocoaMouseCursor):  # type: ignore[misc]
    def __init__(self, pixels: Pixels) -> None:
        pixels.image.save(png := BytesIO(), "PNG")
        data = cocoapy.ObjCClass("NSData").dataWithBytes_length_(png.getvalue(), png.tell())
        image = cocoapy.ObjCClass("NSImage").alloc().initWithData_(data)
        self.cursor = (
            cocoapy.ObjCClass("NSCursor").alloc().initWithImage_hotSpot_(image, cocoapy.NSPoint(*pixels.hotspot))
        )
        image.release()

    def set(self) -> None:
        self.cursor.set()


class SystemWindow(NativeWindow):
    """Cocoa gives a key's text before the key, and pyglet passes on a repeat's text or motion but not the repeat."""

    _last_press: tuple[float, int] | None = None  # its time, which may be 0 from an on-screen keyboard, and its key
    _taken_press: tuple[float, int] | None = None  # the last that an input method used
    frame: CocoaFrame

    def _create(self) -> None:
        super()._create()
        self.frame, self.input_method = CocoaFrame(self), CocoaInputMethod(self)

    def dispatch_event(self, name: str, *arguments: Any) -> None:
        if name in ("on_key_press", "on_key_release", "on_text", "on_text_motion", "on_text_motion_select"):
            self._on_keyboard(name, *arguments)
        else:
            super().dispatch_event(name, *arguments)

    def drain(self) -> None:
        if cocoa_app.takes_one_event_a_turn() and not self._nsview.inLiveResize():
            self._poll_app_events()
        self.frame.follow_fullscreen()

    def make_cursor(self, pixels: Pixels) -> Any:
        return _PictureCursor(pixels)

    def free_cursor(self, cursor: Any) -> None:
        cursor.cursor.release()

    def read_layout(self) -> Layout:
        pointer = ctypes.c_void_p
        source = pointer(_carbon.TISCopyCurrentKeyboardLayoutInputSource())
        data = _carbon.TISGetInputSourceProperty(source, pointer.in_dll(_carbon, "kTISPropertyUnicodeKeyLayoutData"))

        def label(code: int, modifiers: int) -> str:
            dead_keys, size, text = ctypes.c_uint32(), ctypes.c_ulong(), (ctypes.c_uint16 * 4)()
            _carbon.UCKeyTranslate(
                pointer(_carbon.CFDataGetBytePtr(pointer(data))),
                *(code, _AS_LABELLED, modifiers, _carbon.LMGetKbdType(), _NO_DEAD_KEYS),
                *(ctypes.byref(dead_keys), ctypes.c_ulong(len(text)), ctypes.byref(size), text),
            )
            return "".join(map(chr, text[: size.value]))

        layout = {position: (label(code, 0), label(code, _SHIFTED)) for code, position in _TYPING_KEYS.items() if data}
        _carbon.CFRelease(source)
        return layout

    def capture(self) -> bool:
        if cocoapy.ObjCClass("NSEvent").pressedMouseButtons() and not self._mouse_in_content_rect():
            return False  # a click on the title bar gave the focus back, and moving the cursor would drag the window
        self._mouse_in_window = True  # or pyglet drops its movement
        return super().capture()

    def release_capture(self, x: float, y: float) -> None:
        # After Cmd+Tab pyglet would capture it again by itself, though the game may by then be showing a menu.
        self._delegate.did_pause_exclusive_mouse = False
        self._nswindow.setMovable_(True)
        self.set_exclusive_mouse(False)
        self.set_mouse_position(x / self.scale, (self.height - y) / self.scale)  # in points, unlike its events

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx * self.scale, dy * self.scale)  # pyglet scales plain motion alone

    def on_mouse_scroll(self, x: float, y: float, right: float, up: float) -> None:
        self.pointer.scroll(-right, -up)  # Cocoa's deltas are positive for left and up, and pyglet negates y

    def on_marked_text(self, text: str, caret: int = 0, selection_length: int = 0) -> None:
        event = _current_event()
        if event and event.type() == cocoapy.NSKeyDown:
            self._taken_press = event.timestamp(), event.keyCode()
        self.keyboard.compose(text, caret, selection_length)

    def _on_keyboard(self, name: str, value: Any, _: int = 0) -> None:
        if name == "on_text" and self.keyboard.is_composing:
            self.on_marked_text("")
            self.keyboard.commit(value)
            return
        event = _current_event()
        kind = event.type() if event else None
        if kind == cocoapy.NSFlagsChanged:
            self._on_modifier(value, name == "on_key_press")
        elif kind in (cocoapy.NSKeyDown, cocoapy.NSKeyUp) and (position := MACOS.get(event.keyCode())):
            modifiers, press = modifiers_of(getModifiers(event)), (event.timestamp(), event.keyCode())
            # pyglet reports every press. One that a method passes on has come as text or a motion by then.
            is_taken = name == "on_key_press" and (self.keyboard.is_composing or press == self._taken_press)
            if kind == cocoapy.NSKeyUp:
                self._last_press = self._taken_press = None
                self.keyboard.release(position, modifiers)
            elif press != self._last_press and not is_taken:
                self._last_press = press
                if not event.isARepeat():  # its last release was dropped, if Cmd was held
                    self.keyboard.release(position, modifiers)
                self.keyboard.press(position, modifiers)
        if name == "on_text":
            self.keyboard.type(value)

    def _on_modifier(self, symbol: int, pressed: bool) -> None:
        keyboard, position = self.keyboard, _MODIFIER_KEYS.get(symbol)
        if symbol == key.CAPSLOCK:  # only its light is reported
            keyboard.press(_CAPS_LOCK, keyboard.held_modifiers())
            keyboard.release(_CAPS_LOCK, keyboard.held_modifiers())
        elif position is not None and pressed:
            keyboard.press(position, keyboard.held_modifiers())
        elif position is not None:
            # Cocoa drops the release of a key that comes up while Cmd is held.
            stranded = [each for each in keyboard.held() if each not in _MODIFIER_KEYS.values()]
            for each in (*stranded, position) if position[0] is Key.META else (position,):
                keyboard.release(each, keyboard.held_modifiers())


def _current_event() -> Any:
    return cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
