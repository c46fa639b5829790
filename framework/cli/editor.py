"""`framework editor`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from framework.cli.errors import CommandError
from framework.cli.run import add_project_argument, typed_path
from framework.cli.saves import Saves
from framework.cli.shell import shell_word
from framework.core.assets import GODOT_PROJECT_FILE, PROJECT_FILE
from framework.core.terminal import say, traceback_lines
from framework.project import Project, ProjectError, load_project

_WATCHED = (".py", ".yaml", ".yml", ".gd", ".godot")
_PROGRAMS = ("godot", "godot4", "godot-4", "godot-mono", "org.godotengine.Godot")
_USUAL_PLACES = {
    "darwin": (
        "/Applications",
        "~/Applications",
        "~/Downloads",
        "~/Library/Application Support/Steam/steamapps/common/Godot Engine",
    ),
    "win32": (
        *("~/Downloads", "~/Desktop", "$ProgramFiles/Godot", "$LOCALAPPDATA/Programs/Godot"),
        *("$LOCALAPPDATA/Microsoft/WinGet/Links", "%ProgramFiles(x86)%/Steam/steamapps/common/Godot Engine"),
    ),
    "linux": (
        *("~/.local/share/flatpak/exports/bin", "/var/lib/flatpak/exports/bin", "~/Applications", "~/Downloads"),
        "~/.local/share/Steam/steamapps/common/Godot Engine",
    ),
}
_FILES = {
    "darwin": ("Godot*.app/Contents/MacOS/Godot",),
    "win32": ("godot.exe", "Godot_v4*win64.exe", "Godot_v4*/Godot_v4*win64.exe", "godot.windows.opt.tools.64.exe"),
    "linux": ("org.godotengine.Godot", "Godot_v4*_linux.*64", "godot.x11.opt.tools.64"),
}


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "editor",
        help="edit the game's scenes in Godot",
        description="Opens Godot's editor, and keeps it told of the game's Python classes and its settings.",
    )
    add_project_argument(parser)
    parser.add_argument("--once", action="store_true", help="bring the files up to date, and do not open Godot")
    parser.set_defaults(command=editor)


def editor(args: Namespace) -> int:
    if (args.path / GODOT_PROJECT_FILE).exists() and not (args.path / PROJECT_FILE).exists():
        raise CommandError(f"there is no {PROJECT_FILE} yet; write one with: framework import {shell_word(args.path)}")
    project = load_project(args.path)
    if args.once:
        return _update(project)
    if (godot := find_godot()) is not None:
        return _edit(project, godot)
    exit_code = _update(project)
    say(
        "Godot was not found. Get Godot 4 from https://godotengine.org/download, and run this again.",
        "If you have it, put it on the PATH, or set the environment variable GODOT to its program.",
    )
    return exit_code


def find_godot() -> str | None:
    from shutil import which

    if named := os.environ.get("GODOT"):
        if found := which(typed_path(named)) or which(typed_path(named) / "Contents/MacOS/Godot"):
            return os.path.abspath(found)
        raise CommandError(f"GODOT is {named}, which is not a program")
    return next(filter(None, map(which, (*_PROGRAMS, *map(str, _in_usual_places())))), None)


def _in_usual_places() -> Iterator[Path]:
    for place in _USUAL_PLACES.get(sys.platform, ()):
        for pattern in _FILES[sys.platform]:
            yield from sorted(typed_path(os.path.expandvars(place)).glob(pattern), reverse=True)  # the newest first


def _update(project: Project) -> int:
    from framework.project.editor.update import Update

    update = Update(project)
    try:
        update.run()
    except OSError as error:
        raise CommandError(f"{error.filename}: {error.strerror}") from error
    ours = [each for each in update.changes if each.startswith("Wrote addons/")]
    for line in [each for each in update.changes if each not in ours] + ["Wrote addons/framework"] * bool(ours):
        say(line)
    for name, failure in update.failures.items():
        say(f"{name} does not import:", *_report(failure), file=sys.stderr)
    for note in update.notes:
        say(note, file=sys.stderr)
    return int(bool(update.failures))


def _report(error: BaseException) -> list[str]:
    """From the game's own code on."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_name != "<module>":
        trace = trace.tb_next
    return [str(error)] if isinstance(error, ProjectError) else traceback_lines(error.with_traceback(trace))


def _edit(project: Project, godot: str) -> int:
    """Each update has a process of its own, which imports the game afresh. Godot outlives a Ctrl+C, with its work."""
    import subprocess

    update = [sys.executable, "-P", "-m", "framework", "editor", "--once", str(project.path)]
    editor, said = None, ""
    with Saves(project.folder, _WATCHED) as saves:
        for files in saves:
            if files or editor is None:
                before, said = said, subprocess.run(update, stderr=subprocess.PIPE, text=True, errors="replace").stderr
                if said and said != before:
                    say(*said.splitlines(), file=sys.stderr)
            if editor is None:
                if not (project.folder / GODOT_PROJECT_FILE).exists():
                    return 2
                say(f"Opening {godot}. Its view of your classes stays up to date until you close it, or press Ctrl+C.")
                command = [godot, "--editor", "--path", str(project.folder)]
                quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
                apart = getattr(subprocess, "DETACHED_PROCESS", 0)
                try:
                    editor = subprocess.Popen(command, start_new_session=True, creationflags=apart, **quiet)
                except OSError as error:
                    raise CommandError(f"cannot start {godot}: {error.strerror}") from error
            elif editor.poll() is not None:
                return editor.returncode
    return saves.exit_code or 0
