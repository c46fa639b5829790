"""`framework run --profile`. Nothing here is loaded, and no hook is wrapped, without it."""

from __future__ import annotations

import gc
import sys
import time
from array import array
from collections import defaultdict
from functools import partial
from math import ceil
from typing import Any

from framework.core.terminal import printable
from framework.platform.runner import Runner
from framework.scene import Node

NODES_EVERY = 7  # frames. Timing each node slows a frame, so those frames are left out of the other figures.
ROWS = 15

_clock = time.perf_counter if sys.platform == "win32" else time.thread_time  # Windows counts CPU in steps of 16 ms


class _TimedHook:
    def __init__(self, hook: Any) -> None:
        self.hook, self.__self__, self.seconds = hook, hook.__self__, 0.0

    def __call__(self, argument: object) -> None:
        began = _clock()
        self.hook(argument)
        self.seconds += _clock() - began


class _Row:
    """One hook of one class."""

    seconds = slowest_seconds = 0.0
    visits = 0
    slowest = ""

    def add(self, node: Node, seconds: float) -> None:
        self.seconds += seconds
        self.visits += 1
        if seconds > self.slowest_seconds and node.is_inside_tree():
            self.slowest_seconds, self.slowest = seconds, str(node.get_path())


class Profiler:
    """Make it before anything else connects to the tree's signals, so that each stage begins with its own note."""

    def __init__(self, runner: Runner) -> None:
        self._runner, tree = runner, runner.tree
        self._frames = array("d")
        self._stages: dict[str, float] = {}
        self._rows: defaultdict[str, _Row] = defaultdict(_Row)
        self._timed: list[tuple[str, _TimedHook]] = []
        self._node_frames = 0
        self._is_timing_nodes = self._counts = False
        self._stage, self._stage_began, self._frame_began = "", 0.0, 0.0
        self._collecting_since = self._longest_collection = 0.0
        runner.polling.connect(self._begin_frame)
        for stage, signal in (
            ("input", runner.polling),
            ("_pre_process", tree.frame_started),
            ("_physics_process", tree.physics_frame),
            ("physics step, deferred calls", tree.physics_stepped),
            ("_process, timers, tweens", tree.process_frame),
            ("_post_process, scene change", tree.frame_ended),
            ("layout, cameras", tree.frame_pre_draw),
        ):
            self._stages[stage] = 0.0
            signal.connect(partial(self._enter, stage))
        runner.stepped.connect(lambda _: self._enter("drawing") if runner.window else self._end_frame())
        runner.drawn.connect(self._end_frame)
        runner.started.connect(lambda: gc.callbacks.append(self._note_collection))
        runner.closing.connect(self._stop)

    def report(self) -> str:
        frames = sorted(self._frames)
        if not frames:
            return "Too few frames to profile."
        median, high, worst = (1000 * frames[ceil(share * len(frames)) - 1] for share in (0.5, 0.99, 1))
        lines = [
            f"Frame CPU over {self._runner.frames} frames: "
            f"median {median:.3f} ms, 99th percentile {high:.3f} ms, worst {worst:.3f} ms",
            f"Longest garbage collection: {1000 * self._longest_collection:.3f} ms",
            "",
            f"{'Stage':<44}{'ms/frame':>9}{'share':>7}",
        ]
        total = sum(frames)
        for stage, seconds in self._stages.items():
            lines.append(f"{stage:<44}{1000 * seconds / len(frames):>9.3f}{seconds / total:>7.0%}")
        if self._rows:
            lines += "", f"{'Hook':<44}{'ms/frame':>9}{'nodes':>7}  slowest node"
        for name, row in sorted(self._rows.items(), key=lambda item: -item[1].seconds)[:ROWS]:
            each_frame, nodes = 1000 * row.seconds / self._node_frames, ceil(row.visits / self._node_frames)
            lines.append(f"{name:<44}{each_frame:>9.3f}{nodes:>7}  {printable(row.slowest)}")
        return "\n".join(lines)

    def _begin_frame(self) -> None:
        self._is_timing_nodes = self._runner.frames % NODES_EVERY == 2
        self._counts = self._runner.frames > 0 and not self._is_timing_nodes  # the first one loads fonts and shaders
        for stage in self._runner.tree._fw.hooks if self._is_timing_nodes else ():
            stage.settle()
            stage.values[:] = (_TimedHook(hook) if hasattr(hook, "__self__") else hook for hook in stage.values)
            self._timed += ((stage.hook, hook) for hook in stage.values if isinstance(hook, _TimedHook))
        self._frame_began = _clock()

    def _enter(self, stage: str) -> None:
        now = _clock()
        if self._stage and self._counts:
            self._stages[self._stage] = self._stages.get(self._stage, 0.0) + now - self._stage_began
        self._stage, self._stage_began = stage, now

    def _end_frame(self) -> None:
        self._enter("")
        if self._counts:
            self._frames.append(self._stage_began - self._frame_began)
        elif self._is_timing_nodes:
            self._collect_node_times()

    def _collect_node_times(self) -> None:
        for stage in self._runner.tree._fw.playing_hooks + self._runner.tree._fw.paused_hooks:
            stage.values[:] = (hook.hook if isinstance(hook, _TimedHook) else hook for hook in stage.values)
        for name, timed in self._timed:
            if timed.seconds:
                self._rows[f"{type(timed.__self__).__name__}.{name}"].add(timed.__self__, timed.seconds)
        self._timed.clear()
        self._node_frames += 1

    def _note_collection(self, phase: str, _: object) -> None:
        if phase == "start":
            self._collecting_since = _clock()
        elif self._stage and self._counts:
            self._longest_collection = max(self._longest_collection, _clock() - self._collecting_since)

    def _stop(self) -> None:
        gc.callbacks[:] = (each for each in gc.callbacks if each != self._note_collection)
