"""A game's listener may raise at any point, and what the UI had begun must still be finished."""

from collections.abc import Callable

from framework.core.errors import first_failure


def run_all(*steps: Callable[[], object]) -> None:
    """Takes every step, and then raises the first error, if there was one."""
    failure = None
    for step in steps:
        try:
            step()
        except Exception as error:
            failure = first_failure(failure, error)
    if failure is not None:
        raise failure
