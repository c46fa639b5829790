"""`framework new`."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import Any

from framework.cli.errors import CommandError
from framework.cli.run import typed_path
from framework.cli.shell import shell_word
from framework.core.terminal import say

_TEMPLATE = Path(__file__).with_name("template")
_FILES = ("project.yaml", "title.yaml", "title.py", "game.py", "translations.csv", "test_game.py")


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "new", help="start a game", description="Makes a folder with a small working game, its menus and its tests."
    )
    parser.add_argument("name", metavar="NAME", help="the folder to make; its last part names the game")
    parser.set_defaults(command=new)


def new(args: Namespace) -> int:
    import yaml

    if not (args.name.strip() and args.name.isprintable()):
        raise CommandError(f"{args.name!r} cannot name a game: use printable text, such as my_game")
    folder = typed_path(args.name)
    name_line = yaml.safe_dump({"name": folder.resolve().name}, allow_unicode=True, width=1000)
    try:
        if taken := [name for name in _FILES if (folder / name).exists()]:
            raise CommandError(f"{folder / taken[0]} already exists; choose another name")
        folder.mkdir(parents=True, exist_ok=True)
        for name in _FILES:
            text = (_TEMPLATE / name).read_text("utf-8").replace("name: My Game\n", name_line)
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise CommandError(f"cannot make {folder}: {error.strerror}") from error
    where = shell_word(folder)
    say(f"Made {folder.resolve().name} in {folder}", f"  Play it: framework run {where}", f"  Test it: pytest {where}")
    return 0
