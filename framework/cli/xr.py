"""`framework run --xr` and `--xr-sim`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from framework.cli.errors import CommandError
from framework.core.terminal import say
from framework.platform.pacing import LONGEST_FRAME

if TYPE_CHECKING:
    from framework.platform.openxr.session import OpenXRSession
    from framework.platform.runner import Runner
    from framework.project import Project


def add_run_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("XR")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--xr", action="store_true", help="play in a headset, through OpenXR")
    source.add_argument("--xr-sim", action="store_true", help="drive head, hands and gaze from mouse and keyboard")
    group.add_argument(
        "--xr-scale", type=_scale, default=1.0, metavar="X", help="multiply the headset's resolution (0.1 to 2)"
    )
    group.add_argument(
        "--xr-msaa", type=int, choices=(0, 2, 4, 8), default=4, help="samples a pixel in the headset (default: 4)"
    )


def attach(args: Namespace, project: Project, runner: Runner, stack: ExitStack) -> None:
    if getattr(args, "xr", False):
        Headset(runner, project.name, args.xr_scale, args.xr_msaa)
    elif getattr(args, "xr_sim", False):
        _simulate(runner)


class Headset:
    """Lets the runtime set a run's pace for as long as it can. The window goes on as the mirror."""

    session: OpenXRSession | None = None

    def __init__(self, runner: Runner, name: str, scale: float, samples: int) -> None:
        from framework.platform.openxr import require_openxr

        with _as_refusal():
            require_openxr()
        self._runner, self._name, self._scale, self._samples = runner, name, scale, samples
        self._usual_pacing, self._usual_vsync = runner.pacing, runner.tree.root.vsync
        self._is_pacing = False
        runner.window_opened.connect(self._open)
        runner.started.connect(self._open)  # for a run with no window

    def _open(self) -> None:
        from framework.platform.openxr import open_session
        from framework.xr import XRServer

        if self.session is not None:
            return
        runner, stereo = self._runner, None
        if runner.window is not None:
            from framework.platform.openxr.stereo import Stereo

            stereo = Stereo(runner.window.native, runner.window.renderer, self._scale, self._samples)
        with _as_refusal():
            self.session = session = open_session(runner.tree, name=self._name, stereo=stereo)
        runner.closing.connect(session.close)
        runner.tree.service(XRServer).session_lost.connect(lambda reason: say(reason, file=sys.stderr))
        if stereo is None:
            runner.polling.connect(session.begin_frame)
        else:
            runner.pacing = self._pace
        runner.stepped.connect(lambda _: session.end_frame())

    def _pace(self) -> float | None:
        assert self.session is not None and self._runner.window is not None
        delta, root = self.session.begin_frame(), self._runner.tree.root
        if delta is not None:
            self._is_pacing, root.vsync = True, False  # the monitor must not hold the headset back
            return min(delta, LONGEST_FRAME)
        if self._is_pacing:
            self._is_pacing, root.vsync = False, self._usual_vsync
        return (self._usual_pacing or self._runner.window.pacing)()


def _simulate(runner: Runner) -> None:
    from framework.xr.simulator import HELP, XRSimulator

    simulator = XRSimulator(runner.tree)
    runner.send = simulator.send
    runner.polling.connect(lambda: simulator.update(runner.tree.process_delta))
    runner.window_opened.connect(lambda: say(*HELP.split("\n")))


@contextmanager
def _as_refusal() -> Iterator[None]:
    from framework.xr import XRUnavailableError

    try:
        yield
    except XRUnavailableError as error:
        raise CommandError(str(error)) from error


def _scale(text: str) -> float:
    try:
        if 0.1 <= float(text) <= 2:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f'expected a number from 0.1 to 2, and got "{text}"')
