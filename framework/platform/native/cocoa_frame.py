"""A window's mode, place and style on macOS, which counts in points from the main screen's bottom left."""

from __future__ import annotations

import time
from typing import Any

from pyglet.libs.darwin import cocoapy

from framework.core import Rect2i, Vector2i
from framework.platform.placement import Style
from framework.scene import WindowMode

_FRAMED, _MINIMIZABLE, _RESIZABLE, _FULLSCREEN = 0b11, 1 << 2, 1 << 3, 1 << 14  # in a window's style
_CAN_FILL_SCREEN = 1 << 7  # in its collection behaviour
_FLOATING = 3  # its level
_FULLSCREEN_ANIMATION_SECONDS = 1.0


class CocoaFrame:
    def __init__(self, window: Any) -> None:
        self._window, self._own = window, window._nswindow
        self._wants_fullscreen: bool | None = None  # None once it is as the game asked
        self._animation_ends = 0.0

    def density(self) -> float:
        return 1.0

    def screens(self) -> list[Rect2i]:
        screens = cocoapy.ObjCClass("NSScreen").screens()
        return [_from_top(screens.objectAtIndex_(index).frame()) for index in range(screens.count())]

    def rect(self) -> Rect2i:
        return _from_top(self._own.contentRectForFrameRect_(self._own.frame()))

    def mode(self) -> WindowMode | None:
        own = self._own
        if self._wants_fullscreen is not None:
            return None
        if own.isMiniaturized():
            return WindowMode.MINIMIZED
        if own.styleMask() & _FULLSCREEN:
            return WindowMode.FULLSCREEN
        is_zoomed = own.styleMask() & _RESIZABLE and own.isZoomed()  # one that cannot grow says that it has
        return WindowMode.MAXIMIZED if is_zoomed else WindowMode.WINDOWED

    def move(self, position: Vector2i) -> None:
        self._put(Rect2i(position, self.rect().size))

    def resize(self, size: Vector2i) -> None:
        self._put(Rect2i(self.rect().position, size))

    def restyle(self, style: Style) -> None:
        own, rect, self._window._resizable = self._own, self.rect(), style.is_resizable
        mask = _MINIMIZABLE | _FRAMED * (not style.is_borderless) | _RESIZABLE * style.is_resizable
        if mask != own.styleMask():
            responder = own.firstResponder()  # a new style forgets it, and the title
            own.setStyleMask_(mask)
            own.makeFirstResponder_(responder)
            self._window.set_caption(self._window.caption)
            self._put(rect)
        own.setLevel_(_FLOATING * style.is_on_top)
        own.setContentMinSize_(cocoapy.NSSize(*style.least))
        own.setContentMaxSize_(cocoapy.NSSize(*style.most))

    def set_minimized(self, minimized: bool) -> None:
        (self._own.miniaturize_ if minimized else self._own.deminiaturize_)(None)

    def set_maximized(self, maximized: bool) -> None:
        if self.mode() is (WindowMode.WINDOWED if maximized else WindowMode.MAXIMIZED):
            self._own.zoom_(None)

    def set_fullscreen(self, fill: bool) -> None:
        self._wants_fullscreen = fill
        self.follow_fullscreen()

    def follow_fullscreen(self) -> None:
        """As the green button does. Cocoa ignores a request during its animation, so that one has to wait."""
        if self._wants_fullscreen is None or time.monotonic() < self._animation_ends:
            return
        own, style = self._own, self._own.styleMask()
        if bool(style & _FULLSCREEN) != self._wants_fullscreen:
            if not style & _RESIZABLE:  # it would keep its size, in the middle of the screen
                own.setStyleMask_(style | _RESIZABLE)
            own.setCollectionBehavior_(own.collectionBehavior() | _CAN_FILL_SCREEN)
            own.toggleFullScreen_(None)
            self._animation_ends = time.monotonic() + _FULLSCREEN_ANIMATION_SECONDS
            return
        if not (self._wants_fullscreen or self._window._resizable):
            own.setStyleMask_(style & ~_RESIZABLE)
        self._wants_fullscreen = None

    def _put(self, rect: Rect2i) -> None:
        inside = cocoapy.NSMakeRect(rect.position.x, _main_height() - rect.end.y, *rect.size)
        self._own.setFrame_display_(self._own.frameRectForContentRect_(inside), True)


def _main_height() -> float:
    return float(cocoapy.ObjCClass("NSScreen").screens().objectAtIndex_(0).frame().size.height)


def _from_top(rect: Any) -> Rect2i:
    return Rect2i(rect.origin.x, _main_height() - rect.origin.y - rect.size.height, rect.size.width, rect.size.height)
