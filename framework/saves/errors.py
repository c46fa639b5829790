"""What can go wrong with a save."""

from framework.core.terminal import printable


class SaveError(Exception):
    """A save that cannot be written or loaded. Whatever was saved before is still there."""

    def __str__(self) -> str:
        return printable(super().__str__())


class DamagedSaveError(SaveError):
    """A save is damaged, and so is its last good copy."""


class NewerSaveError(SaveError):
    """A later version of the game made a save, so this one neither loads nor replaces it."""
