"""Turns any system's touches, in pixels from the window's top left, into events in the viewport's coordinates."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from framework.core import Vector2
from framework.input import InputEvent, InputEventScreenDrag, InputEventScreenTouch
from framework.platform.pointer import DOUBLE_CLICK_SECONDS, Pointer

DOUBLE_TAP_PIXELS = 32
_SHORTEST_STEP = 0.004  # seconds; a system's times are too coarse for the speed of a shorter one


class _Contact(NamedTuple):
    finger: int
    place: Vector2
    seconds: float


class Touchscreen:
    """Each call takes the system's own number for the finger, and the time in seconds."""

    def __init__(self, events: list[InputEvent], pointer: Pointer) -> None:
        self._events, self._pointer = events, pointer
        self._contacts: dict[int, _Contact] = {}
        self._last_tap: _Contact | None = None

    def press(self, number: int, place: Vector2, seconds: float) -> None:
        fit, last = self._pointer.fit, self._last_tap
        if not fit.covers(*place):
            return
        taken = {each.finger for other, each in self._contacts.items() if other != number}
        contact = self._contacts[number] = _Contact(next(each for each in count() if each not in taken), place, seconds)
        is_double = (
            last is not None
            and last.finger == contact.finger
            and 0 <= seconds - last.seconds <= DOUBLE_CLICK_SECONDS
            and place.distance_to(last.place) <= DOUBLE_TAP_PIXELS
        )
        self._last_tap = None if is_double else contact
        position = fit.point(*place)
        self._events.append(
            InputEventScreenTouch(index=contact.finger, position=position, pressed=True, double_tap=is_double)
        )

    def move(self, number: int, place: Vector2, seconds: float) -> None:
        last, fit = self._contacts.get(number), self._pointer.fit
        if last is None or place == last.place:
            return
        self._contacts[number] = _Contact(last.finger, place, seconds)
        relative = fit.movement(*place - last.place)
        movement = {"relative": relative, "velocity": relative / max(seconds - last.seconds, _SHORTEST_STEP)}
        self._events.append(
            InputEventScreenDrag(
                index=last.finger, position=fit.point(*place), screen_relative=place - last.place, **movement
            )
        )

    def release(self, number: int, canceled: bool = False) -> None:
        if (last := self._contacts.pop(number, None)) is not None:
            position = self._pointer.fit.point(*last.place)
            self._events.append(InputEventScreenTouch(index=last.finger, position=position, canceled=canceled))

    def forget_held(self) -> None:
        self._contacts.clear()
