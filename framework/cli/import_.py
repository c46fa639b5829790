"""`framework import`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from framework.cli.errors import CommandError
from framework.cli.run import typed_path
from framework.cli.shell import shell_word
from framework.core.assets import GODOT_PROJECT_FILE, PROJECT_FILE
from framework.core.terminal import say


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "import",
        help="bring a Godot project over",
        description="Writes a project.yaml beside a project.godot. It overwrites nothing.",
    )
    parser.add_argument("path", type=typed_path, metavar="PATH", help="a project.godot or its folder")
    parser.add_argument("--scripts", action="store_true", help="also write a Python skeleton for each .gd file")
    parser.set_defaults(command=import_project)


def import_project(args: Namespace) -> int:
    from framework.project.porting.settings import take_settings
    from framework.project.porting.source import GodotProject
    from framework.project.porting.yaml_text import yaml_text

    folder = (args.path.parent if args.path.name == GODOT_PROJECT_FILE else args.path).resolve()
    if not (folder / GODOT_PROJECT_FILE).is_file():
        hint = "convert it to Godot 4 first" if (folder / "engine.cfg").exists() else "give a Godot project's folder"
        raise CommandError(f"there is no {GODOT_PROJECT_FILE} in {folder}; {hint}")
    project, file = GodotProject(folder), folder / PROJECT_FILE
    if not os.path.lexists(file):
        _create(file, yaml_text(take_settings(project)))
        for warning in project.warnings:
            say(warning, file=sys.stderr)
        say(f"Wrote {file}")
    elif args.scripts:
        say(f"Kept {file}")
    else:
        raise CommandError(f"{file} already exists; to import the settings again, move it away")
    if args.scripts:
        _write_skeletons(folder)
    say(f"  Play it: framework run {shell_word(folder)}")
    return 0


def _write_skeletons(folder: Path) -> None:
    from framework.project.editor.generated import read_stub
    from framework.project.porting.scripts import Scripts
    from framework.project.porting.skeleton import Skeleton

    scripts = Scripts(folder)
    wanted = [
        file
        for file in scripts.outlines
        if not (os.path.lexists(file.with_suffix(".py")) or scripts.has_python[file] or read_stub(file))
    ]
    for file in wanted:
        skeleton = Skeleton(scripts, file)
        _create(file.with_suffix(".py"), skeleton.text())
        if skeleton.missing_base:
            name = file.relative_to(folder).as_posix()
            say(f"{name}: there is no {skeleton.missing_base} here, so its skeleton has another base", file=sys.stderr)
    say(f"Wrote {len(wanted)} Python skeleton{'s' * (len(wanted) != 1)}")


def _create(file: Path, text: str) -> None:
    try:
        with file.open("x", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
    except OSError as error:
        raise CommandError(f"cannot write {file}: {error.strerror}") from error
