"""Pinches and squeezes, as interactors hear them: every edge, in order, and whether it was canceled."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag

from framework.core import Vector2
from framework.input import InputEvent, InputEventXRButton, InputEventXRMotion
from framework.scene import SceneTree
from framework.scene.service_input import listen_to_input
from framework.xr.tracking import CONTROLS, Hand

SQUEEZED_ABOVE, LET_GO_BELOW = 0.6, 0.4


class Gesture(Flag):
    """What a hand does to select or grab. Combine them with `|`."""

    NONE = 0
    PINCH = 1
    TRIGGER = 2
    GRIP = 4


@dataclass
class Edge:
    hand: Hand
    gesture: Gesture
    begins: bool
    canceled: bool
    is_taken: bool = False  # by a grab, so that it clicks nothing as well


_PINCHES = {CONTROLS[hand].select: (hand, Gesture.PINCH) for hand in Hand}
_SQUEEZES = {
    **{CONTROLS[hand].trigger: (hand, Gesture.TRIGGER) for hand in Hand},
    **{CONTROLS[hand].grip: (hand, Gesture.GRIP) for hand in Hand},
}
_STICKS = {
    **{CONTROLS[hand].stick_x: (hand, Vector2.with_x) for hand in Hand},
    **{CONTROLS[hand].stick_y: (hand, Vector2.with_y) for hand in Hand},
}


class Gestures:
    """A tree's gestures in this frame. One that will click a Control is the UI's, and the game never polls it."""

    def __init__(self, tree: SceneTree, is_for_the_ui: Callable[[Hand, Gesture], bool]) -> None:
        self.sticks = [Vector2.ZERO, Vector2.ZERO]  # by hand, whatever the contexts
        self._edges: list[Edge] = []
        self._is_for_the_ui = is_for_the_ui
        self._held: set[tuple[Hand, Gesture]] = set()
        listen_to_input(tree, "XRInteractors", self._hear_end, before_nodes=True)  # no game may keep a release from us
        listen_to_input(tree, "XRInteractors", self._hear_start, before_nodes=False)  # where the UI comes

    def take(self) -> list[Edge]:
        edges, self._edges = self._edges, []
        return edges

    def _hear_start(self, event: InputEvent) -> bool:
        source, value = _read(event)
        if source is None or not value:
            return False
        if value > SQUEEZED_ABOVE and source not in self._held:
            self._held.add(source)
            self._edges.append(Edge(*source, begins=True, canceled=False))
        return self._is_for_the_ui(*source)

    def _hear_end(self, event: InputEvent) -> bool:
        if isinstance(event, InputEventXRMotion) and event.axis in _STICKS:
            hand, change = _STICKS[event.axis]
            self.sticks[hand] = change(self.sticks[hand], event.axis_value)
        source, value = _read(event)
        if source is not None and source in self._held and value < LET_GO_BELOW:
            self._held.remove(source)
            self._edges.append(Edge(*source, begins=False, canceled=event.canceled))
        return False


def _read(event: InputEvent) -> tuple[tuple[Hand, Gesture] | None, float]:
    if isinstance(event, InputEventXRMotion):
        return _SQUEEZES.get(event.axis), event.axis_value
    if isinstance(event, InputEventXRButton):
        return _PINCHES.get(event.button_index), float(event.pressed)
    return None, 0.0
