"""The test driver."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.canvas import CanvasItem
from framework.core import Vector2, globalize_path
from framework.core.files import replacing
from framework.core.vector2 import Vector2Like, as_vector
from framework.input import (
    Binding,
    InputEvent,
    InputEventComposition,
    InputEventFocusLost,
    InputEventJoypadConnection,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventScreenDrag,
    InputEventScreenTouch,
    Key,
    MouseButton,
)
from framework.input.axes import axis_source
from framework.input.controls import MODIFIER_BITS, key_of_character
from framework.input.events import InputEventAxis, InputEventWithModifiers, modifier_properties
from framework.scene import SceneTree

if TYPE_CHECKING:
    from PIL.Image import Image

    from framework.testing.xr import XRDriver

Target = CanvasItem | Vector2Like


class Driver:
    """Operates a tree's devices. Each method sends its events and then runs one frame.

    Controls have their project.yaml names: `"space"`, `"ctrl+s"`, `"mouse/left"`, `"pad/a"`.
    """

    def __init__(self, game: SceneTree | str | os.PathLike[str] | None = None, seed: int | None = None) -> None:
        """Drives a tree, the project at a path, or a new empty tree. `seed` is for a tree that it makes."""
        if isinstance(game, str | os.PathLike):
            from framework.project import load_project

            game = load_project(game).create_tree(seed)
        self.tree: SceneTree = game or SceneTree(seed=seed)
        self.input = self.tree.input
        self._pointer = self.input.get_mouse_position()
        self._fingers: dict[int, Vector2] = {}
        self._modifiers = 0
        self._is_batching = False

    @property
    def scene(self) -> Any:
        """The tree's current scene."""
        return self.tree.current_scene

    @cached_property
    def xr(self) -> XRDriver:
        """Poses the head, hands and gaze."""
        from framework.testing.xr import XRDriver

        return XRDriver(self.tree, self.send)

    def step(self, frames: int = 1, delta: float = 1 / 60) -> None:
        """Runs frames."""
        for _ in range(frames):
            self.tree.step(delta)

    def wait(self, seconds: float) -> None:
        """Runs that much game time, at 60 frames a second."""
        self.step(round(seconds * 60))

    def wait_until(self, condition: Callable[[], object], timeout: float = 10.0) -> None:
        """Runs frames until the condition holds, and fails if `timeout` seconds of game time pass first."""
        for _ in range(round(timeout * 60)):
            if condition():
                return
            self.step()
        if not condition():
            raise AssertionError(f"the condition was still false after {timeout} s of game time")

    @contextmanager
    def together(self) -> Iterator[None]:
        """Puts everything in a `with` block into one frame."""
        was_batching, self._is_batching = self._is_batching, True
        try:
            yield
        finally:
            self._is_batching = was_batching
        self.send()

    def send(self, *events: InputEvent) -> None:
        """Sends events of your own making."""
        for event in events:
            self.input.parse_input_event(event)
        if not self._is_batching:
            self.step()

    def press(self, *controls: str | Key, device: int = 0) -> None:
        """Pushes controls down, and leaves them held."""
        self.send(*(self._event(each, True, device) for name in controls for each in _parts(name)))

    def release(self, *controls: str | Key, device: int = 0) -> None:
        """Lets controls go."""
        self.send(*(self._event(each, False, device) for name in controls for each in reversed(_parts(name))))

    def tap(self, *controls: str | Key, device: int = 0) -> None:
        """Presses and releases each control in turn, a frame apart."""
        for control in controls:
            self.press(control, device=device)
            self.release(control, device=device)

    def hold(self, control: str | Key, seconds: float, device: int = 0) -> None:
        """Presses a control, waits, and releases it."""
        self.press(control, device=device)
        self.wait(seconds - 1 / 60)
        self.release(control, device=device)

    def type(self, text: str) -> None:
        """Types text, one key for each character. A newline is Enter."""
        for character in text:
            special = {"\n": Key.ENTER, "\t": Key.TAB}.get(character)
            code = special or key_of_character(character)
            down = InputEventKey(keycode=code, pressed=True, shift_pressed=character.isupper())
            self.send(down.duplicate(unicode=0 if special else ord(character)))
            self.send(down.duplicate(pressed=False))

    def compose(self, text: str, caret: int | None = None, selection_length: int = 0) -> None:
        """Shows unfinished text, as an input method does. The caret is at its end, unless you say where."""
        caret = len(text) if caret is None else caret
        self.send(InputEventComposition(text=text, caret=caret, selection_length=selection_length))

    def commit(self, text: str) -> None:
        """Ends what `compose` began, and types what the player chose in its place."""
        self.send(InputEventComposition(), *(InputEventKey(pressed=True, unicode=ord(each)) for each in text))

    def move_mouse(self, to: Target) -> None:
        """Moves the pointer to a point in the viewport, or to the middle of a node."""
        before, self._pointer = self._pointer, _point(to)
        self.send(InputEventMouseMotion(position=self._pointer, relative=self._pointer - before))

    def look(self, by: Vector2Like) -> None:
        """Moves a captured mouse."""
        self.send(InputEventMouseMotion(position=self._pointer, relative=as_vector(by)))

    def click(self, at: Target | None = None, button: MouseButton = MouseButton.LEFT) -> None:
        """Moves the pointer, if told where, and clicks."""
        if at is not None:
            self.move_mouse(at)
        self.tap(f"mouse/{button.name}")

    def drag(self, start: Target, end: Target) -> None:
        """Drags with the left button."""
        self.move_mouse(start)
        self.press("mouse/left")
        self.move_mouse(end)
        self.release("mouse/left")

    def touch(self, at: Target, finger: int = 0) -> None:
        """Puts a finger on the screen, and leaves it there."""
        self._fingers[finger] = _point(at)
        self.send(InputEventScreenTouch(index=finger, position=self._fingers[finger], pressed=True))

    def slide(self, to: Target, finger: int = 0) -> None:
        """Moves a finger that is on the screen."""
        moved = _point(to) - self._finger(finger)
        self._fingers[finger] = _point(to)
        movement = {"relative": moved, "screen_relative": moved, "velocity": moved * 60}
        self.send(InputEventScreenDrag(index=finger, position=self._fingers[finger], **movement))

    def lift(self, finger: int = 0) -> None:
        """Takes a finger off the screen."""
        position = self._finger(finger)
        del self._fingers[finger]
        self.send(InputEventScreenTouch(index=finger, position=position))

    def scroll(self, notches: float | Vector2Like) -> None:
        """Turns the wheel. Positive is away from the user."""
        self.input.set_wheel_delta(notches)
        self.send()

    def tilt(self, control: str, x: float, y: float = 0.0, device: int = 0) -> None:
        """Moves a stick (`"pad/left_stick"`, with y down) or a trigger (`"pad/right_trigger"`)."""
        positives = axis_source(control).directions[1::2]
        events = [Binding((each,)).to_event() for each in positives if each is not None]
        if not events or not all(isinstance(event, InputEventAxis) for event in events):
            raise ValueError(f'"{control}" is not a stick or a trigger')
        self.send(*(each.duplicate(axis_value=v, device=device) for each, v in zip(events, (x, y), strict=False)))

    def plug(self, device: int = 0, name: str = "Gamepad", guid: str = "") -> None:
        """Plugs a gamepad in."""
        self.send(InputEventJoypadConnection(device=device, name=name, guid=guid))

    def unplug(self, device: int = 0) -> None:
        """Unplugs a gamepad."""
        self.send(InputEventJoypadConnection(device=device, connected=False))

    def lose_focus(self) -> None:
        """Switches to another window."""
        self._modifiers = 0
        self.send(InputEventFocusLost())

    def screenshot(self, path: str | os.PathLike[str] | None = None) -> Image:
        """Draws the tree as it is now, with no window, and saves the picture if given a path."""
        from framework.platform.screenshot import take_screenshot

        image = take_screenshot(self.tree)
        if path is not None:
            with replacing(globalize_path(path)) as draft:
                image.save(draft)
        return image

    def _finger(self, finger: int) -> Vector2:
        if finger not in self._fingers:
            raise ValueError(f"finger {finger} is not on the screen: call touch first")
        return self._fingers[finger]

    def _event(self, control: int, pressed: bool, device: int) -> InputEvent:
        event = Binding((control,)).to_event()
        event.device = device
        if isinstance(event, InputEventAxis):
            return event.duplicate(axis_value=event.axis_value * pressed)
        if isinstance(event, InputEventKey):
            event.keycode = event.physical_keycode = event.keycode or event.physical_keycode
            bit = MODIFIER_BITS.get(event.keycode, 0)
            self._modifiers = self._modifiers | bit if pressed else self._modifiers & ~bit
        if isinstance(event, InputEventMouseButton):
            event.position = self._pointer
        modifiers = modifier_properties(self._modifiers) if isinstance(event, InputEventWithModifiers) else {}
        return event.duplicate(pressed=pressed, **modifiers)


def _parts(control: str | Key) -> list[int]:
    """The controls of a binding, in the order that a person presses them."""
    binding = Binding.of(control) if isinstance(control, str) else Binding((control,))
    return [*(key for key, bit in MODIFIER_BITS.items() if binding.modifiers & bit), *binding.controls]


def _point(target: Target) -> Vector2:
    if isinstance(target, CanvasItem):
        return target.get_global_transform_with_canvas() * (as_vector(getattr(target, "size", (0, 0))) * 0.5)
    return as_vector(target)
