"""The `framework` command."""

import gc
import os
import sys
from collections.abc import Sequence

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the `framework` command, and returns its exit code. An exception in a game keeps its traceback."""
    if hasattr(sys, "frozen") and "FRAMEWORK_SPEAKERS" in os.environ:  # it has no Python to start but itself
        from framework.platform import speakers

        return speakers.main()
    gc.disable()  # loading makes little garbage, and looking for it takes a tenth of the start. `run` turns it on.
    try:
        from framework.cli.command_line import execute

        if sys.stderr is None or hasattr(sys, "frozen"):
            from framework.cli.player_errors import run_for_player

            return run_for_player(execute, sys.argv[1:] if arguments is None else arguments)
        return execute(arguments)
    except Exception as error:
        from framework.core.terminal import guard_traceback

        guard_traceback(error)
        raise
    finally:
        gc.unfreeze()
        gc.enable()
