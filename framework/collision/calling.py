"""Calls a game's code so that one failure does not lose what the others were to hear."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from framework.core.errors import first_failure


def call_all(calls: Iterable[Callable[[], object]]) -> None:
    """Makes every call, and then raises the first error."""
    failure: BaseException | None = None
    for call in calls:
        try:
            call()
        except BaseException as error:
            failure = first_failure(failure, error)
    if failure is not None:
        try:
            raise failure
        finally:
            failure = None  # or its traceback would be a cycle
