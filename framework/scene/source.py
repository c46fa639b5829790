"""`Source`: a place in a file of any format, which a mistake can be blamed on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn, Self

from framework.core.errors import AssetError, unknown

Fault = Callable[[int | None, str], Exception]
"""Makes the error for a line of one file, given the cause."""


class SourceError(Exception):
    """An error that says where its mistake is, and so is not blamed on another place."""

    others: Sequence[Self] = ()
    """More mistakes that were found with it. They are among its notes too."""


def raise_together(mistakes: Iterable[SourceError]) -> None:
    """Raises the first, if there are any, with the rest as its `others`."""
    distinct = {str(each): each for mistake in mistakes for each in (mistake, *mistake.others)}
    if distinct:
        first, *others = distinct.values()
        together = type(first)(*first.args)
        together.others = others
        for note in (*(note for note in getattr(first, "__notes__", ()) if note not in distinct), *map(str, others)):
            together.add_note(note)
        raise together from None


class Source:
    __slots__ = ("fault", "line")

    def __init__(self, fault: Fault, line: int | None = None) -> None:
        self.fault, self.line = fault, line

    def fail(self, cause: str) -> NoReturn:
        raise self.fault(self.line, cause) from None

    @contextmanager
    def blamed(self, *others: type[Exception]) -> Iterator[None]:
        """Reports a refusal by the code inside as a mistake here."""
        refusals: tuple[type[Exception], ...] = (ValueError, OSError, AssetError, *others)
        try:
            yield
        except SourceError:
            raise
        except Exception as error:
            if not isinstance(error, refusals) and not is_the_engines(error):
                raise
            self.fail(str(error))

    def choose(self, kind: str, name: str, options: Iterable[str]) -> str:
        """The option that a name stands for, in any letter case."""
        options = list(options)
        if name in options:
            return name
        return next((each for each in options if fold(each) == fold(name)), "") or self.fail(
            unknown(kind, name, options)
        )


def is_the_engines(error: Exception) -> bool:
    """Whether no code of the game's was running, whose own faults are best shown by their traceback."""
    from traceback import walk_tb

    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    return all(module.partition(".")[0] in ("framework", "contextlib") for module in modules)


def fold(text: str) -> str:
    return text.strip().lower().replace(" ", "_").replace("-", "_")
