"""`framework run --xr-sim`: a headset driven by mouse and keyboard."""

from __future__ import annotations

from math import pi

from framework.core import Quaternion, Vector2, Vector3
from framework.input import (
    InputEvent,
    InputEventFocusLost,
    InputEventKey,
    InputEventMouseButton,
    InputEventMouseMotion,
    Key,
    MouseButton,
)
from framework.scene import SceneTree
from framework.spatial import Camera3D
from framework.xr.feed import AT_REST
from framework.xr.pointing import cast
from framework.xr.pose import NOT_TRACKED, TrackedPose, facing
from framework.xr.tracking import Hand, XRState
from framework.xr.virtual import HAND_AT_REST, VirtualHeadset

HELP = """\
XR simulator
  mouse         point the hand and the eyes    W A S D, Q E   move the head
  right button  hold to look round             arrows         thumbstick
  left button   trigger, or pinch              Z, X           A and B, or X and Y
  F             grip                           M, C           menu, thumbstick click
  wheel         reach out and back             Tab            the other hand
  H             bare hands or controllers      G              eye tracking on and off
  T             lose the hand's tracking       P              lose focus"""

WALK_SPEED = 1.5  # metres a second
RADIANS_PER_PIXEL = 0.004
REACH_PER_NOTCH, LONGEST_REACH = 0.05, 2.0
EMPTY_DEPTH = 10.0  # what the hand points at when there is nothing under the mouse

_MOUSE = 1 << 32  # sets buttons apart from keys
_SELECT, _LOOK = _MOUSE + MouseButton.LEFT, _MOUSE + MouseButton.RIGHT
_REACH = {_MOUSE + MouseButton.WHEEL_UP: 1, _MOUSE + MouseButton.WHEEL_DOWN: -1}
_BUTTONS = Key.Z, Key.X, Key.M, Key.C
_CONTROLS = {
    *(_SELECT, _LOOK, *_REACH, *_BUTTONS, Key.F),
    *(Key.W, Key.A, Key.S, Key.D, Key.Q, Key.E, Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN),
    *(Key.TAB, Key.H, Key.G, Key.T, Key.P),
}


class XRSimulator:
    """Give it the window's events through `send`, and call `update` before each frame.

    It keeps the keys and buttons that it uses, so a game and a recording see only what a headset would send.
    """

    def __init__(self, tree: SceneTree) -> None:
        self._tree, self._headset = tree, VirtualHeadset(tree)
        self._hand = Hand.RIGHT
        self._held: dict[int, int] = {}  # each with the last frame before it went down
        self._tapped: set[int] = set()  # let go before a frame had seen them: as in a headset, a press lasts for one
        self._mouse: Vector2 | None = None
        self._yaw = self._pitch = self._reach = 0.0
        self._depth = EMPTY_DEPTH
        self._tracks_eyes = True

    def send(self, event: InputEvent) -> None:
        """Uses an event, or passes it on to the tree."""
        if not self._takes(event):
            self._tree.input.parse_input_event(event)

    def update(self, delta: float) -> None:
        """Moves the head and hands, and queues the events for that."""
        headset = self._headset
        for control in [each for each in self._tapped if self._held[each] < self._tree.frames]:
            self._tapped.remove(control)
            del self._held[control]
        walk = Vector3(self._axis(Key.A, Key.D), self._axis(Key.Q, Key.E), self._axis(Key.W, Key.S))
        position = headset.head.position + walk.rotated(Vector3.UP, self._yaw) * (WALK_SPEED * delta)
        turned = Quaternion.from_euler((self._pitch, self._yaw, 0))
        sight = turned * self._line_of_sight()
        headset.head = TrackedPose(position, turned, True)
        headset.eyes = TrackedPose(position, facing(sight), True) if self._tracks_eyes else NOT_TRACKED
        for each in headset.hands:
            rest = position + turned * HAND_AT_REST[each.hand]
            each.pose = each.pose._replace(position=rest, orientation=turned)
            each.values, each.is_pinching = AT_REST, False
        hand = headset.hands[self._hand]
        aim = hand.pose.position.direction_to(position + sight * self._depth)
        hand.pose = hand.pose._replace(position=hand.pose.position + aim * self._reach, orientation=facing(aim))
        hand.is_pinching = _SELECT in self._held
        if not hand.is_bare:
            squeezes = (float(control in self._held) for control in (_SELECT, Key.F))
            stick = self._axis(Key.LEFT, Key.RIGHT), self._axis(Key.UP, Key.DOWN)
            hand.values = (*squeezes, *stick, *(key in self._held for key in _BUTTONS))
        headset.send()

    def _line_of_sight(self) -> Vector3:
        """Through the mouse, from the head. It also notes how far away the thing there is."""
        camera: Camera3D | None = self._tree.root.camera_3d
        if camera is None or self._mouse is None:
            return Vector3.FORWARD
        direction = camera.project_ray_normal(self._mouse)
        if not self._held.keys() & {_SELECT, Key.F}:  # or the hand would chase what it is carrying
            hit = cast(self._tree, camera.global_position, direction, EMPTY_DEPTH)
            self._depth = max(hit.distance / camera.global_transform.basis.z.length(), 0.6) if hit else EMPTY_DEPTH
        return (camera.global_transform.basis.inverse() * direction).normalized()

    def _axis(self, negative: Key, positive: Key) -> float:
        return float((positive in self._held) - (negative in self._held))

    def _takes(self, event: InputEvent) -> bool:
        match event:
            case InputEventMouseMotion():
                self._mouse = event.position
                if _LOOK in self._held:
                    turn = (event.screen_relative or event.relative) * RADIANS_PER_PIXEL
                    self._yaw, self._pitch = self._yaw - turn.x, max(-pi / 2, min(self._pitch - turn.y, pi / 2))
            case InputEventFocusLost():
                self._held, self._tapped = {}, set()
            case InputEventMouseButton():
                self._mouse = event.position
                is_for_window = self._tree.root.gui_get_hovered_control() is not None
                return self._operate(_MOUSE + event.button_index, event.pressed, is_for_window, event.factor)
            case InputEventKey():
                is_shortcut = event.ctrl_pressed or event.alt_pressed or event.meta_pressed
                is_for_window = is_shortcut or event.echo or self._tree.input.is_text_input_active()
                return self._operate(event.physical_keycode or event.keycode, event.pressed, is_for_window)
        return False

    def _operate(self, control: int, pressed: bool, is_for_window: bool, notches: float = 1.0) -> bool:
        if control in self._held and control not in self._tapped:
            if not pressed:
                self._tapped.add(control)
        elif not pressed or is_for_window or control not in _CONTROLS:
            return False
        elif control in _REACH:
            self._reach = max(0.0, min(self._reach + _REACH[control] * notches * REACH_PER_NOTCH, LONGEST_REACH))
        else:
            self._held[control] = self._tree.frames
            self._tapped.discard(control)
            self._switch(control)
        self.update(0.0)  # now, so that it keeps its order among the events
        return True

    def _switch(self, key: int) -> None:
        hands, feed = self._headset.hands, self._headset.feed
        match key:
            case Key.TAB:
                self._hand = Hand(1 - self._hand)
            case Key.H:
                for hand in hands:
                    hand.is_bare = not hand.is_bare
            case Key.G:
                self._tracks_eyes = not self._tracks_eyes
            case Key.T:
                hand = hands[self._hand]
                hand.pose = hand.pose._replace(is_valid=not hand.pose.is_valid)
            case Key.P:
                feed.set_state(XRState.UNFOCUSED if feed.state is XRState.FOCUSED else XRState.FOCUSED)
