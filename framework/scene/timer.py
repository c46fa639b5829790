"""Timers, which run on the tree's time."""

from __future__ import annotations

from collections.abc import Generator
from enum import IntEnum
from heapq import heappop, heappush
from itertools import count
from typing import Any

from framework.core import Signal
from framework.core.scalars import TIME_SLACK
from framework.scene.node import Node


class TimerProcessCallback(IntEnum):
    """Whether a timer counts in ticks or in frames."""

    PHYSICS = 0
    IDLE = 1


class Timer(Node):
    """Counts down and emits `timeout`, at most once a frame or tick. It stops while its node is paused."""

    timeout = Signal[()]()

    one_shot = False
    autostart = False
    paused = False
    ignore_time_scale = False
    process_callback = TimerProcessCallback.IDLE
    time_left = 0.0
    _fw_wait_time = 1.0
    _fw_muted_hooks = frozenset({"_fw_process", "_fw_physics_process"})

    @property
    def wait_time(self) -> float:
        """Seconds from `start` to `timeout`."""
        return self._fw_wait_time

    @wait_time.setter
    def wait_time(self, seconds: float) -> None:
        if not seconds > 0:
            raise ValueError("wait_time must be above 0")
        self._fw_wait_time = seconds

    def start(self, seconds: float | None = None) -> None:
        """Starts or restarts it, with a new `wait_time` if one is given."""
        if seconds is not None:
            self.wait_time = seconds
        self.time_left = self.wait_time
        self._fw_set_counting(True)

    def stop(self) -> None:
        """Stops it, with no `timeout`."""
        self.time_left = 0.0
        self._fw_set_counting(False)

    def is_stopped(self) -> bool:
        """Whether it is not counting."""
        return not self._fw_has_hook("_fw_process")

    def _fw_ready(self) -> None:
        if self.autostart:
            self.start()

    def _fw_set_counting(self, is_counting: bool) -> None:
        self._fw_set_hook("_fw_process", is_counting)
        self._fw_set_hook("_fw_physics_process", is_counting)

    def _fw_physics_process(self, delta: float) -> None:
        if self.process_callback == TimerProcessCallback.PHYSICS:
            self._fw_count(1 / self.get_tree().ticks_per_second if self.ignore_time_scale else delta)

    def _fw_process(self, delta: float) -> None:
        if self.process_callback == TimerProcessCallback.IDLE:
            self._fw_count(self.get_tree().unscaled_delta if self.ignore_time_scale else delta)

    def _fw_count(self, delta: float) -> None:
        if self.paused:
            return
        self.time_left -= delta
        if self.time_left <= TIME_SLACK:
            if self.one_shot:
                self.stop()
            else:
                self.time_left = max(self.time_left + self.wait_time, 0.0)
            self.timeout.emit()


class SceneTreeTimer:
    """What `create_timer` returns. Await it, or its `timeout`."""

    timeout = Signal[()]()

    def __init__(self, schedule: Schedule, due: float) -> None:
        self._schedule, self._due = schedule, due

    @property
    def time_left(self) -> float:
        """Seconds until `timeout`."""
        return max(self._due - self._schedule.time, 0.0)

    def __await__(self) -> Generator[Any, Any, Any]:
        return self.timeout.__await__()


class Schedule:
    """One-shot timers on one clock. Waiting ones cost nothing."""

    def __init__(self) -> None:
        self.time = 0.0
        self.timers: list[tuple[float, int, SceneTreeTimer]] = []
        self._serials = count()

    def add(self, seconds: float) -> SceneTreeTimer:
        timer = SceneTreeTimer(self, self.time + seconds)
        heappush(self.timers, (self.time + seconds, next(self._serials), timer))
        return timer

    def advance(self, delta: float) -> None:
        self.time += delta
        due = []
        while self.timers and self.timers[0][0] <= self.time + TIME_SLACK:
            due.append(heappop(self.timers)[2])
        for timer in due:
            timer.timeout.emit()
