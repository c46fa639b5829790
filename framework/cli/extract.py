"""`framework extract`."""

from __future__ import annotations

import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework.cli.errors import CommandError
from framework.cli.run import add_project_argument, typed_path
from framework.core.terminal import say
from framework.project import Project, load_project

if TYPE_CHECKING:
    from framework.project.translations.messages import Messages


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "extract",
        help="list a game's text for translators",
        description="Finds the messages in a game's code and scenes, and writes them to a gettext template.",
    )
    add_project_argument(parser)
    parser.add_argument("--output", type=typed_path, metavar="FILE", help="the template (default: messages.pot)")
    parser.add_argument("--update", action="store_true", help="also add new messages to the game's .po and .csv files")
    parser.add_argument(
        "--add", type=_locale, metavar="LOCALE", help="also start a .po file for a language, such as fr"
    )
    parser.set_defaults(command=extract)


def extract(args: Namespace) -> int:
    from framework.project.translations.extraction import Extraction
    from framework.project.translations.writing import write_new

    project = load_project(args.path)
    settings = project._translations
    files, folders = (settings.files(), settings.folders()) if settings else ([], [])
    home = next(iter([*folders, *(file.parent for file in files)]), project.folder / "translations")
    template, started = args.output or home / "messages.pot", home / f"{args.add}.po"
    if template.suffix.lower() != ".pot":
        raise CommandError(f"{template} would be replaced, so its name must end in .pot")
    if args.add and started.exists():
        raise CommandError(f"{started} already exists; to give it the new messages, use --update")
    found = Extraction(project)
    for warning in found.warnings:
        say(warning, file=sys.stderr)
    try:
        template.parent.mkdir(parents=True, exist_ok=True)
        write_new(template, project.name, found.messages)
        say(f"Wrote {len(found.messages)} messages to {template}")
        if args.update:
            _update(files, project, found.messages)
        if args.add:
            home.mkdir(exist_ok=True)
            write_new(started, project.name, found.messages, args.add)
            say(f"Started {started}")
            if home not in folders:
                say(f'  Name it, or its folder, under "translations:" in {project.path.name}')
    except OSError as error:
        raise CommandError(f"cannot write {error.filename}: {error.strerror}") from error
    return 0


def _update(files: list[Path], project: Project, messages: Messages) -> None:
    """A language may be spread over several files. Its first gets what none of them lists."""
    from framework.project.translations.files import languages_in
    from framework.project.translations.messages import Messages
    from framework.project.translations.writing import add_to_gettext, add_to_table

    for file in (each for each in files if each.suffix.lower() != ".mo"):
        locales = {each.locale for each in languages_in(file, project.folder)}
        languages = (each for other in files for each in languages_in(other, project.folder) if each.locale in locales)
        listed = {key for each in languages for key in each.read().lines}
        new = Messages({key: message for key, message in messages.items() if key not in listed})
        count, lacking = (add_to_gettext if file.suffix.lower() == ".po" else add_to_table)(file, project.folder, new)
        say(f"Added {count} to {file}")
        if lacking:
            say(f"  The other {len(new) - count} need a column for {lacking}")


def _locale(text: str) -> str:
    from framework.scene.translation.locales import standardized

    try:
        return standardized(text)
    except ValueError as error:
        raise ArgumentTypeError(error) from None
