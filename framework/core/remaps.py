"""Which file stands in for another, as a recorded line does in each language. Images, sounds and fonts follow at once.

Trees share resources, so the choice is that of the tree whose language was last set.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from framework.core.errors import call_all
from framework.core.resource import Resource

chosen: dict[Path, Path] = {}
"""For each file that has other versions, by their real paths. It may stand for itself."""

_origins: WeakKeyDictionary[Resource, tuple[Path, Callable[..., None], tuple[Any, ...]]] = WeakKeyDictionary()


def file_for(resource: Resource, file: Path, read: Callable[..., None], *arguments: Any) -> Path:
    """The file that a resource should read now. When that changes, `read(resource, file, *arguments)` is called."""
    _origins[resource] = file, read, arguments
    return chosen.get(file.resolve(), file) if chosen else file


def choose(choices: dict[Path, Path]) -> bool:
    """Returns whether any is new."""
    changed = {file for file, choice in choices.items() if chosen.get(file) != choice}
    chosen.update(choices)
    if changed:
        call_all([partial(_read_again, each) for each, (file, _, _) in _origins.items() if file.resolve() in changed])
    return bool(changed)


def _read_again(resource: Resource) -> None:
    file, read, arguments = _origins[resource]
    read(resource, file, *arguments)
    resource._fw_changed()
