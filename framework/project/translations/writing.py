"""Writes a template, and adds new messages to the end of translation files. What they hold is never rewritten."""

from __future__ import annotations

import csv
from collections.abc import Iterable
from io import StringIO
from pathlib import Path

from babel.messages.pofile import normalize

from framework.core.files import replacing
from framework.project.translations.files import fault_in
from framework.project.translations.gettext import GettextFile
from framework.project.translations.messages import Message, Messages
from framework.project.translations.table import CONTEXT, PLURAL, Table
from framework.scene.translation.plurals import parse_rule, usual_rule


def write_new(file: Path, game: str, messages: Messages, locale: str = "") -> None:
    """A .po file or, with no locale, a template. It has no date, so the same messages give the same file."""
    header, forms = f"Project-Id-Version: {game}\nContent-Type: text/plain; charset=UTF-8\n", 2
    if locale:
        header += f"Language: {locale}\nPlural-Forms: {usual_rule(locale)}\n"
        forms = parse_rule(usual_rule(locale)).forms
    entries = _entries(messages.values(), forms)
    with replacing(file) as draft:
        draft.write_bytes(f'msgid ""\nmsgstr {_quoted(header)}\n{entries}'.encode())


def add_to_gettext(file: Path, folder: Path, messages: Messages) -> tuple[int, str]:
    """Gives what `add_to_table` does."""
    opened = GettextFile(file, fault_in(file, folder))
    forms = parse_rule(opened.plural_rule or usual_rule(opened.locale)).forms
    _append(file, folder, _entries(messages.values(), forms), opened.encoding)
    return len(messages), ""


def add_to_table(file: Path, folder: Path, messages: Messages) -> tuple[int, str]:
    """Gives how many were added, and the headings that the others need."""
    table, added, lacking = Table(file, fault_in(file, folder)), 0, set[str]()
    writer = csv.writer(text := StringIO(), delimiter=table.delimiter, lineterminator="\n")
    for message in messages.values():
        cells = {CONTEXT: (table.context_column, message.context), PLURAL: (table.plural_column, message.plural)}
        if needed := {name for name, (column, cell) in cells.items() if cell and column is None}:
            lacking |= needed
        else:
            row = dict([*cells.values(), (table.key_column, message.text)])
            writer.writerow([row.get(column, "") for column in range(table.width)])
            added += 1
    _append(file, folder, text.getvalue(), table.encoding)
    return added, " and ".join(sorted(lacking))


def _append(file: Path, folder: Path, text: str, encoding: str) -> None:
    """In the file's own encoding and line endings."""
    if text:
        old = file.read_bytes().decode(encoding)
        text = text if old.endswith(("\n", "\r")) else f"\n{text}"
        try:
            data = (old + text.replace("\n", "\r\n" if "\r\n" in old else "\n")).encode(encoding)
        except UnicodeEncodeError:
            raise fault_in(file, folder)(
                None, f"{encoding} cannot hold a new message: save the file as UTF-8"
            ) from None
        with replacing(file) as draft:
            draft.write_bytes(data)


def _entries(messages: Iterable[Message], forms: int) -> str:
    lines = []
    for each in messages:
        lines += ["", *(f"#. {note}" for note in each.notes), *(f"#: {file}:{line}" for file, line in each.places)]
        lines += [f"msgctxt {_quoted(each.context)}"] if each.context else []
        lines.append(f"msgid {_quoted(each.text)}")
        plural = [f"msgid_plural {_quoted(each.plural)}", *(f'msgstr[{index}] ""' for index in range(forms))]
        lines += plural if each.plural else ['msgstr ""']
    return "".join(f"{line}\n" for line in lines)


def _quoted(text: str) -> str:
    return normalize(text, width=0)
