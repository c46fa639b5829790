import itertools
import random

import pytest

import framework as fw
from framework.platform.pacing import LONGEST_FRAME, RealTime
from framework.platform.runner import Runner


class Clock:
    now = 100.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def paced(work, frames=600, limited=True):
    """The deltas of frames that each end at `work(the time it began)`, and the real time that they took."""
    clock = Clock()
    pacing = RealTime(60, clock, clock.sleep)
    pacing.is_limited = limited
    deltas = []
    for _ in range(frames):
        deltas.append(pacing())
        clock.now = work(clock.now)
    return deltas, clock.now - Clock.now


def test_quick_frames_wait_their_turn():
    deltas, seconds = paced(lambda now: now + 0.001)
    assert set(deltas) == {1 / 60}
    assert seconds == pytest.approx(10, abs=0.03)


def test_jitter_round_vsync_gives_one_tick_to_every_frame():
    noise, blanks = random.Random(1), itertools.count(1)
    deltas, _ = paced(lambda _: Clock.now + next(blanks) / 60 + noise.uniform(0, 0.002))
    assert set(deltas) == {1 / 60}


@pytest.mark.parametrize("frame_time", [1 / 59.94, 1 / 55, 1 / 45, 1 / 10])
def test_game_time_keeps_to_the_clock(frame_time):
    deltas, seconds = paced(lambda now: now + frame_time)
    assert sum(deltas) == pytest.approx(seconds, abs=frame_time)


def test_a_stall_is_not_made_up_for():
    deltas, _ = paced(lambda now: now + 3600, frames=3)
    assert deltas[1:] == [LONGEST_FRAME] * 2


def test_without_a_limit_nothing_waits():
    deltas, seconds = paced(lambda now: now + 0.001, limited=False)
    assert deltas[1:] == pytest.approx([0.001] * 599)
    assert seconds == pytest.approx(0.6)


@pytest.fixture
def runner(tree):
    runner = Runner(tree)
    runner.is_windowed = False
    return runner


def test_the_order_of_a_run(runner):
    notes = []
    for name in ("window_opened", "started", "polling", "stepped", "drawn", "closing"):
        getattr(runner, name).connect(lambda *_, name=name: notes.append(name))
    runner.tree.frame_started.connect(lambda: notes.append("frame"))
    runner.max_frames = 2
    assert runner.run(lambda tree: notes.append("start")) == 0
    assert notes == ["start", "started", *["polling", "frame", "stepped"] * 2, "closing"]
    assert runner.tree.physics_frames == 2


def test_pacing_supplies_the_deltas_and_can_end_the_run(runner):
    deltas = []
    runner.pacing = iter([0.5, 0.25, None]).__next__
    runner.stepped.connect(deltas.append)
    runner.run()
    assert deltas == [0.5, 0.25]
    assert runner.tree.time == 0.75


def test_quitting_gives_the_exit_code(runner):
    runner.tree.create_timer(0).timeout.connect(lambda: runner.tree.quit(3))
    assert runner.run() == 3
    assert runner.frames == 1


def test_closing_follows_an_exception(runner):
    class Broken(fw.Node):
        def _process(self, delta):
            raise KeyError("mine")

    notes = []
    runner.closing.connect(lambda: notes.append("closing"))
    with pytest.raises(KeyError, match="mine"):
        runner.run(lambda tree: tree.root.add_child(Broken()))
    assert notes == ["closing"]
