"""What `framework check` finds in translation files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from framework.project.errors import ProjectError
from framework.project.translations.catalog import Catalog, message_of
from framework.project.translations.files import languages_in
from framework.project.translations.settings import TranslationSettings
from framework.scene.source import raise_together
from framework.scene.translation.translation import Messages

_NAMED = re.compile(r"(?<!\{)\{(\w*)(?:[.!:[][^{}]*)?\}|%\((\w+)\)")
_IN_ORDER = re.compile(r"%%|(%)[-+0#]*\d*(?:\.\d+)?[sdifx]")


def read_all(settings: TranslationSettings, folder: Path) -> list[Catalog]:
    """Raises `ProjectError` for every mistake in them."""
    catalogs, mistakes = [], []
    for file in settings.files():
        try:
            catalogs += [language.read() for language in languages_in(file, folder)]
        except ProjectError as error:
            mistakes.append(error)
    originals = {
        key: forms for each in catalogs if each.locale == settings.fallback for key, forms in each.messages.items()
    }
    for catalog in catalogs:
        found = (*catalog.mistakes, *_wrong_placeholders(catalog, originals))
        mistakes += [each for each in found if isinstance(each, ProjectError)]
    raise_together(mistakes)
    return catalogs


def _wrong_placeholders(catalog: Catalog, originals: Messages) -> Iterator[Exception]:
    """Those that would make `format` or `%` raise, in this language alone."""
    for key, forms in catalog.messages.items():
        sources = [*originals.get(key, ()), message_of(key), catalog.plurals.get(key, "")]
        names, counts = set().union(*map(_names_in, sources)), set(map(_count_in, sources)) - {0}
        for form in filter(None, forms):
            if names and (unknown := _names_in(form) - names):
                yield catalog.fault(catalog.lines[key], f'"{form}" has {{{min(unknown)}}}, which its message lacks')
            elif counts and len(forms) == 1 and _count_in(form) not in counts:
                cause = f'"{form}" needs {max(counts)} of %s, %d and the like, as its message has'
                yield catalog.fault(catalog.lines[key], cause)


def _names_in(text: str) -> set[str]:
    return {"0" if name.isdecimal() or not name else name for name in map("".join, _NAMED.findall(text))}


def _count_in(text: str) -> int:
    return _IN_ORDER.findall(text).count("%")
