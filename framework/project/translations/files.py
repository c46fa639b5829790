"""Translations from files, whatever their format."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from framework.core import AssetError
from framework.core.assets import find_asset, root_folder_for
from framework.core.terminal import get_logger
from framework.project.errors import SceneError
from framework.project.translations.catalog import Catalog
from framework.scene.translation.translation import Translation

GETTEXT_SUFFIXES = (".po", ".mo")
SUFFIXES = (*GETTEXT_SUFFIXES, ".csv", ".tsv")


class Language(NamedTuple):
    """One of a file's."""

    locale: str
    read: Callable[[], Catalog]


class FileTranslation(Translation):
    """Reads its messages when they are first needed."""

    def __init__(self, language: Language) -> None:
        self._fw_language: Language | None = language
        self.locale = language.locale

    def __getattr__(self, name: str) -> Any:
        if name != "_fw_messages":
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        self._fw_load()
        return self._fw_messages

    def __getstate__(self) -> dict[str, Any]:
        self._fw_load()
        return super().__getstate__()

    def _fw_load(self) -> None:
        if (language := self._fw_language) is not None:
            self._fw_language, self._fw_messages = None, {}  # so that a broken file raises only once
            catalog = language.read()
            self._fw_messages = dict(catalog.messages)
            self._fw_plural_rules_override = self.plural_rules_override or catalog.plural_rule
            for mistake in catalog.mistakes:
                get_logger().warning("%s", mistake)


def load_translations(path: str | os.PathLike[str]) -> list[Translation]:
    """Reads a .po, .mo or .csv file that project.yaml does not name, such as a mod's: one for each language in it."""
    folder = root_folder_for(path)
    translations = translations_in(find_asset(path, "translation file", folder), folder)
    for each in translations:
        each._fw_load()
    return translations


def translations_in(file: Path, folder: Path) -> list[Translation]:
    return [FileTranslation(language) for language in languages_in(file, folder)]


def languages_in(file: Path, folder: Path) -> list[Language]:
    """An unchanged file is read once."""
    if file.suffix.lower() not in SUFFIXES:
        raise AssetError(f"{file.name} is not a translation file, which ends in {', '.join(SUFFIXES)}")
    status = file.stat()
    return _read(file, folder, status.st_mtime_ns, status.st_size)


def fault_in(file: Path, folder: Path) -> Callable[[int | None, str], Exception]:
    return partial(SceneError, (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix())


@lru_cache(maxsize=128)
def _read(file: Path, folder: Path, *stamp: int) -> list[Language]:
    if file.suffix.lower() in GETTEXT_SUFFIXES:
        from framework.project.translations.gettext import GettextFile

        opened = GettextFile(file, fault_in(file, folder))
        return [Language(opened.locale, cache(opened.read))]
    from framework.project.translations.table import Table

    catalogs = Table(file, fault_in(file, folder)).catalogs
    return [Language(each.locale, partial(catalogs.__getitem__, index)) for index, each in enumerate(catalogs)]
