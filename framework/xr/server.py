"""`XRServer`: one tree's view of the headset, and the plain-data events that feed it."""

from __future__ import annotations

from math import inf, isfinite

from framework.core import Signal
from framework.input import InputEvent
from framework.scene import SceneTree
from framework.scene.service_input import InputEventForService
from framework.xr.tracking import POSE_SIZE, Hand, HandJoint, RawPose, Tracker, XRState

EYE_HEIGHT = 1.6  # metres above the floor, where nothing has measured it

_TRACKED_BY = {
    Tracker.HEAD: "head",
    Tracker.LEFT_HAND: "left_aim",
    Tracker.RIGHT_HAND: "right_aim",
    Tracker.EYES: "eyes",
}


class XRUnavailableError(RuntimeError):
    """XR cannot start on this computer. The message says what to do."""


class _ServerEvent(InputEventForService):
    def _fw_deliver(self, tree: SceneTree) -> None:
        tree.service(XRServer)._receive(self)


class InputEventXRTracking(_ServerEvent):
    """Where everything is. Each pose is seven numbers, a quaternion and a position; or empty while not tracked.

    Nodes do not see it: they ask the rig.
    """

    head: RawPose = ()
    eyes: RawPose = ()
    left_aim: RawPose = ()
    left_grip: RawPose = ()
    left_joints: tuple[float, ...] = ()
    """A pose for each `HandJoint`, end to end; or empty unless the bare hand is tracked."""
    right_aim: RawPose = ()
    right_grip: RawPose = ()
    right_joints: tuple[float, ...] = ()

    def check(self) -> None:
        """Raises ValueError if a pose has the wrong length, or a number that is not finite."""
        for name, size in _SIZES.items():
            numbers = getattr(self, name)
            if numbers and not (len(numbers) == size and isfinite(sum(numbers))):
                raise ValueError(f"an InputEventXRTracking's {name} is {size} finite numbers, or empty")


_SIZES = {
    name: POSE_SIZE * (len(HandJoint) if name.endswith("joints") else 1)
    for name in InputEventXRTracking.__annotations__
}


class InputEventXRSession(_ServerEvent):
    """The session changed state. Nodes hear of it through the signals of `XRServer`."""

    state: XRState = XRState.INACTIVE
    reason: str = ""
    """Why it was lost."""


class XRServer:
    """The state of the session, and haptics. Get it with `tree.service(XRServer)`."""

    def __init__(self, tree: SceneTree) -> None:
        self.state = XRState.INACTIVE
        """How far the session has got."""
        self.state_changed = Signal[XRState]()
        """Emitted with each new state, at step 2 of the frame."""
        self.focus_lost = Signal[()]()
        """Emitted when input stops for any reason: a good moment to pause."""
        self.session_lost = Signal[str]()
        """Emitted, with a sentence for the player, when the runtime dies."""
        self.tracking_changed = Signal[Tracker, bool]()
        """Emitted at step 6, once the rig has moved, with what gained or lost tracking."""
        self.haptic_requested = Signal[Hand, float, float, float]()
        """Emitted with the arguments of `trigger_haptic_pulse`. A runtime obeys it, and a test can listen."""
        self.tracking = self._latest = self._announced = InputEventXRTracking()
        self.resolved = Signal[()]()  # for rigs
        self._tracked: set[Tracker] = set()
        tree.resolving_poses.connect(self._resolve)

    def is_tracked(self, tracker: Tracker) -> bool:
        """Whether it had a pose when poses were last resolved."""
        return bool(getattr(self.tracking, _TRACKED_BY[tracker]))

    def trigger_haptic_pulse(
        self, hand: Hand, amplitude: float = 0.5, duration: float = 0.05, frequency: float = 0.0
    ) -> None:
        """Shakes a controller, from 0 (which stops it) to 1, for some seconds. At 0 Hz the runtime picks the pitch."""
        if not (0 <= amplitude <= 1 and 0 <= duration <= 3600 and 0 <= frequency < inf):
            raise ValueError("a haptic pulse has an amplitude from 0 to 1, up to 3600 seconds, and 0 Hz or more")
        self.haptic_requested.emit(Hand(hand), amplitude, duration, frequency)

    def _receive(self, event: InputEvent) -> None:
        if isinstance(event, InputEventXRSession):
            self._on_session(event)
        elif isinstance(event, InputEventXRTracking):
            event.check()
            self._latest = event

    def _on_session(self, event: InputEventXRSession) -> None:
        before, self.state = self.state, XRState(event.state)
        if self.state is before:
            return
        self.state_changed.emit(self.state)
        if before is XRState.FOCUSED:
            self.focus_lost.emit()
        if self.state is XRState.LOST:
            self.session_lost.emit(event.reason)

    def _resolve(self) -> None:
        self.tracking = self._latest
        self.resolved.emit()
        if self._announced is not self.tracking:
            for tracker in _TRACKED_BY:
                if self.is_tracked(tracker) != (tracker in self._tracked):
                    self._tracked ^= {tracker}
                    self.tracking_changed.emit(tracker, tracker in self._tracked)
            self._announced = self.tracking  # only now, in case a listener raises
