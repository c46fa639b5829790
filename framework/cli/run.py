"""`framework run`."""

from __future__ import annotations

import gc
import os
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from framework.cli.errors import CommandError
from framework.cli.watch import BindingsWatcher
from framework.core import UserFolder
from framework.core.terminal import printable, say
from framework.platform.errors import GraphicsError, NoDisplayError
from framework.platform.runner import Runner
from framework.platform.shutdown import quitting_on_signals
from framework.project import Project, load_project
from framework.scene import SceneTree

UNATTENDED_FRAMES = 600
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")


class Parser(ArgumentParser):
    """With no width given, argparse would import shutil and its compression modules at every start."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=partial(HelpFormatter, width=80), **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def extensions() -> list[ModuleType]:
    """The modules that add options to this command, in the order that they attach to a run."""
    return [import_module(f"framework.cli.{name}") for name in ("replay", "net", "xr")]


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("run", help="play a game", description="Plays the game that a project.yaml describes.")
    add_arguments(parser)
    parser.add_argument("--watch", action="store_true", help="start the game again whenever one of its files is saved")
    parser.add_argument("--user-folder", type=typed_path, metavar="FOLDER", help="keep saves here, even if headless")
    for module in extensions():
        module.add_run_arguments(parser)
    parser.set_defaults(command=run)


def typed_path(text: str) -> Path:
    """Windows' shells leave `~` alone, as others do in `--record=~/file`."""
    return Path(os.path.expanduser(text))


def add_project_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=typed_path,
        default=".",
        metavar="PATH",
        help="a project.yaml or its folder (default: .)",
    )


def add_arguments(parser: ArgumentParser) -> None:
    add_project_argument(parser)
    parser.add_argument("--headless", action="store_true", help="run with no window, devices or sound")
    parser.add_argument("--frames", type=_count, metavar="N", help="stop after N frames")
    parser.add_argument("--screenshot", type=_picture_file, metavar="FILE", help="save a picture of the last frame")
    parser.add_argument("--trace-input", action="store_true", help="print each event, and the node that took it")
    parser.add_argument("--profile", action="store_true", help="at the end, print what took the time")
    parser.add_argument("--debug-collisions", action="store_true", help="draw collision shapes and rays over the game")
    parser.add_argument(
        "--debug-navigation", action="store_true", help="draw what the AI knows of the level, and its routes"
    )


def run(args: Namespace) -> int:
    if getattr(args, "watch", False):
        from framework.cli.restart import watch

        return watch(args)
    project = load_project(args.path)
    try:
        return _run_project(project, args)
    except (AttributeError, ImportError, GraphicsError) as error:
        for file in project.folder.glob("*.py"):
            if file.stem in sys.stdlib_module_names:
                error.add_note(f"The game's {file.name} hides Python's own \"{file.stem}\" module. Try another name.")
        raise


def _run_project(project: Project, args: Namespace) -> int:
    project.check(build_scenes=False)
    tree = project.create_empty_tree()
    runner = Runner(tree, project.window)
    runner.is_windowed, runner.max_frames, runner.keeps_nodes = not args.headless, args.frames, False
    with ExitStack() as stack:
        _quit_on_interrupt(tree, stack)
        _choose_user_folder(getattr(args, "user_folder", None), project, runner, stack)
        stack.callback(tree.root.free)  # which runs the `finally` blocks of coroutines
        _add_tools(args, runner)
        runner.display_found.connect(lambda: _use_players_settings(project, runner))
        runner.window_opened.connect(lambda: _welcome_player(project, runner))
        for module in extensions():
            module.attach(args, project, runner, stack)
        if args.headless and args.screenshot and args.frames is None and runner.pacing is None:
            runner.max_frames = UNATTENDED_FRAMES
        if is_watched := "when_told_to_stop" in args:
            args.when_told_to_stop(tree)
        elif runner.uses_devices:
            runner.polling.connect(BindingsWatcher(project, tree).poll)
        return _play(project, runner, is_watched)


def _add_tools(args: Namespace, runner: Runner) -> None:
    if args.trace_input:
        runner.tree.input_traced.connect(lambda trace: say(f"[{runner.frames}] {trace}"))
    if args.profile:
        from framework.cli.profile import Profiler

        profiler = Profiler(runner)
        runner.closing.connect(lambda: say(*profiler.report().split("\n")))
    if args.debug_collisions:
        from framework.physics import World2D

        runner.tree.service(World2D).debug_collisions = True
    if args.debug_navigation:
        from framework.navigation import NavigationServer2D

        runner.tree.debug_navigation_hint = True
        runner.tree.service(NavigationServer2D)  # which draws tiles' polygons even if no agent ever asks for them
    if args.screenshot:
        runner.closing.connect(lambda: _save_screenshot(runner.tree, args.screenshot))


def _choose_user_folder(chosen: Path | None, project: Project, runner: Runner, stack: ExitStack) -> None:
    """Only a player at a window has the real one. A replay has what was recorded."""
    folder = runner.tree.service(UserFolder)

    def use_the_players() -> None:
        if runner.uses_devices:
            folder.path = project.user_folder

    def say_what_is_lost() -> None:
        if runner.uses_devices and folder._fw_has_temporary_files():
            say(
                "With no window, what is saved in user:// is not kept. To keep it, give --user-folder.", file=sys.stderr
            )

    if chosen is not None:
        folder.path = chosen
    else:
        runner.display_found.connect(use_the_players)
        stack.callback(say_what_is_lost)


def _use_players_settings(project: Project, runner: Runner) -> None:
    from framework.platform.languages import system_locales

    if runner.uses_devices:
        project.use_system_language(runner.tree, system_locales())
        project.use_saved_options(runner.tree)


def _welcome_player(project: Project, runner: Runner) -> None:
    from framework.platform.audio import AudioOutput

    runner.closing.connect(AudioOutput(runner.tree).close)
    if runner.uses_devices:
        project.use_saved_bindings(runner.tree)


def _play(project: Project, runner: Runner, is_watched: bool) -> int:
    def start(tree: SceneTree) -> None:
        gc.freeze()  # what is loaded by now lasts the whole run, so no collection during play need walk it
        gc.enable()
        project.start(tree)

    try:
        return runner.run(start)
    except NoDisplayError as error:
        reason = str(error)
    runner.is_windowed = False
    if runner.max_frames is None and runner.pacing is None and not is_watched:  # a replay has its own end
        runner.max_frames = UNATTENDED_FRAMES
    say(f"{reason}, so running {'' if runner.max_frames is None else f'{runner.max_frames} frames '}headless.")
    began, tree = time.perf_counter(), runner.tree
    exit_code = runner.run(start)
    say(
        f"{project.name} ran {runner.frames} frames ({tree.time:.1f} s of game time) "
        f"in {time.perf_counter() - began:.2f} s, and ended with {len(tree.root.walk())} nodes."
    )
    return exit_code


def _quit_on_interrupt(tree: SceneTree, stack: ExitStack) -> None:
    """The runner does so too, but recordings and connections are opened before it runs, and closed after."""
    stack.enter_context(quitting_on_signals(tree))


def _save_screenshot(tree: SceneTree, file: Path) -> None:
    from framework.core.files import replacing
    from framework.platform.screenshot import take_screenshot

    if sys.exception() is not None:  # the game has failed, and may be in no state to be drawn
        return
    picture = take_screenshot(tree)
    try:
        with replacing(file) as draft:
            picture.save(draft)
    except OSError as error:
        raise CommandError(f"cannot write {file}: {error.strerror}") from error


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise ArgumentTypeError(f'expected a whole number, 0 or more, and got "{text}"')
    return int(text)


def _picture_file(text: str) -> Path:
    file = typed_path(text).absolute()
    if file.suffix.lower() not in _PICTURE_SUFFIXES:
        raise ArgumentTypeError(f'"{text}" must end in one of {", ".join(_PICTURE_SUFFIXES)}')
    if not file.parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {file.parent}")
    return file
