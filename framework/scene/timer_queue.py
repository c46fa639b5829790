"""Timers wait on clocks, filed by when they are due, so that a frame touches only those whose time has come."""

# kernel
from __future__ import annotations

from bisect import insort
from math import floor
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.core.scalars import TIME_SLACK
from framework.core.signal import Signal
from framework.scene.node_list import Entry, NodeList
from framework.scene.state import NodeState
from framework.scene.tree_state import TreeState

if TYPE_CHECKING:
    from framework.scene.tree import SceneTree

_SLACK: float = TIME_SLACK


@final
@native
class Deltas:
    """A run of equal deltas in a clock's history. It lasts while a timer has yet to read it."""

    delta: float = 0.0
    count: int = 0
    following: Deltas | None = None


@final
@native
class TimerClock:
    """A calendar queue: a bucket for each 64th of a second in which anything is due."""

    time: float = 0.0
    slot: int = 0
    pending: int = 0
    """1 while its newest delta is being handed out, in tree order."""
    is_counting: bool = False

    def __init__(self, mode: int, is_scaled: bool, in_ticks: bool) -> None:
        self.mode, self.is_scaled, self.in_ticks, self.run = mode, is_scaled, in_ticks, Deltas()
        self.buckets: dict[int, list[Countdown]] = {}

    def add(self, timer: Countdown, due: float) -> None:
        timer.due, timer.slot = due, max(_slot_of(due), self.slot)
        bucket: list[Countdown] | None = self.buckets.get(timer.slot)
        if bucket is None:
            bucket = self.buckets[timer.slot] = []
        timer.bucket, timer.place = bucket, len(bucket)
        bucket.append(timer)

    def remove(self, timer: Countdown) -> None:
        if timer.bucket is not None:
            last: Countdown = timer.bucket.pop()
            if last is not timer:
                timer.bucket[timer.place], last.place = last, timer.place
            elif not timer.bucket:
                del self.buckets[timer.slot]
            timer.bucket = None

    def advance(self, delta: float, due: list[Countdown]) -> None:
        """Hands over the timers whose time has come."""
        self.time += delta
        if delta:
            if delta != self.run.delta:
                self.run.following = Deltas()
                self.run = self.run.following
            self.run.delta, self.run.count = delta, self.run.count + 1
        first, self.slot = self.slot, max(_slot_of(self.time + _SLACK), self.slot)
        if self.slot - first > len(self.buckets):
            for each in sorted(self.buckets) if self.buckets else ():
                self._empty(each, due)
        elif self.buckets:
            for slot in range(first, self.slot + 1):
                self._empty(slot, due)

    def _empty(self, slot: int, due: list[Countdown]) -> None:
        bucket: list[Countdown] | None = self.buckets.get(slot) if slot <= self.slot else None
        if bucket is None:
            return
        kept = 0
        timer: Countdown
        for timer in bucket:
            if timer.due <= self.time + _SLACK:
                timer.bucket = None
                due.append(timer)
            else:
                bucket[kept], timer.place, kept = timer, kept, kept + 1
        del bucket[kept:]
        if not kept:
            del self.buckets[slot]


def _slot_of(time: float) -> int:
    return floor(max(0.0, min(1e12, time)) * 64)


@final
@native
class Countdown:
    """What a timer has left. It subtracts the deltas when asked, one by one, to round as if it counted every frame."""

    state: NodeState
    """None for a `SceneTreeTimer`, which only waits to be due."""
    timeout: Signal[()]
    left: float = 0.0
    wait: float = 0.0
    """What a repeat adds. It is 0 if the node must be asked, or stopped."""
    priority: float = 0.0
    is_running: bool = False
    is_due: bool = False
    timers: Timers = None  # type: ignore[assignment]
    clock: TimerClock
    run: Deltas | None = None
    """With `index`, the first delta that it has not subtracted. None while it is not counting."""
    index: int = 0
    mode: int = 0
    missed_walk: int = 0
    bucket: list[Countdown] | None = None
    due: float = 0.0
    slot: int = 0
    place: int = 0

    def __lt__(self, other: Countdown) -> bool:
        return other.follows(self.state, self.priority)

    def follows(self, state: NodeState, priority: float) -> bool:
        return state.precedes(self.state) if priority == self.priority else priority < self.priority

    def time_left(self) -> float:
        while self.run is not None:
            delta, following, left = self.run.delta, self.run.following, self.left
            end: int = self._end_of_history() if following is None else self.run.count
            for _ in range(self.index, end):
                left -= delta
            self.left, self.index = left, max(end, self.index)
            if following is None:
                break
            self.run, self.index = following, 0
        return self.left

    def reset(self, left: float, is_running: bool) -> None:
        is_restart = is_running and self.run is not None
        self.leave()
        self.left, self.is_running = float(left), is_running
        return self.join() if is_restart else self.update()

    def update(self) -> None:
        """Finds its clock again, after any change in the timer or in what it inherits."""
        self.leave()
        state, old_mode = self.state, self.mode
        if state.is_leaving and self.timers is not None and self.timers.turn is state and self.timers.gone is not state:
            self.timers.gone, self.timers.gone_order = state, state.node.get_tree_order()
        is_active = self.is_running and state.is_inside_tree and not (state.is_leaving or state.is_disabled())
        self.mode = state.mode if is_active else 0
        if is_active:
            timer: Any = state.node
            self.timers, self.timeout = timer.get_tree().service(Timers), timer.timeout
            self.clock = self.timers.clock_for(self.mode, not timer.ignore_time_scale, timer.process_callback == 0)
            self.wait = timer._fw_steady_wait()
            if not old_mode & self.mode & self.timers.tree.running_bit:  # as with hooks, a newcomer waits
                self.missed_walk = self.timers.walks
            if not timer.paused:
                self.join()

    def leave(self) -> None:
        if self.run is not None:
            self.time_left()
            self.clock.remove(self)
            self.run, self.is_due = None, False

    def join(self) -> None:
        awaits_turn = self._awaits_turn()
        self.run, self.index = self.clock.run, self.clock.run.count - (self.clock.pending if awaits_turn else 0)
        if awaits_turn:
            self.make_due()
            insort(self.timers.due, self, self.timers.next_due)
        else:
            # A little early, since the clock rounds in its own way; and within a minute or two, to let history go.
            longest: float = 120.0 if self.left < 60 else 60.0 + id(self) % 59
            self.clock.add(self, self.clock.time + min(longest, self.left) - 1e-3)

    def make_due(self) -> None:
        self.is_due = True
        self.priority = self.state.physics_priority if self.clock.in_ticks else self.state.process_priority

    def take_turn(self) -> None:
        self.time_left()
        self.run, self.is_due = None, False  # its clock has let go of it already
        if not self.left <= _SLACK:
            return self.join()
        timer: Any = None if self.wait else self.state.node
        if timer is not None and timer.one_shot:
            self.join()
            timer.stop()
        else:
            wait: float = self.wait if timer is None else timer.wait_time
            self.left = max(self.left + wait, 0.0)
            self.join()
        self.timeout.emit_with(())

    def _awaits_turn(self) -> bool:
        timers = self.timers
        if not self.clock.is_counting or self.missed_walk == timers.walks or timers.turn is self.state:
            return False
        self.priority = self.state.physics_priority if self.clock.in_ticks else self.state.process_priority
        if timers.turn is timers.gone and self.priority == timers.turn_priority:
            return self.state.node.get_tree_order() > timers.gone_order
        return self.follows(timers.turn, timers.turn_priority)

    def _end_of_history(self) -> int:
        return self.clock.run.count - (self.clock.pending if self._awaits_turn() else 0)


@final
@native
class Timers:
    """A tree's `Timer` nodes. Those that are due take their turns among the hooks of the engine's other nodes."""

    turn: NodeState = None  # type: ignore[assignment]
    gone: NodeState | None = None
    """A timer that has left the tree during its own turn. `gone_order` is where it stood."""
    gone_order: tuple[float, ...]
    turn_priority: float = 0.0
    next_due: int = 0
    walks: int = 0

    def __init__(self, tree: SceneTree) -> None:
        self.tree: TreeState = tree._fw
        self.clocks: list[TimerClock] = []
        self.due: list[Countdown] = []

    def clock_for(self, mode: int, is_scaled: bool, in_ticks: bool) -> TimerClock:
        if not self.clocks:  # all at once, since a timer may change clocks while they are counting
            self.clocks = [TimerClock(each // 4, each & 2 != 0, each & 1 != 0) for each in range(4, 16)]
        return self.clocks[4 * (mode - 1) + 2 * is_scaled + in_ticks]

    def run(self, stage: NodeList, delta: Any, unscaled_delta: float, in_ticks: bool) -> None:
        self.walks += 1
        clock: TimerClock
        timer: Countdown
        for clock in self.clocks:
            if clock.in_ticks == in_ticks and clock.mode & self.tree.running_bit:
                passed: float = delta if clock.is_scaled else unscaled_delta
                clock.is_counting, clock.pending = True, passed != 0
                clock.advance(passed, self.due)
        for timer in self.due:
            timer.make_due()
        self.due.sort()
        try:
            self._walk(stage, delta)
        finally:
            for timer in self.due[self.next_due :]:  # a handler has raised an error
                timer.leave()
                timer.missed_walk = self.walks
                timer.update()
            for clock in self.clocks:
                clock.is_counting = False
            stage.is_walking, self.due, self.next_due = False, [], 0
            self.turn = self.gone = None  # type: ignore[assignment]  # it is read only while a clock is counting

    def _walk(self, stage: NodeList, delta: Any) -> None:
        hooks, stage.is_walking = stage.settle(), True
        index, running_bit = 0, self.tree.running_bit
        while index < len(hooks) or self.next_due < len(self.due):
            entry: Entry | None = stage.entries[index] if index < len(hooks) else None
            timer: Countdown | None = self.due[self.next_due] if self.next_due < len(self.due) else None
            if entry is None and index < len(hooks):
                index += 1
            elif timer is not None and not timer.is_due:
                self.next_due += 1
            elif entry is not None and (timer is None or timer.follows(entry.state, entry.priority)):
                self.turn, self.turn_priority, index = entry.state, entry.priority, index + 1
                hooks[index - 1](delta)
            elif timer is not None:
                self.turn, self.turn_priority, self.next_due = timer.state, timer.priority, self.next_due + 1
                timer.take_turn()
            if running_bit != self.tree.running_bit:  # those that it has just paused miss their turns
                running_bit = self.tree.running_bit
                waiting = [each for clock in self.clocks for bucket in clock.buckets.values() for each in bucket]
                for timer in self.due[self.next_due :] + waiting:
                    timer.update()
