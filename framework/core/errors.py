"""Errors that teach: each names what was wrong and the nearest thing that is right."""

from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType

from framework.core.terminal import printable

_MAX_NOTES = 5


class UnknownNameError(KeyError, ValueError):
    """An action, key, node path or other name that does not exist."""

    def __str__(self) -> str:
        return printable(self.args[0])  # KeyError would put quotes round it


class AssetError(Exception):
    """An image, font, sound, map or scene that is missing, damaged or too large."""

    def __str__(self) -> str:
        return printable(super().__str__())


class FreedError(RuntimeError, ValueError):
    """A node was used after it was freed. `is_instance_valid` tells beforehand."""


class CancelledError(Exception):
    """Raised at an `await` whose tween has been killed. Unless it is caught, the coroutine just ends there."""


class MissingExtraError(ImportError):
    """A feature was used whose optional libraries are not installed."""


def first_failure(earlier: BaseException | None, later: BaseException) -> BaseException:
    """For work that goes on after an error: the one to raise when it is done, with a note of those that followed."""
    if earlier is None or earlier is later or isinstance(earlier, SystemExit):  # an exit must not hide an error
        return later
    from traceback import extract_tb

    notes = getattr(earlier, "__notes__", ())
    if len(notes) < _MAX_NOTES and not isinstance(later, SystemExit):
        frame = extract_tb(later.__traceback__)[-1]
        if (note := f'After that, in "{frame.filename}", line {frame.lineno}: {later!r}') not in notes:
            earlier.add_note(note)
    return earlier


def call_all(calls: Iterable[Callable[[], object]]) -> None:
    """Makes every call even if some raise, and then raises the first error."""
    failure = None
    for call in calls:
        try:
            call()
        except Exception as error:
            failure = first_failure(failure, error)
    if failure is not None:
        raise failure


def nearest(name: str, valid: Iterable[str]) -> str | None:
    """The valid name that most resembles `name`, whatever its letter case."""
    from difflib import get_close_matches

    by_folded = {each.casefold(): each for each in valid}
    matches = get_close_matches(name.casefold()[:100], by_folded, n=1, cutoff=0.5)
    return by_folded[matches[0]] if matches else None


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """A message such as `unknown key "spcae"; did you mean "space"?`."""
    names = sorted(valid)
    message = f'unknown {kind} "{name}"'
    if match := nearest(str(name), names):
        return f'{message}; did you mean "{match}"?'
    return f"{message}; expected one of: {', '.join(names)}" if 0 < len(names) <= 12 else message


def import_extra(module: str, extra: str) -> ModuleType:
    """Imports a library that comes with one of our extras, or says how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'This needs the "{extra}" extra: run pip install "framework[{extra}]", '
            f'or pip install -e ".[{extra}]" in a clone.'
        ) from error
