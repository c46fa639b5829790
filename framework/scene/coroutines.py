"""Runs a node's coroutines, which `await` signals and one another, rest while it is paused and die with it."""

# kernel
from __future__ import annotations

from collections.abc import Coroutine, Generator
from functools import partial
from types import CoroutineType
from typing import TYPE_CHECKING, Any

from framework.core.errors import CancelledError, FreedError
from framework.core.native import native
from framework.core.object import ObjectState
from framework.core.signal import Ending, Signal, Waiter, close_signal, ending_of, listeners_of, name_of
from framework.scene.state import NodeState
from framework.scene.tree_state import TreeState

if TYPE_CHECKING:
    from framework.scene.node import Node

Outcome = tuple[Any, ...] | BaseException
"""What a coroutine is woken with: a signal's arguments, or an error."""

_LEAVING = ("tree_exiting", "tree_exited")
_NO_PAUSE: int = -1
_DISABLED: int = -2

_running: Task | None = None


@native
class Task:
    """A running coroutine. Awaiting it gives what it returned, raises what it raised, or gives None if it stops."""

    finished = Signal[Any]()

    __weakref__: object
    _fw: ObjectState  # where `finished` is kept

    def __init__(self, node: Node, coroutine: Coroutine[Any, Any, Any]) -> None:
        self._fw = ObjectState()
        self.is_done: bool = False
        self.result: Any = None
        self._state: NodeState = (
            node._fw
        )  # and not the node, which may keep its task and must be in no cycle once freed
        self._coroutine = coroutine
        self._wait: _Wait | None = None
        self._caller: Task | None = _running
        self._state.on_free(self, "_stop")
        self._advance(())

    def cancel(self) -> None:
        """Stops it at the `await` where it is waiting, and with it any async method that it called there."""
        try:
            if (callee := self._callee()) is not None:
                callee.cancel()
        finally:
            self._stop()

    def __await__(self) -> Generator[Any, Any, Any]:
        return (yield self)

    def _give_to(self, node: Node) -> None:
        self._caller = None
        if not self.is_done:
            self._state.cancel_on_free(self)
            self._state = node._fw
            self._state.on_free(self, "_stop")
            if self._wait is not None:
                self._wait.began_in = _pause_of(self._state)

    def _stop(self) -> None:
        """One that is running, and so has done this to itself, goes on until it next has to wait."""
        self.is_done = True
        if not self._is_running():
            self._end()
            if ending_of(self.finished) is None:
                close_signal(self.finished, (None,))
            self._coroutine.close()

    def _end(self) -> None:
        self.is_done, self._caller = True, None
        self._state.cancel_on_free(self)
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._wait is not None:
            self._wait.signal.disconnect(self._wait)
            self._wait = None

    def _advance(self, outcome: Outcome) -> None:
        self._stop_waiting()
        callers = self._callers()
        caller: Task
        try:
            self._step(outcome, callers)
        finally:
            for caller in callers:
                if caller.is_done:
                    caller._stop()

    def _step(self, outcome: Outcome, callers: list[Task]) -> None:
        try:
            wait = self._run(outcome, callers)
        except StopIteration as stop:
            self.result = stop.value
        except CancelledError:
            return self._stop()
        except BaseException as error:
            if self._fail(error):
                return
            raise
        else:
            if wait is None:  # it has cancelled itself, or freed its own node
                return self._stop()
            self._wait = wait
            wait.signal.connect(wait, one_shot=True)
            return
        self._end()
        try:
            self.finished.emit(self.result)
        finally:
            close_signal(self.finished, (self.result,))

    def _run(self, outcome: Outcome, callers: list[Task]) -> _Wait | None:
        """Runs the coroutine until it awaits something that is still to come."""
        global _running
        outer, _running = _running, self
        # Its callers are running too, so a pause that it begins must not hold them.
        waits = []
        caller: Task
        wait: _Wait
        for caller in callers:
            if caller._wait is not None and not caller._wait.is_held():
                waits.append(caller._wait)
        try:
            while True:
                if isinstance(outcome, BaseException):
                    awaited = self._coroutine.throw(outcome)
                else:
                    awaited = self._coroutine.send(outcome[0] if len(outcome) == 1 else outcome or None)
                if self.is_done or self._state.is_freed:
                    return None
                if not isinstance(awaited, (Signal, Task)):
                    outcome = TypeError("a node's coroutine can await signals, and not asyncio's objects")
                    continue
                wait = _Wait(self, awaited)
                if (ending := ending_of(wait.signal)) is None:
                    return wait
                outcome = wait.outcome_of(ending)
        finally:
            _running = outer
            for wait in waits:
                wait.began_in = _pause_of(wait.waiter._state)

    def _fail(self, error: BaseException) -> bool:
        """Raises the error in the coroutines that await it, in the first at once. Returns whether there are any."""
        waits = [each for each, _ in listeners_of(self.finished) if isinstance(each, _Wait)]
        self._end()
        close_signal(self.finished, error)
        if waits:
            waits[0].waiter._advance(error)
        return len(waits) > 0

    def _is_running(self) -> bool:
        task: Task | None = self
        while task is not None and not getattr(task._coroutine, "cr_running", False):
            task = task._callee()
        return task is not None

    def _callee(self) -> Task | None:
        """The async method that it has called and is awaiting."""
        task = None if self._wait is None else self._wait.task
        return task if task is not None and task._caller is self else None

    def _callers(self) -> list[Task]:
        found = []
        task: Task = self
        while task._caller is not None and task._caller._callee() is task:
            task = task._caller
            found.append(task)
        return found


@native
class _Wait(Waiter):
    """One `await`."""

    def __init__(self, waiter: Task, awaited: Task | Signal[*tuple[Any, ...]]) -> None:
        self.waiter: Task = waiter
        self.task: Task | None = awaited if isinstance(awaited, Task) else None
        self.signal: Signal[*tuple[Any, ...]] = awaited.finished if isinstance(awaited, Task) else awaited
        self.began_in: int = _pause_of(waiter._state)

    def __call__(self, *emitted: object) -> None:
        self._wake(emitted)

    def give_up(self, ending: Ending | None) -> None:
        # Not yet, since whatever is being freed or killed now may take the waiter with it.
        self.waiter._state.node.call_deferred(_Wait._wake_unless_doomed, self, self.outcome_of(ending))

    def outcome_of(self, ending: Ending | None) -> Outcome:
        if isinstance(ending, tuple | BaseException):
            return ending
        name = name_of(self.signal)
        if ending is None:
            return CancelledError(f'the wait for "{name}" has been called off')
        return () if name in _LEAVING else FreedError(f'"{name}" will never come, since what emits it has been freed')

    def is_held(self) -> bool:
        pause: int = _pause_of(self.waiter._state)
        return pause != _NO_PAUSE and pause != self.began_in

    def _wake_unless_doomed(self, outcome: Outcome) -> None:
        state: NodeState | None = self.waiter._state
        while state is not None and not state.is_queued:
            state = state.parent
        if state is None:
            self._wake(outcome)

    def _wake(self, outcome: Outcome) -> None:
        if self.waiter._wait is not self:
            return
        state = self.waiter._state
        if state.tree is not None and self.is_held() and self.signal is not (state.signals or {}).get("tree_exited"):
            state.tree._fw.resting.append(partial(_Wait._wake, self, outcome))
        else:
            self.waiter._advance(outcome)


def started(node: Node, result: object) -> Any:
    """What a call of a node's method gives: its task if it is async, and otherwise its result."""
    return Task(node, result) if isinstance(result, CoroutineType) else result


def _pause_of(state: NodeState) -> int:
    """A number for the pause that a node is in. Being disabled or out of its tree counts as one."""
    if state.tree is None:
        return _NO_PAUSE
    if not state.is_inside_tree or state.is_disabled():
        return _DISABLED
    tree: TreeState = state.tree._fw
    return _NO_PAUSE if state.mode & tree.running_bit else tree.pause_changes
