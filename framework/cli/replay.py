"""`framework run --record` and `framework replay`."""

from __future__ import annotations

import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework.cli import run
from framework.cli.errors import CommandError
from framework.core.assets import PROJECT_FILE
from framework.core.terminal import say
from framework.platform.runner import Runner
from framework.project import Project

if TYPE_CHECKING:
    from framework.net import Playback

_INTERRUPTED = (128 + signal.SIGINT, 128 + signal.SIGTERM)


def add_run_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--record", type=run.typed_path, metavar="FILE", help="record the run, for `framework replay`")


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "replay", help="play a recording", description="Plays a recording, and says where it diverges, if it does."
    )
    parser.add_argument("recording", type=run.typed_path, metavar="FILE")
    run.add_arguments(parser)
    options_of_run = run.Parser()
    for module in run.extensions():
        module.add_run_arguments(options_of_run)
    parser.set_defaults(**vars(options_of_run.parse_args([])), command=replay, path=None)


def attach(args: Namespace, project: Project, runner: Runner, stack: ExitStack) -> None:
    if "playback" in args:
        _play(args.playback, runner)
    elif args.record:
        if getattr(args, "host", None) is not None or getattr(args, "join", None):
            raise CommandError("--record cannot go with --host or --join: a recording holds no network traffic")
        from framework.net import Recorder
        from framework.net.replay.stream import is_stream

        try:
            if args.record.is_file() and not is_stream(args.record, "recording"):
                raise CommandError(f"{args.record} is not a recording, and would be replaced; choose another name")
            recorder = stack.enter_context(Recorder(runner.tree, args.record, project.folder))
        except OSError as error:
            raise CommandError(f"cannot write {args.record}: {error.strerror}") from None
        runner.closing.connect(recorder.close)


def replay(args: Namespace) -> int:
    from framework.net import DivergenceError, Playback, ReplayError

    try:
        args.playback = Playback(args.recording)
        if args.path is None:
            args.path = _find_project(args.playback)
        return run.run(args)
    except ReplayError as error:
        say(error, file=sys.stderr)
        return 1 if isinstance(error, DivergenceError) else 2


def _find_project(playback: Playback) -> Path:
    """The game that was recorded, if it is still there and the user is not inside another project."""
    here, recorded = Path.cwd(), playback.project_folder
    if recorded is None or not (recorded / PROJECT_FILE).is_file():
        return here
    return recorded if recorded.resolve().is_relative_to(here) or not (here / PROJECT_FILE).is_file() else here


def _play(playback: Playback, runner: Runner) -> None:
    from framework.net.replay.playback import divergence

    tree, due, was_closed = runner.tree, 0.0, False
    runner.uses_devices = False
    playback.prepare(tree)

    def pace() -> float | None:
        nonlocal due
        delta = playback.next_frame()
        if delta is None:
            ending = "" if playback.is_complete else " The recording was cut short there."
            say(f"Replayed {tree.frames} frames and {tree.physics_frames} ticks, with no divergence.{ending}")
        elif runner.window is not None:
            due = max(due + min(delta, 1.0), time.perf_counter())
            time.sleep(max(due - time.perf_counter(), 0.0))
        return delta

    def note_closing() -> None:
        nonlocal was_closed
        was_closed = tree.exit_code is not None

    def check_ending(_: float) -> None:
        """A game that quits gets its last check too."""
        if tree.exit_code in (None, *_INTERRUPTED):
            return
        if pace() is not None and not was_closed:
            raise divergence(playback, "the game quits, and the recording goes on", tree.physics_frames)

    runner.pacing = pace
    runner.polling.connect(note_closing)
    runner.stepped.connect(check_ending)
