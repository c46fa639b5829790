"""Turns the translation settings of a project.godot into those of a project.yaml."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from framework.project.porting.source import GodotProject, find_file
from framework.project.translations.files import SUFFIXES
from framework.scene import Pseudolocalization
from framework.scene.translation.locales import ENGLISH, is_language

_LOCALE = "internationalization/locale/"
_DISGUISE = "internationalization/pseudolocalization/"


def take_translations(project: GodotProject) -> dict[str, Any]:
    settings = {
        "files": _files(project),
        "fallback": _locale(project, "fallback", ENGLISH),
        "locale": _locale(project, "test", ""),
        "remaps": _remaps(project),
        "pseudolocalization": _disguise(project),
    }
    return {name: value for name, value in settings.items() if value}


def _files(project: GodotProject) -> list[str]:
    name, files = f"{_LOCALE}translations", []
    for path in map(str, project.take(name, None) or ()):
        file = _table_of(path, project.folder) if path.endswith(".translation") else find_file(path, project.folder)
        if file is not None and file.suffix.lower() in SUFFIXES:
            files.append(file.relative_to(project.folder).as_posix())
        else:
            project.warn(name, f"the translation {path} is left out: the project has no .po, .mo or .csv file for it")
    return list(dict.fromkeys(files))


def _table_of(path: str, folder: Path) -> Path | None:
    """Godot makes a binary `text.fr.translation` from each column of `text.csv`."""
    return find_file(f"{path.rsplit('.', 2)[0]}.csv", folder)


def _locale(project: GodotProject, name: str, default: str) -> str | None:
    if (locale := project.take(_LOCALE + name, default).strip()) and not is_language(locale):
        project.warn(_LOCALE + name, f'{_LOCALE}{name} is left out: "{locale}" is no locale')
        return None
    return None if locale == default else locale


def _remaps(project: GodotProject) -> dict[str, dict[str, str]]:
    name, folder = f"{_LOCALE}translation_remaps", project.folder
    remaps: dict[str, dict[str, str]] = {}
    for original, others in project.take(name, {}).items():
        for path, _, locale in (str(each).rpartition(":") for each in others):
            source, target = find_file(str(original), folder), find_file(path, folder)
            if source is None or target is None or not is_language(locale):
                project.warn(name, f"the remap of {original} to {path} is left out: a file or the locale is unknown")
            else:
                source_name, target_name = (each.relative_to(folder).as_posix() for each in (source, target))
                remaps.setdefault(source_name, {})[locale] = target_name
    return remaps


def _disguise(project: GodotProject) -> dict[str, Any] | bool:
    is_enabled = project.take(f"{_DISGUISE}use_pseudolocalization", False)
    own = (each for each in Pseudolocalization.get_property_list() if not each.name.startswith("resource_"))
    changed = {
        each.name: value for each in own if (value := project.take(_DISGUISE + each.name, each.default)) != each.default
    }
    return {"enabled": is_enabled, **changed} if changed else bool(is_enabled)
