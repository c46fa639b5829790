"""The `translations` section of project.yaml."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from framework.core import remaps
from framework.core.assets import find_asset
from framework.project.scenes import library_of
from framework.project.translations.files import SUFFIXES, translations_in
from framework.project.yaml.value import Value
from framework.scene import Pseudolocalization, SceneTree, TranslationServer
from framework.scene.translation.locales import ENGLISH, nearest, standardized

KEYS = ("files", "fallback", "locale", "remaps", "pseudolocalization")
_MOST_EXPANSION = 10


class TranslationSettings:
    """A file, a folder or a list of them stands for `files` alone."""

    def __init__(self, section: Value, folder: Path) -> None:
        self._folder = folder
        given = section.fields(*KEYS) if section.is_mapping else {"files": section}
        self._named = given["files"].items() if "files" in given else []
        self.fallback = _locale(given["fallback"]) if "fallback" in given else ENGLISH
        self.locale = _locale(given["locale"]) if "locale" in given else None
        """The one to start in, whatever the system's is."""
        self.remaps = self._read_remaps(given["remaps"]) if "remaps" in given else {}
        self._disguise = _read_disguise(given["pseudolocalization"]) if "pseudolocalization" in given else {}
        self._is_disguised = self._disguise.pop("enabled", False)
        self.files()  # which raises if one is missing

    def folders(self) -> list[Path]:
        """Those that it names, whose translation files all count."""
        paths = (self._folder / each.name("a file or a folder").removeprefix("res://") for each in self._named)
        return [path for path in paths if path.is_dir()]

    def files(self) -> list[Path]:
        files = []
        for value in self._named:
            if (path := self._folder / value.name("a file or a folder").removeprefix("res://")).is_dir():
                inside = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in SUFFIXES)
                files += [each for each in inside if not _is_hidden_or_compiled(each)]
            elif (file := self._file(value, "translation file")).suffix.lower() in SUFFIXES:
                files.append(file)
            else:
                value.expected("a .po, .mo or .csv file, or a folder of them")
        return list(dict.fromkeys(files))

    def apply(self, tree: SceneTree) -> None:
        server = tree.service(TranslationServer)
        server.fallback_locale, server.locale = self.fallback, self.locale or self.fallback
        server._fw_replace_translations([each for file in self.files() for each in translations_in(file, self._folder)])
        server.pseudolocalization_enabled = self._is_disguised
        for name, value in self._disguise.items():
            setattr(server.pseudolocalization, name, value)
        if self.remaps:
            server._fw_remap = self._remap
            self._remap(server.locale)

    def _remap(self, locale: str) -> None:
        choices = {file: others.get(nearest(locale, others) or "", file) for file, others in self.remaps.items()}
        if remaps.choose(choices):
            library_of(self._folder).scenes.clear()  # one may have an instance of another that is remapped

    def _file(self, value: Value, kind: str) -> Path:
        with value.blamed():
            return find_asset(value.name("a file"), kind, self._folder).resolve()

    def _read_remaps(self, section: Value) -> dict[Path, dict[str, Path]]:
        return {
            self._file(original, "file"): {
                _locale(locale): self._file(file, "file") for locale, file in others.entries()
            }
            for original, others in section.entries()
        }


def _is_hidden_or_compiled(file: Path) -> bool:
    """Poedit leaves a .mo beside each .po, which may be older."""
    return file.name.startswith((".", "~$")) or (file.suffix.lower() == ".mo" and file.with_suffix(".po").exists())


def _locale(value: Value) -> str:
    with value.blamed():
        return standardized(value.name("a locale such as fr or pt_BR"))


def _read_disguise(section: Value) -> dict[str, Any]:
    if not section.is_mapping:
        return {"enabled": section.flag()}
    names = [each.name for each in Pseudolocalization.get_property_list() if not each.name.startswith("resource_")]
    settings: dict[str, Any] = {"enabled": True}
    for name, value in section.fields("enabled", *names).items():
        if name == "expansion_ratio":
            settings[name] = value.number(0, _MOST_EXPANSION)
        else:
            settings[name] = value.text() if name in ("prefix", "suffix") else value.flag()
    return settings
