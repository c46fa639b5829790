"""macOS."""

from __future__ import annotations

import ctypes
import time
from typing import Any

from pyglet.libs.darwin import cocoapy
from pyglet.window import key
from pyglet.window.cocoa.pyglet_view import getModifiers

from framework.input import Key, KeyLocation
from framework.platform import cocoa_app
from framework.platform.keyboard import Layout
from framework.platform.native.base import NativeWindow, modifiers_of
from framework.platform.scancodes import MACOS, typing_keys

_carbon = ctypes.CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
_carbon.TISCopyCurrentKeyboardLayoutInputSource.restype = ctypes.c_void_p
_carbon.TISGetInputSourceProperty.restype = _carbon.CFDataGetBytePtr.restype = ctypes.c_void_p
_carbon.LMGetKbdType.restype = ctypes.c_uint8

_AS_LABELLED, _SHIFTED, _NO_DEAD_KEYS = 3, 2, 1  # UCKeyTranslate's action, modifier state and option
_RESIZABLE, _FULLSCREEN = 1 << 3, 1 << 14  # in a window's style
_CAN_FILL_SCREEN = 1 << 7  # in its collection behaviour
_FULLSCREEN_ANIMATION_SECONDS = 1.0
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


class SystemWindow(NativeWindow):
    """Cocoa gives a key's text before the key, and pyglet passes on a repeat's text or motion but not the repeat."""

    _last_press: tuple[float, int] | None = None  # its time, which may be 0 from an on-screen keyboard, and its key
    _wants_fullscreen: bool | None = None  # None once it is as the game asked
    _animation_ends = 0.0

    def dispatch_event(self, name: str, *arguments: Any) -> None:
        if name in ("on_key_press", "on_key_release", "on_text", "on_text_motion", "on_text_motion_select"):
            self._on_keyboard(name, *arguments)
        else:
            super().dispatch_event(name, *arguments)

    def drain(self) -> None:
        if cocoa_app.takes_one_event_a_turn() and not self._nsview.inLiveResize():
            self._poll_app_events()
        self._follow_fullscreen()

    def fill_screen(self, fill: bool) -> None:
        self._wants_fullscreen = fill
        self._follow_fullscreen()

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

    def _follow_fullscreen(self) -> None:
        """As the green button does. Cocoa ignores a request during its animation, so that one has to wait."""
        if self._wants_fullscreen is None or time.monotonic() < self._animation_ends:
            return
        window, style = self._nswindow, self._nswindow.styleMask()
        if bool(style & _FULLSCREEN) != self._wants_fullscreen:
            if not style & _RESIZABLE:  # it would keep its size, in the middle of the screen
                window.setStyleMask_(style | _RESIZABLE)
            window.setCollectionBehavior_(window.collectionBehavior() | _CAN_FILL_SCREEN)
            window.toggleFullScreen_(None)
            self._animation_ends = time.monotonic() + _FULLSCREEN_ANIMATION_SECONDS
            return
        if not (self._wants_fullscreen or self._resizable):
            window.setStyleMask_(style & ~_RESIZABLE)
        self._wants_fullscreen = None

    def _on_keyboard(self, name: str, value: Any, _: int = 0) -> None:
        event = cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
        kind = event.type() if event else None
        if kind == cocoapy.NSFlagsChanged:
            self._on_modifier(value, name == "on_key_press")
        elif kind in (cocoapy.NSKeyDown, cocoapy.NSKeyUp) and (position := MACOS.get(event.keyCode())):
            modifiers = modifiers_of(getModifiers(event))
            if kind == cocoapy.NSKeyUp:
                self._last_press = None
                self.keyboard.release(position, modifiers)
            elif (press := (event.timestamp(), event.keyCode())) != self._last_press:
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
