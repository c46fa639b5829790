"""Mistakes in a project's files."""

import re

from framework.core import AssetError
from framework.core.terminal import printable
from framework.scene.source import SourceError

_LONGEST_CAUSE = 400


class ProjectError(SourceError):
    """A mistake in project.yaml or a scene file, which prints as `file:line: cause`."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = file
        self.line = line
        """Counted from 1. None where the whole file is at fault."""
        half = _LONGEST_CAUSE // 2
        self.cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:half]}...{cause[-half:]}"

    def __str__(self) -> str:
        cause = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in self.cause)
        return printable(f"{self.file}: {cause}" if self.line is None else f"{self.file}:{self.line}: {cause}")


class SceneError(ProjectError, AssetError):
    """A mistake in a scene file."""


class StillImportingError(Exception):
    """A scene needs a class of the very module that is loading it, as a `preload` at the top of a script does."""


def quoted_names(cause: str) -> list[str]:
    """The names that a message quotes, but for those that it suggests."""
    return re.findall('"([^"]+)"', cause.partition("did you mean")[0])
