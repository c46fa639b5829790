"""CSV files: a column of messages, and one for each language, as in Godot."""

from __future__ import annotations

import csv
import re
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from framework.project.translations.catalog import Catalog, decoded, encoding_of, read_bytes
from framework.scene.source import Fault, Source
from framework.scene.translation.locales import is_language, standardized
from framework.scene.translation.plurals import parse_rule
from framework.scene.translation.translation import key_of

CONTEXT, PLURAL, PLURAL_RULE = "?context", "?plural", "?pluralrule"
_EXPECTED = 'expected a row of headings such as "keys,en,fr"'
_NOTES = re.compile(r"_.*|(comment|description|note|remark)s?", re.IGNORECASE | re.DOTALL)
_ESCAPE = re.compile(r"""\\([nt"'\\])""")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        """Nothing, for a cell that holds only space."""
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return cell if cell.strip(" \t") else ""


class Table:
    def __init__(self, file: Path, fault: Fault) -> None:
        self._fault, data = fault, read_bytes(file, fault)
        self.encoding = encoding_of(data)
        text = re.sub(r'\A"?sep=."?\n', "\n", decoded(data, self.encoding, fault))  # Excel's hint
        self.delimiter = max(",;\t", key=lambda each: _rows_split_by(each, text))
        header, *rows = self._find_header(text)
        self.width = len(header.cells)
        names = [cell.strip().lower() for cell in header.cells]
        self.key_column: int = next(
            (at for at, name in enumerate(names) if name in ("key", "keys")), self._first_column
        )
        self.context_column, self.plural_column = (
            names.index(each) if each in names else None for each in (CONTEXT, PLURAL)
        )
        self._mistakes: list[Exception] = []
        self._languages = self._find_languages(header, rows)
        self._read_rows([row for row in rows if self._fits(row)])
        self.catalogs = list(self._languages.values())
        self.catalogs[0].mistakes[:0] = self._mistakes

    def _find_header(self, text: str) -> list[Row]:
        """The rows from it on. Any above it are titles, which fill one column."""
        rows = self._parse(text, is_spaced=False)
        self._first_column = min((at for row in rows for at in range(len(row.cells)) if row.at(at)), default=0)
        for index, row in enumerate(rows):
            if headings := [cell for cell in row.cells[self._first_column + 1 :] if cell.strip()]:
                if all(each.startswith(" ") for each in headings):  # typed by hand, with a space after each comma
                    rows = self._parse(text, is_spaced=True)
                return [each for each in rows if each.line >= rows[index].line]
        raise self._fault(None, _EXPECTED)

    def _parse(self, text: str, is_spaced: bool) -> list[Row]:
        reader = csv.reader(StringIO(text), delimiter=self.delimiter, skipinitialspace=is_spaced, strict=True)
        rows, line = [], 1
        try:
            for cells in reader:
                rows.append(Row(line, cells))
                line = reader.line_num + 1
        except csv.Error as error:
            raise self._fault(line, f'a quote is out of place ({error}): within quotes, write one as ""') from None
        return [row for row in rows if "".join(row.cells).strip()]

    def _find_languages(self, header: Row, rows: list[Row]) -> dict[int, Catalog]:
        languages: dict[int, Catalog] = {}
        for column, name in enumerate(cell.strip() for cell in header.cells):
            if column in (self.key_column, self.context_column, self.plural_column) or _NOTES.fullmatch(name):
                continue
            if is_language(name) and all(each.locale != standardized(name) for each in languages.values()):
                languages[column] = Catalog(standardized(name), self._fault)
            elif name or any(row.at(column) for row in rows):
                fault = "is there twice" if is_language(name) else "is no language's code, such as fr or pt_BR"
                cause = f'the heading "{name}" of column {column + 1} {fault}; start it with _ if it is for notes'
                self._mistakes.append(self._fault(header.line, cause))
        if not languages:
            raise self._mistakes[0] if self._mistakes else self._fault(header.line, _EXPECTED)
        return languages

    def _fits(self, row: Row) -> bool:
        if is_too_long := "".join(row.cells[self.width :]).strip():
            cause = f"this row has more cells than headings: put text that holds {self.delimiter!r} in quotes"
            self._mistakes.append(self._fault(row.line, cause))
        return not is_too_long

    def _read_rows(self, rows: list[Row]) -> None:
        entries: list[list[Row]] = []  # a message's row, and those of its other plural forms
        for row in rows:
            if (key := row.at(self.key_column)).strip().lower() == PLURAL_RULE:
                self._read_rules(row)
            elif key:
                entries.append([row])
            elif entries and entries[-1][0].at(self.plural_column):
                entries[-1].append(row)
            elif any(map(row.at, self._languages)):
                self._mistakes.append(self._fault(row.line, "this row has translations, but no message"))
        for entry in entries:
            first = entry[0]
            message = key_of(first.at(self.key_column), first.at(self.context_column))
            for column, catalog in self._languages.items():
                forms = [_unescaped(cell) for row in entry if (cell := row.at(column))]
                catalog.add(message, tuple(forms), first.line, first.at(self.plural_column))

    def _read_rules(self, row: Row) -> None:
        for column, catalog in self._languages.items():
            if rule := row.at(column):
                with Source(self._fault, row.line).blamed():
                    parse_rule(rule)
                catalog.plural_rule = rule


def _rows_split_by(delimiter: str, text: str) -> tuple[int, int]:
    """How many of the first rows have several cells, and how many cells the first of those has."""
    widths = [len(row) for row in csv.reader(StringIO(text[:50_000]), delimiter=delimiter) if len(row) > 1]
    return len(widths), widths[0] if widths else 0


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), text) if "\\" in text else text
