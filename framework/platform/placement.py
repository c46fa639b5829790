"""Keeps a real window's mode, size and place in step with the root's, whichever of them changes."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from framework.core import Rect2i, Vector2i
from framework.scene import Window, WindowMode
from framework.scene.window_settings import MAX_WINDOW_SIDE, WindowPlace, centered

LOOK_SECONDS = 0.1
PATIENCE_SECONDS = 2.0  # a desktop may take its time over a request, or refuse it without a word
WINDOWED, MINIMIZED, MAXIMIZED, FULLSCREEN, _ = WindowMode


class Style(NamedTuple):
    is_resizable: bool
    is_borderless: bool
    is_on_top: bool
    least: Vector2i
    most: Vector2i


class Frame(Protocol):
    """A window as its desktop sees it. Places are those of its inside, in the desktop's own units."""

    def density(self) -> float:
        """How many of those units make one of the game's."""

    def screens(self) -> list[Rect2i]: ...

    def rect(self) -> Rect2i: ...

    def mode(self) -> WindowMode | None:
        """None while it is on its way from one to another."""

    def move(self, position: Vector2i) -> None: ...

    def resize(self, size: Vector2i) -> None: ...

    def restyle(self, style: Style) -> None: ...

    def set_minimized(self, minimized: bool) -> None: ...

    def set_maximized(self, maximized: bool) -> None: ...

    def set_fullscreen(self, fill: bool) -> None:
        """Keeps the focus and held keys, and gives the window its size and place back. pyglet's way does not."""


class Placement:
    def __init__(self, root: Window, frame: Frame, clock: Callable[[], float] = time.monotonic) -> None:
        self._root, self._frame, self._clock = root, frame, clock
        self._stated = WindowPlace(
            WINDOWED, root.window_size, Vector2i(), 0, root.screens
        )  # by the root, when last read
        self._wanted = self._stated  # the same, as far as it can be had
        self._unsent: set[str] = set()  # what the game has asked for, and the desktop has not yet been
        self._recent: set[str] = set()  # what the game has asked for, and the desktop may still be working on
        self._last_step: tuple[WindowMode | None, WindowMode] = None, WINDOWED
        self._style: Style | None = None
        self._changes = -1
        self._next_look = self._patient_until = 0.0
        self._seen: WindowPlace | None = None

    def obey(self) -> None:
        """Passes on what the game has changed."""
        if self._root._fw_changes != self._changes and (seen := self._look()) is not None:
            self._changes = self._root._fw_changes
            self._take_wishes(seen)
            self._advance(seen)

    def poll(self) -> WindowPlace | None:
        """What the root must now be told, if anything. The window has to have stood still since the last look."""
        if (now := self._clock()) < self._next_look:
            return None
        self.obey()
        before, seen, wanted = self._seen, self._look(), self._wanted
        self._seen, self._next_look = seen, now + LOOK_SECONDS
        if seen is None:
            return None
        self._advance(seen)
        if now > self._patient_until:
            self._recent.clear()
            self._unsent -= {"mode", "current_screen"}
        kept = self._recent | ({"mode"} if min(wanted.mode, FULLSCREEN) is seen.mode else set())
        kept |= set() if seen.mode is WINDOWED else {"window_size", "position"}
        place = seen._replace(**{name: getattr(wanted, name) for name in kept})
        if before not in (None, seen) or place == self._stated:
            return None
        self._stated = self._wanted = place
        return place

    def _look(self) -> WindowPlace | None:
        frame = self._frame
        if (mode := frame.mode()) is None:
            return None
        rect, *screens = (_scaled(each, 1 / frame.density()) for each in (frame.rect(), *frame.screens()))
        shares = [each.intersection(rect).get_area() for each in screens]
        screen = min(self._wanted.current_screen, len(screens) - 1) if mode is MINIMIZED else shares.index(max(shares))
        return WindowPlace(mode, Vector2i(rect.size), Vector2i(rect.position), screen, tuple(screens))

    def _take_wishes(self, seen: WindowPlace) -> None:
        before, self._stated = self._stated, self._root._fw_place()
        changes = zip(before._fields, before, self._stated, strict=True)
        wishes: dict[str, Any] = {name: new for name, old, new in changes if old != new}
        size = wishes.get("window_size", self._wanted.window_size)
        if (allowed := size.clamp(*_limits(self._root))) != size:
            size = wishes["window_size"] = allowed
        if wishes.get("current_screen") not in range(len(seen.screens)):  # it may have been saved on another desktop
            wishes.pop("current_screen", None)
        screen = wishes.get("current_screen", seen.current_screen)
        if "position" in wishes:
            is_astray = not any(each.intersects(Rect2i(wishes["position"], size)) for each in seen.screens)
        else:
            is_astray = screen != seen.current_screen or ("current_screen" in wishes and "position" in self._recent)
        if is_astray:
            wishes["position"] = centered(size, seen.screens[screen])
        if not wishes:
            return
        self._wanted = self._wanted._replace(**wishes)
        self._unsent |= wishes.keys() - {"current_screen"}
        if screen != seen.current_screen:
            self._unsent |= {"mode", "current_screen"}
        if "mode" in self._unsent:
            self._last_step = None, self._last_step[1]
            if self._root.fullscreen and seen.mode in (WINDOWED, MAXIMIZED):
                self._root._fw_usual_mode = seen.mode
        self._recent |= wishes.keys() | self._unsent
        self._patient_until = self._clock() + PATIENCE_SECONDS

    def _advance(self, seen: WindowPlace) -> None:
        """Only an ordinary window can be moved or resized, so one on its way to another screen is made one first."""
        frame, wanted, unsent = self._frame, self._wanted, self._unsent
        self._restyle(seen)
        if seen.mode is WINDOWED:
            if "window_size" in unsent:
                frame.resize(self._on_desktop(wanted.window_size))
            if "position" in unsent:
                frame.move(self._on_desktop(wanted.position))
            unsent &= {"mode"}
        target = WINDOWED if "current_screen" in unsent else min(wanted.mode, FULLSCREEN)
        if "mode" in unsent and (seen.mode, target) != self._last_step:
            if MINIMIZED in (seen.mode, target, self._last_step[1]):
                frame.set_minimized(target is MINIMIZED)
            if target is not MINIMIZED:
                frame.set_fullscreen(target is FULLSCREEN)
            if target in (WINDOWED, MAXIMIZED):
                frame.set_maximized(target is MAXIMIZED)
            self._last_step, self._patient_until = (seen.mode, target), self._clock() + PATIENCE_SECONDS
        if seen.mode is target:
            unsent.discard("mode")

    def _restyle(self, seen: WindowPlace) -> None:
        root = self._root
        style = Style(not root.unresizable, root.borderless, root.always_on_top, *map(self._on_desktop, _limits(root)))
        if seen.mode is FULLSCREEN:
            self._style = None
        elif style != self._style and seen.mode is not MINIMIZED:
            self._style = style
            self._frame.restyle(style)

    def _on_desktop(self, vector: Vector2i) -> Vector2i:
        return Vector2i(*(round(each * self._frame.density()) for each in vector))


def _limits(root: Window) -> tuple[Vector2i, Vector2i]:
    least = root.min_size.max((1, 1))
    return least, Vector2i(*(side or MAX_WINDOW_SIDE for side in root.max_size)).max(least)


def _scaled(rect: Rect2i, factor: float) -> Rect2i:
    return Rect2i(*(round(each * factor) for each in (*rect.position, *rect.size)))
