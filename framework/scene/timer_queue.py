"""Timers wait in a heap for each clock, so that a frame touches only those that are due."""

# kernel
from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.core.scalars import TIME_SLACK
from framework.scene.node_list import Entry, NodeList
from framework.scene.state import NodeState
from framework.scene.tree_state import TreeState

if TYPE_CHECKING:
    from framework.scene.tree import SceneTree


@final
@native
class Deltas:
    """A page of a clock's history. It lasts while a timer has yet to read it."""

    following: Deltas | None = None

    def __init__(self) -> None:
        self.values: list[float] = []


@final
@native
class TimerClock:
    time: float = 0.0
    pending: int = 0
    """1 while its newest delta is being handed out, in tree order."""
    is_counting: bool = False

    def __init__(self, mode: int, is_scaled: bool, in_ticks: bool) -> None:
        self.mode, self.is_scaled, self.in_ticks = mode, is_scaled, in_ticks
        self.page, self.waiting = Deltas(), Heap()

    def advance(self, delta: float) -> list[Countdown]:
        """Returns the timers whose time has come, earliest first."""
        self.time += delta
        if delta:
            if len(self.page.values) == 256:
                self.page.following = Deltas()
                self.page = self.page.following
            self.page.values.append(delta)
        due = []
        limit: float = self.time + TIME_SLACK
        while (first := self.waiting.first()) is not None and first.key <= limit:
            self.waiting.remove(first)
            due.append(first)
        return due


@final
@native
class Countdown:
    """What a timer has left. It subtracts the deltas when asked, one by one, to round as if it counted every frame."""

    state: NodeState
    tree_timer: Any = None
    """A `SceneTreeTimer`, in place of a node's `state`. It uses only the heap."""
    left: Any
    is_running: bool = False
    timers: Timers
    clock: TimerClock
    page: Deltas | None = None
    """With `index`, the first delta that it has not subtracted. None while it is not counting."""
    index: int = 0
    mode: int = 0
    missed_walk: int = 0
    heap: Heap | None = None
    key: float = 0.0
    serial: int = 0
    place: int = 0

    def time_left(self) -> Any:
        if self.page is not None:
            end = self._end_of_history()
            while self.page.following is not None:
                self._subtract(self.page.values, len(self.page.values))
                self.page, self.index = self.page.following, 0
            self._subtract(self.page.values, end)
        return self.left

    def reset(self, left: Any, is_running: bool) -> None:
        self.left, self.is_running, self.page = left, is_running, None
        self.update()

    def update(self) -> None:
        """Finds its clock again, after any change in the timer or in what it inherits."""
        self.leave()
        state, old_mode = self.state, self.mode
        is_active = self.is_running and state.is_inside_tree and not (state.is_leaving or state.is_disabled())
        self.mode = state.mode if is_active else 0
        if self.mode:
            timer: Any = state.node
            self.timers = timer.get_tree().service(Timers)
            self.clock = self.timers.clock_for(self.mode, not timer.ignore_time_scale, timer.process_callback == 0)
            if not old_mode & self.mode & self.timers.tree.running_bit:  # as with hooks, a newcomer waits
                self.missed_walk = self.timers.walks
            if not timer.paused:
                self.join()

    def leave(self) -> None:
        self.time_left()
        self.page = None
        if self.heap is not None:
            self.heap.remove(self)

    def join(self) -> None:
        self.page, self.index = self.clock.page, self._end_of_history()
        if self._awaits_turn():
            self.timers.due.push(self, self.priority())
        else:
            # A little early, since the clock rounds in its own way; and within 10 to 20 minutes, to let history go.
            longest = 600 + self.serial % 6000 * 0.1
            left: float = self.left
            self.clock.waiting.push(self, self.clock.time + min(longest, left) - 1e-3)

    def take_turn(self) -> None:
        timer: Any = self.state.node
        self.leave()
        if not self.left <= TIME_SLACK:
            return self.join()
        if timer.one_shot:
            self.join()
            timer.stop()
        else:
            self.left = max(self.left + timer.wait_time, 0.0)
            self.join()
        self.state.emit("timeout")

    def priority(self) -> float:
        return self.state.physics_priority if self.clock.in_ticks else self.state.process_priority

    def follows(self, state: NodeState, priority: float) -> bool:
        return state.precedes(self.state) if priority == self.priority() else priority < self.priority()

    def _awaits_turn(self) -> bool:
        if not self.clock.is_counting or self.missed_walk == self.timers.walks:
            return False
        return self.follows(self.timers.turn, self.timers.turn_priority)

    def _end_of_history(self) -> int:
        return len(self.clock.page.values) - (self.clock.pending if self._awaits_turn() else 0)

    def _subtract(self, deltas: list[float], end: int) -> None:
        if self.index < end:
            left: float = self.left
            for index in range(self.index, end):
                delta: float = deltas[index]
                left -= delta
            self.left, self.index = left, end


@final
@native
class Heap:
    """Lowest key first. Each item knows its place, so that a restart leaves nothing behind."""

    is_in_tree_order: bool = False
    """Whether equal keys are, and not in the order of their arrival."""
    pushes: int = 0

    def __init__(self) -> None:
        self.items: list[Countdown] = []

    def first(self) -> Countdown | None:
        return self.items[0] if self.items else None

    def push(self, item: Countdown, key: float) -> None:
        self.pushes += 1
        item.heap, item.key, item.serial = self, key, self.pushes
        self.items.append(item)
        self._lift(item, len(self.items) - 1)

    def remove(self, item: Countdown) -> None:
        items, place, item.heap = self.items, item.place, None
        last: Countdown = items.pop()
        if last is not item:
            while (below := 2 * place + 1) < len(items):
                child: Countdown = items[below]
                if below + 1 < len(items) and self._is_before(items[below + 1], child):
                    below += 1
                    child = items[below]
                items[place], child.place, place = child, place, below
            self._lift(last, place)

    def _lift(self, item: Countdown, place: int) -> None:
        while place:
            parent: Countdown = self.items[(place - 1) >> 1]
            if not self._is_before(item, parent):
                break
            self.items[place], parent.place, place = parent, place, (place - 1) >> 1
        self.items[place], item.place = item, place

    def _is_before(self, one: Countdown, other: Countdown) -> bool:
        if one.key != other.key:
            return one.key < other.key
        return one.state.precedes(other.state) if self.is_in_tree_order else one.serial < other.serial


@final
@native
class Timers:
    """A tree's `Timer` nodes. Those that are due take their turns among the hooks of the engine's other nodes."""

    turn: NodeState
    turn_priority: float = 0.0
    walks: int = 0

    def __init__(self, tree: SceneTree) -> None:
        self.tree: TreeState = tree._fw
        self.clocks: list[TimerClock] = []
        self.due = Heap()
        self.due.is_in_tree_order = True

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
                for timer in clock.advance(passed):
                    self.due.push(timer, timer.priority())
        try:
            self._walk(stage, delta)
        finally:
            for timer in list(self.due.items) if self.due.items else ():  # a handler has raised an error
                timer.leave()
                timer.missed_walk = self.walks
                timer.join()
            for clock in self.clocks:
                clock.is_counting = False
            stage.is_walking, self.turn = False, None  # type: ignore[assignment]

    def _walk(self, stage: NodeList, delta: Any) -> None:
        hooks, stage.is_walking = stage.settle(), True
        index, running_bit = 0, self.tree.running_bit
        timer: Countdown | None
        while index < len(hooks) or self.due.items:
            entry: Entry | None = stage.entries[index] if index < len(hooks) else None
            timer = self.due.first()
            if entry is None and index < len(hooks):
                index += 1
            elif entry is not None and (timer is None or timer.follows(entry.state, entry.priority)):
                self.turn, self.turn_priority, index = entry.state, entry.priority, index + 1
                hooks[index - 1](delta)
            elif timer is not None:
                self.turn, self.turn_priority = timer.state, timer.priority()
                timer.take_turn()
            if running_bit != self.tree.running_bit:  # those that it has just paused miss their turns
                running_bit = self.tree.running_bit
                for timer in self.due.items + [each for clock in self.clocks for each in clock.waiting.items]:
                    timer.update()
