"""`framework import`."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import Any

from framework.cli.errors import CommandError
from framework.cli.run import typed_path
from framework.cli.shell import shell_word
from framework.core.assets import PROJECT_FILE
from framework.core.terminal import say


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "import",
        help="bring a Godot project over",
        description="Writes a project.yaml beside a project.godot. It overwrites nothing.",
    )
    parser.add_argument("path", type=typed_path, metavar="PATH", help="a project.godot or its folder")
    parser.set_defaults(command=import_project)


def import_project(args: Namespace) -> int:
    from framework.project.porting.settings import take_settings
    from framework.project.porting.source import GODOT_FILE, GodotProject
    from framework.project.porting.yaml_text import yaml_text

    folder = (args.path.parent if args.path.name == GODOT_FILE else args.path).resolve()
    if not (folder / GODOT_FILE).is_file():
        raise CommandError(f"there is no {GODOT_FILE} in {folder}; give the folder of a Godot project")
    if (folder / PROJECT_FILE).exists():
        raise CommandError(f"{folder / PROJECT_FILE} already exists; to import the settings again, move it away")
    project = GodotProject(folder)
    (folder / PROJECT_FILE).write_text(yaml_text(take_settings(project)), "utf-8")
    for warning in project.warnings:
        say(warning, file=sys.stderr)
    say(f"Wrote {folder / PROJECT_FILE}", f"  Play it: framework run {shell_word(folder)}")
    return 0
