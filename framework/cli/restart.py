"""`framework run --watch`: runs the game in a process of its own, and starts it again when a file is saved."""

from __future__ import annotations

import os
import sys
import time
from argparse import Namespace
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from framework.cli.errors import CommandError
from framework.cli.saves import Saves
from framework.core.terminal import say, traceback_lines
from framework.project.formats import FONT_SUFFIXES, GODOT_RESOURCE_SUFFIXES, SCENE_SUFFIXES
from framework.scene import SceneTree

PATIENCE_SECONDS = 10
_OWN_SAVE_SECONDS = 2
_MISTAKES = (1, 2)
_WATCHED = (
    *(".py", *SCENE_SUFFIXES, *GODOT_RESOURCE_SUFFIXES, ".tsx", ".tsj", ".tx", ".tj", ".import"),
    *(".gdshader", ".gdshaderinc", ".glsl", ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".gif", ".svg"),
    *(".wav", ".ogg", ".mp3", ".flac", *FONT_SUFFIXES, ".gltf", ".glb", ".obj", ".csv", ".tsv", ".po", ".mo"),
)


def watch(args: Namespace) -> int:
    folder = (args.path if args.path.is_dir() else args.path.parent).resolve()
    if hasattr(sys, "frozen"):
        raise CommandError("--watch is for a game's sources, and this one is frozen")
    if not args.path.exists():
        raise CommandError(f"there is no {args.path}; give a game's folder, or its project.yaml")
    own_saves: dict[Path, float] = {}
    game, is_waiting = None, False
    with Saves(folder, _WATCHED) as saves:
        try:
            for files in saves:
                if game is not None:
                    game.listen()
                    files = {each for each in files if own_saves.get(each, 0) < time.monotonic()}
                if game is None or files:
                    if game is not None:
                        say(f"{min(files).relative_to(folder).as_posix()} has changed, so the game starts again.")
                        game.stop()
                    game, is_waiting = _Game(args, own_saves), False
                elif (exit_code := game.process.exitcode) is not None and not is_waiting:
                    if 0 <= exit_code < 256 and exit_code not in _MISTAKES:  # any other is a crash
                        return int(exit_code)
                    say("Waiting for the next save. Ctrl+C stops.")
                    is_waiting = True
        finally:
            if game is not None:
                game.stop()
    return saves.exit_code or 0


class _Game:
    """It ends when it is told to, or when its pipe closes, so it does not outlive a watcher that is killed."""

    def __init__(self, args: Namespace, own_saves: dict[Path, float]) -> None:
        self._own_saves, context = own_saves, get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_play, args=(args, theirs))
        os.environ["PYTHONSAFEPATH"] = "1"  # or a game's select.py, in the current folder, would hide Python's
        self.process.start()
        theirs.close()

    def listen(self) -> None:
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                self._own_saves[Path(self._pipe.recv())] = time.monotonic() + _OWN_SAVE_SECONDS

    def stop(self) -> None:
        with suppress(OSError):
            self._pipe.send("stop")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.is_alive() and time.monotonic() < deadline:
            self.listen()
            self.process.join(0.02)
        if self.process.is_alive():
            say(f"The game has not ended after {PATIENCE_SECONDS} seconds, so it is killed.", file=sys.stderr)
            self.process.kill()
            self.process.join()
        self.listen()
        self._pipe.close()


def _play(args: Namespace, pipe: Any) -> None:
    from framework.cli.command_line import reporting_mistakes

    del os.environ["PYTHONSAFEPATH"]
    with suppress(OSError):
        sys.stdin = open(0, closefd=False)  # noqa: SIM115  # multiprocessing has closed it, and `breakpoint()` reads it
    sys.addaudithook(partial(_report_saves, pipe, Lock()))
    args.watch, args.when_told_to_stop = False, partial(_quit_when_told, pipe)
    try:
        sys.exit(reporting_mistakes(args))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        say(*traceback_lines(error), file=sys.stderr)
        sys.exit(1)


def _quit_when_told(pipe: Any, tree: SceneTree) -> None:
    def wait() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        tree.quit()

    Thread(target=wait, daemon=True).start()


def _report_saves(pipe: Any, lock: Lock, event: str, details: tuple[Any, ...]) -> None:
    """What the game itself writes, such as a saved game, is no reason to start it again."""
    if event == "open":
        paths = details[:1] if details[2] & (os.O_WRONLY | os.O_RDWR) else ()
    elif event in ("os.rename", "os.remove"):
        paths = details[:2]
    else:
        return
    for path in paths:
        if isinstance(path, str | bytes | os.PathLike) and os.fsdecode(path).lower().endswith(_WATCHED):
            with lock, suppress(OSError):
                pipe.send(os.path.realpath(os.fsdecode(path)))
