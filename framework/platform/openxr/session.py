"""The life of an OpenXR session, from connecting to the runtime until it ends or dies."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

import xr

from framework.platform.openxr.actions import Actions
from framework.platform.openxr.profiles import PROFILES
from framework.platform.openxr.reader import Reader
from framework.platform.openxr.runtime import STEREO, Runtime, check, describe, silenced, starting_up
from framework.scene import SceneTree
from framework.xr import Hand, XRServer, XRState
from framework.xr.feed import XRFeed
from framework.xr.server import EYE_HEIGHT

if TYPE_CHECKING:
    from framework.platform.openxr.stereo import Stereo


class OpenXRSession:
    """Each frame, call `begin_frame`, step the tree, and call `end_frame`.

    A fault after the start raises nothing: the session closes, and `XRServer.session_lost` says why.
    """

    def __init__(
        self, tree: SceneTree, name: str = "", stereo: Stereo | None = None, profiles: Iterable[str] = PROFILES
    ) -> None:
        """With no `stereo` the session gives input and poses only, which few runtimes allow."""
        self.is_running = False
        self._tree, self._stereo, self._feed = tree, stereo, XRFeed(tree)
        self._frame: Any = None  # the one that has begun and not ended
        self._display_time = 0
        self._pulses: dict[Hand, tuple[float, float, float]] = {}
        with starting_up(), ExitStack() as cleanup:
            self.runtime = runtime = Runtime(name, has_graphics=stereo is not None)
            cleanup.callback(runtime.close)
            runtime.find_headset()
            binding = stereo.graphics_binding(runtime) if stereo else None
            self.handle = xr.create_session(
                runtime.instance, xr.SessionCreateInfo(system_id=runtime.system, next=binding)
            )
            self.stage = self._create_stage()
            self.actions = Actions(runtime, self.handle, profiles)
            self.reader = Reader(runtime, self.handle, self.actions, self.stage, self._feed)
            if stereo:
                cleanup.callback(stereo.close)
                stereo.open(runtime, self.handle)
            self._cleanup: ExitStack | None = cleanup.pop_all()
        self._event = xr.EventDataBuffer()
        self._poll_event = runtime.bind("xrPollEvent", runtime.instance, self._event)
        tree.service(XRServer).haptic_requested.connect(self._vibrate)

    @property
    def is_open(self) -> bool:
        """False once it has been closed, by us or by the runtime."""
        return self._cleanup is not None

    def begin_frame(self) -> float | None:
        """Waits until the runtime wants a frame, and queues its input.

        Returns the frame's `delta`, or None if the runtime is not setting the pace just now.
        """
        with self._surviving():
            self._handle_events()
            if self.is_running:
                delta = self._wait() if self._stereo else None
                if self._feed.state is XRState.FOCUSED:
                    self.reader.read(self._display_time if self._stereo else self.now())
                return delta
        return None

    def end_frame(self) -> None:
        """Sends the frame's haptic pulses, draws both eyes, and hands them over."""
        while self._pulses:
            hand, pulse = self._pulses.popitem()
            if self._feed.state is XRState.FOCUSED:
                with self._surviving(), suppress(xr.SessionNotFocused):
                    self.actions.vibrate(hand, *pulse)
        frame, self._frame = self._frame, None
        if frame is not None and self._stereo is not None:
            with self._surviving():
                layers = self._stereo.draw(self._tree, self.stage, self._display_time) if frame.should_render else []
                blending = xr.EnvironmentBlendMode.OPAQUE
                xr.end_frame(self.handle, xr.FrameEndInfo(self._display_time, blending, layers=layers))

    def now(self) -> int:
        """The time on the runtime's clock. It is for sessions with no frames to take it from."""
        moment = xr.timespec(*divmod(time.monotonic_ns(), 10**9))
        return int(xr.convert_timespec_time_to_time_khr(self.runtime.instance, moment).value)

    def request_exit(self) -> None:
        """Asks the runtime to wind the session down, as the player's "quit" in its own menu does."""
        if self.is_running:
            with self._surviving():
                xr.request_exit_session(self.handle)

    def close(self) -> None:
        """Ends the session now. With stereo, the GL context must still be alive."""
        self._shut_down(XRState.INACTIVE)

    def _create_stage(self) -> Any:
        """The play area, with its origin on the floor. A seated runtime knows no floor, so we assume one."""
        kinds = xr.ReferenceSpaceType
        if kinds.STAGE in xr.enumerate_reference_spaces(self.handle):
            return xr.create_reference_space(self.handle, xr.ReferenceSpaceCreateInfo(kinds.STAGE))
        floor = xr.Posef(position=xr.Vector3f(0, -EYE_HEIGHT, 0))
        return xr.create_reference_space(self.handle, xr.ReferenceSpaceCreateInfo(kinds.LOCAL, floor))

    def _wait(self) -> float:
        frame = xr.wait_frame(self.handle)
        with suppress(xr.FrameDiscarded):
            xr.begin_frame(self.handle)
        before, self._display_time, self._frame = self._display_time, frame.predicted_display_time, frame
        return float(max(self._display_time - before, 0) if before else frame.predicted_display_period) / 1e9

    def _handle_events(self) -> None:
        while self.is_open:
            self._event.type, self._event.next = xr.StructureType.EVENT_DATA_BUFFER, None
            if result := self._poll_event():
                check(result)
                return
            changed = xr.EventDataSessionStateChanged.from_buffer(self._event)
            kind = self._event._type  # `type` raises for an event that pyopenxr has not heard of
            if kind == xr.StructureType.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(xr.SessionState(changed.state))
            elif kind == xr.StructureType.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise xr.InstanceLostError

    def _enter(self, state: Any) -> None:
        match state:
            case xr.SessionState.READY:
                xr.begin_session(self.handle, xr.SessionBeginInfo(STEREO))
                self.is_running, self._display_time = True, 0
                self._feed.set_state(XRState.UNFOCUSED)
            case xr.SessionState.SYNCHRONIZED | xr.SessionState.VISIBLE:
                self._feed.set_state(XRState.UNFOCUSED)
            case xr.SessionState.FOCUSED:
                self._feed.set_state(XRState.FOCUSED)
            case xr.SessionState.STOPPING:
                xr.end_session(self.handle)
                self.is_running = False
                self._feed.set_state(XRState.INACTIVE)
            case xr.SessionState.LOSS_PENDING:
                raise xr.SessionLostError
            case xr.SessionState.EXITING:
                self.close()
                self._tree.root.close_requested.emit()
                if self._tree.auto_accept_quit:
                    self._tree.quit()

    def _vibrate(self, hand: Hand, amplitude: float, seconds: float, frequency: float) -> None:
        # Not at once: were the runtime to die inside the game's code, a recording would miss it.
        self._pulses[hand] = amplitude, seconds, frequency

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except xr.XrException as error:
            reason = f"The OpenXR runtime stopped ({describe(error)}): restart it and then the game to return to XR."
            self._shut_down(XRState.LOST, reason)

    def _shut_down(self, state: XRState, reason: str = "") -> None:
        cleanup, self._cleanup = self._cleanup, None
        if cleanup is not None:
            self.is_running, self._frame = False, None
            self._tree.service(XRServer).haptic_requested.disconnect(self._vibrate)
            self._feed.set_state(state, reason)
            with silenced(), suppress(xr.XrException):
                cleanup.close()
