"""Names and messages for a terminal or a log. They may come from a file or a peer, so they go out as plain text."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from logging import Logger, LogRecord

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_LINE_BREAKS = (0x2028, 0x2029)
_BIDI_CONTROLS = (0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in (*_CONTROLS, *_LINE_BREAKS, *_BIDI_CONTROLS)}


def printable(text: object) -> str:
    """One line, with whatever could steer a terminal spelled out as Python would. All scripts and emoji stay."""
    return _encodable(str(text).translate(_ESCAPES), "utf-8")


def say(*lines: object, file: TextIO | None = None) -> None:
    """Prints each as one line. A terminal that lacks a letter, or has been closed, stops nothing."""
    file = file or sys.stdout
    text = _encodable("\n".join(map(printable, lines)), getattr(file, "encoding", None) or "utf-8")
    with suppress(OSError):
        print(text, file=file, flush=True)


def get_logger(name: str = "framework") -> Logger:
    """A logger whose messages and tracebacks are `printable`, whichever handler takes them."""
    import logging

    logger = logging.getLogger(name)
    logger.addFilter(_make_printable)
    return logger


def traceback_lines(error: BaseException) -> list[str]:
    """Python's own report, with the later lines of each message indented so that none passes for our output."""
    from traceback import format_exception

    lines: list[str] = []
    for paragraph in format_exception(error):
        first, *rest = paragraph.removesuffix("\n").split("\n")
        indent = "    " if first[:1].strip() else ""
        lines += first, *(indent + line for line in rest)
    return list(map(printable, lines))


def guard_traceback(error: BaseException) -> None:
    """Prepares for an error that ends the program. Python's richer report is kept unless it would be unsafe."""
    from traceback import format_exception

    lines = traceback_lines(error)
    if sys.excepthook is sys.__excepthook__ and "\n".join([*lines, ""]) != "".join(format_exception(error)):
        sys.excepthook = lambda kind, raised, trace: say(*traceback_lines(raised), file=sys.stderr)


def _encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _make_printable(record: LogRecord) -> bool:
    record.msg, record.args = printable(record.getMessage()), ()
    if record.exc_info and (error := record.exc_info[1]) is not None:
        record.exc_text = "\n".join(traceback_lines(error))
    return True
