"""The `framework` command."""

from framework.cli.command_line import main

__all__ = ["main"]
