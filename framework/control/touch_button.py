"""`TouchScreenButton`."""

from __future__ import annotations

from enum import IntEnum
from functools import partial

from framework.canvas import Node2D, Texture2D
from framework.core import Property, Rect2, Signal, Transform2D, Vector2
from framework.core.conversions import none_or
from framework.core.errors import call_all
from framework.graphics.bit_map import BitMap
from framework.graphics.texture import as_texture
from framework.input import InputEvent, InputEventAction
from framework.input.events import InputEventScreen
from framework.input.touch import finger_of
from framework.physics import RectangleShape2D, Shape2D
from framework.scene import SceneTree
from framework.scene.service_input import listen_to_input


class TouchVisibilityMode(IntEnum):
    """When a `TouchScreenButton` is drawn."""

    ALWAYS = 0
    TOUCHSCREEN_ONLY = 1


class TouchScreenButton(Node2D):
    """A button for playing with, which holds an action while a finger is on it. Several can be held at once."""

    pressed = Signal[()]()
    """Emitted when a finger comes down on it."""
    released = Signal[()]()
    """Emitted when that finger leaves, or the button is hidden or paused."""

    action = ""
    """The action that it holds, if any."""
    texture_normal = Property[Texture2D | None](None, as_texture)
    """Its picture, with the top left at its position. Without a `shape` or a `bitmask`, this is what can be touched."""
    texture_pressed = Property[Texture2D | None](None, as_texture)
    """Its picture while it is held."""
    shape = Property[Shape2D | None](None, none_or(Shape2D))
    """What can be touched."""
    shape_centered = True
    """Whether the shape is round the middle of the picture, or round its top left."""
    bitmask = Property[BitMap | None](None, none_or(BitMap))
    """A `BitMap` of the pixels that can be touched."""
    passby_press = False
    """Whether a finger that slides on to it presses it, and one that slides off releases it."""
    visibility_mode = Property(TouchVisibilityMode.ALWAYS, TouchVisibilityMode)
    """Whether it is drawn on a machine with no touch screen too."""

    _fw_finger: object = None
    _fw_holding: InputEventAction | None = None

    def is_pressed(self) -> bool:
        """Whether a finger holds it."""
        return self._fw_finger is not None

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_tree().service(_Buttons).all[self] = None

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        del self.get_tree().service(_Buttons).all[self]
        self._fw_let_go(canceled=True)

    def _fw_is_live(self) -> bool:
        return self._fw.is_inside_tree and self.is_visible_in_tree() and self.can_process()

    def _fw_feel(self, event: InputEventScreen) -> None:
        finger = finger_of(event)
        if self._fw_finger == finger:
            if event.is_released() or (self.passby_press and not self._fw_covers(event.position)):
                self._fw_release(event.canceled)
        elif self._fw_finger is None and (event.is_pressed() or (self.passby_press and not event.is_released())):
            is_ours = self._fw_is_live() and self.get_viewport().surface == event.surface
            if is_ours and self._fw_covers(event.position):
                self._fw_press(finger)

    def _fw_covers(self, position: Vector2) -> bool:
        transform, shape, mask = self.get_global_transform_with_canvas(), self.shape, self.bitmask
        if not transform.determinant():
            return False
        point, picture = transform.affine_inverse() * position, self.texture_normal
        if mask is not None and Rect2(size=mask.get_size()).has_point(point) and mask.get_bit(*map(int, point)):
            return True
        if shape is None:
            return mask is None and picture is not None and Rect2(size=picture.get_size()).has_point(point)
        middle = (shape.get_rect().size if picture is None else picture.get_size()) * (self.shape_centered / 2)
        pixel = Transform2D.IDENTITY.translated(point + Vector2(0.5, 0.5))
        return shape.collide(Transform2D.IDENTITY.translated(middle), RectangleShape2D(size=(1, 1)), pixel)

    def _fw_press(self, finger: object) -> None:
        if self.action:
            press = InputEventAction(action=self.action, pressed=True, player=self.input.player)
            self.get_tree().service(_Buttons).send(press)
            self._fw_holding = press
        self._fw_finger = finger
        self.queue_redraw()
        self.pressed.emit()

    def _fw_release(self, canceled: bool) -> None:
        if self._fw_finger is not None:
            self._fw_let_go(canceled)
            self.released.emit()

    def _fw_let_go(self, canceled: bool) -> None:
        press, self._fw_holding, self._fw_finger = self._fw_holding, None, None
        self.queue_redraw()
        buttons = self.get_tree().service(_Buttons)
        if press is not None and not buttons.is_holding(press):
            buttons.send(press.duplicate(pressed=False, canceled=canceled))

    def _fw_draw(self) -> None:
        picture = self.texture_pressed if self.is_pressed() and self.texture_pressed else self.texture_normal
        if picture is not None and (not self.visibility_mode or self.get_window().is_touchscreen_available()):
            self.draw_texture(picture, Vector2.ZERO)


class _Buttons:
    """A tree's buttons. It hears each finger before any node does, so that none can keep a lift from it."""

    def __init__(self, tree: SceneTree) -> None:
        self.all: dict[TouchScreenButton, None] = {}
        self._tree, self._has_screen = tree, tree.root.is_touchscreen_available()
        listen_to_input(tree, "TouchScreenButtons", self._hear, before_nodes=True)
        tree.frame_ended.connect(self._review)

    def send(self, event: InputEventAction) -> None:
        """From a finger's event, it arrives in the same frame."""
        self._tree.input.parse_input_event(event)
        if self._tree._pipeline.router.is_dispatching:
            self._tree.input.flush_buffered_events()

    def is_holding(self, press: InputEventAction) -> bool:
        held = filter(None, (button._fw_holding for button in self.all))
        return any((each.action, each.player) == (press.action, press.player) for each in held)

    def _hear(self, event: InputEvent) -> bool:
        if isinstance(event, InputEventScreen):
            call_all(partial(button._fw_feel, event) for button in reversed(list(self.all)) if button in self.all)
        return False

    def _review(self) -> None:
        if self._has_screen != self._tree.root.is_touchscreen_available():
            self._has_screen = not self._has_screen
            for button in self.all:
                button.queue_redraw()
        for button in [each for each in self.all if each._fw_finger is not None and not each._fw_is_live()]:
            if button in self.all:
                button._fw_release(canceled=True)
