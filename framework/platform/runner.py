"""The loop that runs a tree, in a window or without one."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from framework.core import Signal
from framework.core.errors import first_failure
from framework.input import InputEvent
from framework.platform.pacing import Pacing, RealTime, Unpaced
from framework.platform.shutdown import printing_without_fail, quitting_on_signals
from framework.scene import SceneTree
from framework.scene.multiplayer import NetworkState
from framework.scene.window_settings import WindowSettings

if TYPE_CHECKING:
    from framework.platform.window import GameWindow


class Runner:
    """Owns the loop and the optional window. Set its attributes and connect to its signals before `run`."""

    def __init__(self, tree: SceneTree, settings: WindowSettings | None = None) -> None:
        self.display_found = Signal[()]()
        """When a window is about to open: the last moment to choose its size and mode."""
        self.window_opened = Signal[()]()
        """With the GL context current, before the main scene enters the tree."""
        self.started = Signal[()]()
        """After the main scene has entered, before the first frame."""
        self.polling = Signal[()]()
        """Step 1 of each frame: the time to read sockets and queue events."""
        self.stepped = Signal[float]()
        """After each `tree.step`, with its delta."""
        self.drawn = Signal[()]()
        """After each frame is shown in the window."""
        self.closing = Signal[()]()
        """However the run ends, while the scene and the GL context are still alive."""

        self.tree = tree
        self.settings = settings or WindowSettings()
        if settings is not None:
            tree.root._fw_adopt(settings)
        self.window: GameWindow | None = None
        self.is_windowed = True
        self.uses_devices = True
        """When false the window only shows the game: it sends no events, and leaves the root's size alone."""
        self.max_frames: int | None = None
        self.pacing: Pacing | None = None
        """Waits for the next frame and gives its delta, or None to end the run. It can be changed at any time.

        Without one, frames follow the clock, unless there is no window and `max_frames` is set.
        """
        self.paint: Callable[[int, int, int, int], object] | None = None
        """Draws into this rectangle of the bound framebuffer, in the renderer's stead."""
        self.send: Callable[[InputEvent], object] = tree.input.parse_input_event
        """Where the events of the window's devices go."""
        self.keeps_nodes = True
        """Whether the nodes stay in the tree when `max_frames` or `pacing` ends the run, so that it can go on later."""
        self.frames = 0

    def run(self, start: Callable[[SceneTree], object] | None = None) -> int:
        """Opens the window, calls `start(tree)`, and runs until the tree quits. Returns its exit code.

        However the game ends, by an error, `sys.exit` or a signal too, every node leaves the tree.
        """
        with ExitStack() as stack:
            if self.is_windowed:
                self._open_window(stack)
            stack.enter_context(quitting_on_signals(self.tree))
            try:
                self._play(start)
            except BaseException as error:
                self._close(error)
                raise
            self._close(None)
        return self.tree.exit_code or 0

    def _play(self, start: Callable[[SceneTree], object] | None) -> None:
        if self.window is not None:
            self.window_opened.emit()
        if start is not None:
            start(self.tree)
        self.started.emit()
        if self.window is not None:
            self.window.native.loop(self._frames(self.window.pacing))
        else:
            for _ in self._frames(RealTime(self.tree.ticks_per_second) if self.max_frames is None else Unpaced()):
                pass

    def _close(self, cause: BaseException | None) -> None:
        is_over = cause is not None or self.tree.exit_code is not None or not self.keeps_nodes
        failure, network = cause, self.tree.service(NetworkState)
        ending = network.wind_down, self.tree.close, network.finish
        with printing_without_fail():
            for stage in (self.closing.emit, *ending) if is_over else (self.closing.emit,):
                try:
                    stage()
                except BaseException as error:
                    failure = first_failure(failure, error)
        if failure is not None and failure is not cause:
            raise failure

    def _open_window(self, stack: ExitStack) -> None:
        from framework.platform.native import open_native_window

        native = open_native_window(self.tree.root, self.settings, self.display_found.emit)
        stack.callback(native.close)
        from framework.platform.window import GameWindow

        self.window = GameWindow(self.tree, self.settings, native, self.uses_devices)
        stack.callback(self.window.close)

    def _frames(self, usual_pacing: Pacing) -> Generator[None, None, None]:
        """Yields between the wait and the frame, so that the system delivers its events at the last moment."""
        while self.tree.exit_code is None and self.frames != self.max_frames:
            if (delta := (self.pacing or usual_pacing)()) is None:
                return
            yield
            if self.window is not None:
                for event in self.window.poll():
                    self.send(event)
            self.polling.emit()
            self.tree.step(delta)
            self.frames += 1
            self.stepped.emit(delta)
            if self.window is not None:
                self.window.draw(self.paint)
                self.drawn.emit()
