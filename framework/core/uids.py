"""Godot's `uid://` names, which stay with a file when it is moved."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

UID_PREFIX = "uid://"
_UID = re.compile(rb'(?:\A|\buid=")(uid://\w+)')
_HAS_IT_INSIDE = (".tscn", ".tres")
_SIDECARS = (".import", ".uid")


def uid_of(file: Path) -> str | None:
    """Godot keeps it on the first line of a scene or a resource, and beside any other file."""
    is_inside = file.suffix in _HAS_IT_INSIDE
    for holder in [file] if is_inside else [file.with_name(file.name + each) for each in _SIDECARS]:
        with suppress(OSError), holder.open("rb") as stream:
            start = stream.readline(1000) if is_inside else stream.read(1000)
            if match := _UID.search(start.removeprefix(b"\xef\xbb\xbf")):
                return match[1].decode()
    return None


def find_uid(uid: str, folder: Path) -> Path | None:
    """The file in a project that has this name."""
    known = _files_by_uid(folder)
    if uid not in known or uid_of(known[uid]) != uid:
        known.clear()
        for parent, folders, names in os.walk(folder):
            folders[:] = [each for each in folders if each[0] != "." and not Path(parent, each, "pyvenv.cfg").exists()]
            for file in (Path(parent, name) for name in names if name.endswith(_HAS_IT_INSIDE + _SIDECARS)):
                file = file.with_suffix("") if file.suffix in _SIDECARS else file
                known.setdefault(uid_of(file) or "", file)
    return known.get(uid)


@lru_cache(maxsize=8)
def _files_by_uid(folder: Path) -> dict[str, Path]:
    return {}
