"""What a translation file holds, in any format."""

from __future__ import annotations

import json
from pathlib import Path

from framework.scene.source import Fault
from framework.scene.translation.translation import Key, Messages

MAX_BYTES = 50_000_000


class Catalog:
    """One language's part of a file."""

    def __init__(self, locale: str, fault: Fault) -> None:
        self.locale, self.fault = locale, fault
        self.plural_rule = ""
        self.messages: Messages = {}
        """Those that are translated."""
        self.plurals: dict[Key, str] = {}
        self.lines: dict[Key, int | None] = {}
        """Of each message that it lists, translated or not."""
        self.mistakes: list[Exception] = []
        """Those that the game can go on after."""

    def add(self, key: Key, forms: tuple[str, ...], line: int | None, plural: str) -> None:
        if plural:
            self.plurals[key] = plural
        if any(forms):
            if self.messages.get(key, forms) != forms:
                cause = f'"{message_of(key)}" has another translation into {self.locale} on line {self.lines[key]}'
                self.mistakes.append(self.fault(line, cause))
            self.messages[key], self.lines[key] = forms, line
        else:
            self.lines.setdefault(key, line)


def message_of(key: Key) -> str:
    return key if isinstance(key, str) else key[1]


def read_bytes(file: Path, fault: Fault) -> bytes:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise fault(None, f"the file is too large: the limit is {MAX_BYTES // 1_000_000} MB")
        return file.read_bytes()
    except OSError as error:
        raise fault(None, f"cannot be read: {error.strerror}") from None


def encoding_of(data: bytes) -> str:
    """UTF-8, 16 or 32, with a byte order mark or without."""
    return json.detect_encoding(data)


def decoded(data: bytes, encoding: str, fault: Fault) -> str:
    """With every line ending as `\\n`."""
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        cause = f"this is not {encoding.removesuffix('-sig').upper()} text: save the file as UTF-8"
        raise fault(data.count(b"\n", 0, error.start) + 1, cause) from None
