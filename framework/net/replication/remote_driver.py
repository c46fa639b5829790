"""How the host paces a remote player's ticks."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from framework.control import InputController, Pawn
from framework.movement import InputState
from framework.movement.fields import without_one_shots
from framework.net.replication.network_input import MAX_QUEUED_TICKS, NetworkInputController, has_presses
from framework.net.replication.riding import Passenger
from framework.net.replication.trail import Trail
from framework.net.replication.view import VIEW_BYTES, View
from framework.scene.tree import MAX_TICKS_PER_FRAME

if TYPE_CHECKING:
    from framework.net.replication.hindsight import Hindsight

LET_GO_SECONDS = 0.25
FIRST_INPUT_SECONDS = 2.0


class RemoteDriver:
    """Runs a client's pawn on the host: once for each of the client's ticks, and no faster than time passes.

    When input is late the pawn waits and earns credit, which later pays for catching up. So the queue grows to suit
    the link's jitter, and the pawn goes exactly where its player predicted.
    """

    def __init__(self, pawn: Pawn, ticks_per_second: int, hindsight: Hindsight) -> None:
        self.pawn, self._hindsight = pawn, hindsight
        self.passenger = Passenger(pawn, hindsight.platforms)
        self.trail = Trail(pawn, self.passenger)
        self._views = deque[tuple[int, bytes]](maxlen=MAX_QUEUED_TICKS + 1)
        """From each packet, its last tick, and what the client was showing in each of the few ticks up to that."""
        self._is_playing = False
        self.controls = NetworkInputController(patience=0, state=pawn.input_type())
        self.shed = 0
        """Ticks that were thrown away, for the caller to count and reset."""
        self.failure: Exception | None = None
        """What the client's input last made the pawn raise, for the caller to report and reset."""
        self._rate = ticks_per_second
        self._usual_credit = self._credit = round(LET_GO_SECONDS * ticks_per_second)
        self._ticks = self._surplus = 0
        self._shortest_queue = MAX_QUEUED_TICKS
        self._is_heard = self._is_held = False
        self._displaced = pawn.controls
        pawn.controls, pawn.driver = self.controls, self.drive

    def stop(self) -> None:
        self.pawn.driver = None
        if self.pawn.controls is self.controls and not self.pawn._fw.is_freed:
            self.pawn.controls = self._displaced

    def receive(self, first_tick: int, states: list[InputState], views: bytes) -> None:
        """A paused pawn keeps what was on its way. More than that shows a client that plays on, and is held back."""
        self.controls.receive(first_tick, states)
        self._views.append((self.controls.received_tick, views))
        if not self.pawn.can_process() and (self._is_held or len(self.controls.queue) > 2 * self._usual_credit):
            self._is_held = True
            self._ignore_input()

    def get_view(self) -> View | None:
        """What the client was showing in the tick that was last played, unless the pawn has moved on without it."""
        tick, views, back = self.controls.applied_tick, b"", 0
        for last, packed in reversed(self._views) if self._is_playing else ():
            if last < tick:
                break
            views, back = packed, last - tick
        start = max(len(views) - (back + 1) * VIEW_BYTES, 0)
        return self._hindsight.read_view(views[start : start + VIEW_BYTES])

    def make_up(self, missed_ticks: int) -> None:
        """Lets the pawn catch up on ticks that the host had no time to run."""
        waiting = min(missed_ticks, len(self.controls.queue) - MAX_TICKS_PER_FRAME)
        if waiting > 0 and self.pawn.can_process():
            self._credit, self._surplus = self._credit + waiting, self._surplus + waiting

    def drive(self, delta: float) -> None:
        pawn, controls = self.pawn, self.controls
        self._ticks, self._is_held = self._ticks + 1, False
        if isinstance(pawn.controls, InputController):
            self._displaced, pawn.controls = pawn.controls, controls
        if pawn.controls is not controls:  # the game has taken over, as for a cutscene
            self._ignore_input()
            self._is_playing = False
            self.passenger.let_go()
            pawn.tick(delta)
        elif controls.queue:
            self._is_heard = True
            self._catch_up(delta)
            self._simulate(delta)
        elif self._may_wait():
            pawn.input_state = without_one_shots(pawn.input_state)
            self.passenger.keep_up()
        else:
            self._simulate(delta)
        self._review()

    def _ignore_input(self) -> None:
        self.controls.queue.clear()
        self.controls.applied_tick = self.controls.received_tick

    def _may_wait(self) -> bool:
        if not self.controls.received_tick:
            return self._ticks <= FIRST_INPUT_SECONDS * self._rate
        if self._credit >= 2 * self._usual_credit:
            return False
        self._credit += 1
        return True

    def _simulate(self, delta: float) -> None:
        self._is_playing = bool(self.controls.queue)
        self.controls.update_continuous_state()
        try:
            if self.passenger.is_needed:
                self.passenger.simulate(self.controls.state, delta, self.get_view())
            else:
                self.pawn.simulate(self.controls.state, delta)
            self.trail.note(self.controls.applied_tick)
        except Exception as error:  # a client chose this input, and all that brought the pawn to this state
            self.failure, self.pawn.input_state = error, self.pawn.input_type()
            self.pawn.motion = self.pawn.movement.initial_motion()
        self.controls.consume_frame()

    def _catch_up(self, delta: float) -> None:
        queue = self.controls.queue
        if len(queue) > 2 * self._usual_credit:
            self._surplus = len(queue) - 2
        self._surplus = min(self._surplus, len(queue) - 1)
        if self._surplus > self._credit:
            self._shed(self._surplus - self._credit)
            self._surplus = self._credit
        # `_physics_process` sees only the last input of a tick, so a press always gets a tick to itself.
        if self._surplus and len(queue) > 1 and not has_presses(queue[0][1]):
            self._surplus, self._credit = self._surplus - 1, self._credit - 1
            self._simulate(delta)

    def _shed(self, count: int) -> None:
        queue = self.controls.queue
        for entry in [each for each in list(queue)[:-1] if not has_presses(each[1])][:count]:
            queue.remove(entry)
            self.shed += 1

    def _review(self) -> None:
        """Each second, marks the ticks that were never needed as a cushion, and eases the credit back to usual."""
        self._shortest_queue = min(self._shortest_queue, len(self.controls.queue))
        if self._ticks % self._rate == 0:
            self._surplus = max(self._surplus, self._shortest_queue - 1)
            if self._credit > self._usual_credit + len(self.controls.queue) and self._is_heard:
                self._credit -= 1
            elif self._credit < self._usual_credit and self._ticks % (5 * self._rate) == 0:
                self._credit += 1
            self._shortest_queue, self._is_heard = MAX_QUEUED_TICKS, False
