"""Timers, which run on the tree's time."""

from __future__ import annotations

from collections.abc import Generator
from enum import IntEnum
from typing import Any

from framework.core import Property, Signal
from framework.core.conversions import checked, not_nan
from framework.scene.node import Node
from framework.scene.timer_queue import Countdown, TimerClock


class TimerProcessCallback(IntEnum):
    """Whether a timer counts in ticks or in frames."""

    PHYSICS = 0
    IDLE = 1


def _above_zero(seconds: float) -> float:
    if not seconds > 0:
        raise ValueError("it must be above 0")
    return seconds


class Timer(Node):
    """Counts down and emits `timeout`, at most once a frame or tick. It stops while its node is paused."""

    timeout = Signal[()]()

    autostart = False
    one_shot = Property(False, on_change="_fw_update")
    wait_time = Property(1.0, _above_zero, "_fw_update")
    """Seconds from `start` to `timeout`."""
    paused = Property(False, on_change="_fw_update")
    ignore_time_scale = Property(False, on_change="_fw_update")
    process_callback = Property(TimerProcessCallback.IDLE, on_change="_fw_update")

    _fw_countdown: Countdown | None = None  # until `time_left` is first set

    @property
    def time_left(self) -> float:
        """Seconds until `timeout`, or 0 while it is stopped."""
        return 0.0 if self._fw_countdown is None else self._fw_countdown.time_left()

    @time_left.setter
    def time_left(self, seconds: float) -> None:
        self._fw_reset(checked("time_left", seconds, not_nan), not self.is_stopped())

    def start(self, seconds: float | None = None) -> None:
        """Starts or restarts it, with a new `wait_time` if one is given."""
        if seconds is not None:
            self.wait_time = seconds
        self._fw_reset(self.wait_time, True)

    def stop(self) -> None:
        """Stops it, with no `timeout`."""
        self._fw_reset(0.0, False)

    def is_stopped(self) -> bool:
        """Whether it is not counting."""
        return self._fw_countdown is None or not self._fw_countdown.is_running

    def _fw_ready(self) -> None:
        if self.autostart:
            self.start()

    def _fw_reset(self, left: float, is_running: bool) -> None:
        if self._fw_countdown is None:
            self._fw_countdown = Countdown()
            self._fw_countdown.state = self._fw
        self._fw_countdown.reset(left, is_running)

    def _fw_steady_wait(self) -> float:
        is_plain = type(self).wait_time is Timer.wait_time and type(self).one_shot is Timer.one_shot
        return self.wait_time if is_plain and not self.one_shot else 0.0

    def _fw_update(self, has_new_mode: bool = True) -> None:
        if self._fw_countdown is not None:
            self._fw_countdown.update()

    _fw_inherited = _fw_exit_tree = _fw_update


class SceneTreeTimer:
    """What `create_timer` returns. Await it, or its `timeout`."""

    timeout = Signal[()]()

    def __init__(self, clock: TimerClock, seconds: float) -> None:
        self._clock, self._due = clock, clock.time + seconds
        countdown = Countdown()
        countdown.timeout = self.timeout
        clock.add(countdown, self._due)

    @property
    def time_left(self) -> float:
        """Seconds until `timeout`."""
        return max(self._due - self._clock.time, 0.0)

    def __await__(self) -> Generator[Any, Any, Any]:
        return self.timeout.__await__()
