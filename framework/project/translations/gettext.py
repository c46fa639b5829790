"""gettext's .po files, and the .mo files that are compiled from them."""

from __future__ import annotations

import re
import struct
from codecs import lookup
from io import BytesIO
from pathlib import Path
from typing import Any

from framework.project.translations.catalog import Catalog, decoded, encoding_of, read_bytes
from framework.scene.source import Fault
from framework.scene.translation.locales import is_language, standardized
from framework.scene.translation.plurals import parse_rule
from framework.scene.translation.translation import key_of

_MOST_FORMS = 16
_STATEMENT = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d{1,2}\])?)?\s*("(?:[^"\\]|\\.)*+")')
_FIRST_ENTRY = re.compile(rb'^\s*msgid\s*""\s*msgstr((?:\s*"(?:[^"\\]|\\.)*+")*)', re.MULTILINE)


class GettextFile:
    """Only its header is read at first, since a player needs one language of many."""

    def __init__(self, file: Path, fault: Fault) -> None:
        self._fault, self._data = fault, read_bytes(file, fault)
        self._is_compiled = file.suffix.lower() == ".mo"
        self.encoding = "utf-8" if self._is_compiled else encoding_of(self._data)
        self._header = self._read_header()
        if self.encoding == "utf-8":
            self.encoding = self._declared_encoding()
        self.locale = self._find_locale(file)
        self.plural_rule = "" if "INTEGER" in (rule := self._field("Plural-Forms")) else rule  # a template's blank

    def read(self) -> Catalog:
        catalog = Catalog(self.locale, self._fault)
        try:
            catalog.plural_rule = self.plural_rule
            count = parse_rule(self.plural_rule).forms if self.plural_rule else _MOST_FORMS
        except ValueError as error:
            raise self._fault(None, str(error)) from None
        for message in self._compiled_messages() if self._is_compiled else self._messages():
            source, plural = message.id[:2] if message.pluralizable else (message.id, "")
            forms = message.string if message.pluralizable else [message.string]
            if source:
                if any(forms[count:]):
                    catalog.mistakes.append(self._fault(message.lineno, f"Plural-Forms gives only {count} forms"))
                forms = () if message.fuzzy else forms[:count]
                while forms and not forms[-1] and not self.plural_rule:
                    forms = forms[:-1]
                catalog.add(key_of(source, message.context or ""), tuple(forms), message.lineno, plural)
        return catalog

    def _read_header(self) -> str:
        if self._is_compiled:
            return self._compiled_header()
        data = self._data if self.encoding == "utf-8" else decoded(self._data, self.encoding, self._fault).encode()
        entry = _FIRST_ENTRY.search(data.replace(b"\r", b"\n"))
        pieces = re.findall(r'"((?:[^"\\]|\\.)*)"', entry[1].decode("latin-1")) if entry else ()
        return "".join(pieces).replace("\\n", "\n")

    def _compiled_header(self) -> str:
        """It is the translation of the empty message, which sorts first."""
        try:
            order = "<" if self._data.startswith(b"\xde\x12") else ">"
            length, start = struct.unpack_from(
                f"{order}2I", self._data, *struct.unpack_from(f"{order}I", self._data, 16)
            )
        except struct.error:
            raise self._fault(None, "this is not a .mo file, or it is damaged") from None
        return self._data[start : start + length].decode("latin-1")

    def _field(self, name: str) -> str:
        found = re.search(rf"^ *{name} *:(.*)", self._header, re.IGNORECASE | re.MULTILINE)
        return found[1].strip() if found else ""

    def _declared_encoding(self) -> str:
        name = self._field("Content-Type").lower().partition("charset=")[2].strip(" ;")
        try:
            return "utf-8" if name in ("", "charset") else lookup(name).name
        except LookupError:
            raise self._fault(None, f'unknown charset "{name}": save the file as UTF-8') from None

    def _find_locale(self, file: Path) -> str:
        """From its header, or else from a path such as `fr.po`, `menus.fr.po` or `fr/LC_MESSAGES/game.po`."""
        if named := self._field("Language"):
            try:
                return standardized(named)
            except ValueError as error:
                raise self._fault(None, f'its "Language" is wrong: {error}') from None
        in_path = file.parent.parent.name if file.parent.name == "LC_MESSAGES" else file.stem.rpartition(".")[2]
        if not is_language(in_path):
            raise self._fault(None, 'its language is unknown: give its header a "Language: fr", or name it as in fr.po')
        return standardized(in_path)

    def _messages(self) -> list[Any]:
        from babel.messages.pofile import PoFileError, PoFileParser

        lines = decoded(self._data, self.encoding, self._fault).split("\n")
        parser = PoFileParser(found := _Found(), ignore_obsolete=True, abort_invalid=True)  # type: ignore[arg-type]
        try:
            parser.parse([self._checked(line.strip(), number) for number, line in enumerate(lines, 1)])
        except PoFileError as error:
            raise self._fault(error.lineno + 1, str(error).rpartition(" on ")[0]) from None
        return found.messages

    def _checked(self, line: str, number: int) -> str:
        """Babel takes a line's first and last characters for quotes without looking."""
        if not line or line.startswith("#"):
            return line if line.startswith("#,") else line[:1]
        if (statement := _STATEMENT.fullmatch(line)) is None:
            raise self._fault(number, 'expected a line such as msgid "text", with any quote inside it written as \\"')
        return " ".join(statement.groups("")).lstrip()

    def _compiled_messages(self) -> list[Any]:
        from babel.messages.mofile import read_mo

        try:
            return list(read_mo(BytesIO(self._data)))
        except (LookupError, OSError, ValueError, struct.error):
            raise self._fault(None, "this is not a .mo file, or it is damaged") from None


class _Found:
    """Stands in for Babel's catalog, which drops a repeated message in silence and refuses a header's odd date."""

    num_plurals = _MOST_FORMS

    def __init__(self) -> None:
        self.messages: list[Any] = []

    def __setitem__(self, _: object, message: Any) -> None:
        self.messages.append(message)
