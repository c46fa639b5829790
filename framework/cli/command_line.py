"""Reads the command line, and reports mistakes."""

from __future__ import annotations

import io
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from framework import kernel
from framework.cli import run
from framework.cli.errors import CommandError
from framework.core.errors import MissingExtraError
from framework.core.terminal import say
from framework.platform.errors import GraphicsError
from framework.project import ProjectError

_COMMANDS = ("new", "run", "check", "extract", "editor", "import", "replay", "freeze")


def execute(arguments: Sequence[str] | None) -> int:
    parser = run.Parser(prog="framework", description="Make, check and run games.")
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=run.Parser)
    arguments = sys.argv[1:] if arguments is None else arguments
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:  # one loads sooner than all
        import_module(f"framework.cli.{name}{'_' * iskeyword(name)}").add_commands(commands)
    args = parser.parse_args(arguments)
    if args.version:
        from importlib.metadata import version

        form = f"interpreted: {kernel.why_interpreted}" if kernel.why_interpreted else "compiled"
        say(f"framework {version('framework')} ({form})")
        return 0
    if "command" not in args:
        parser.print_help()
        return 2
    return reporting_mistakes(args)


def reporting_mistakes(args: Namespace) -> int:
    """Runs the command that was chosen."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        return int(args.command(args))
    except (CommandError, GraphicsError, MissingExtraError, ProjectError) as error:
        say(error, *getattr(error, "__notes__", ()), file=sys.stderr)
        return 2
