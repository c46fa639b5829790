"""Saved games."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names

if TYPE_CHECKING:
    from framework.saves.errors import DamagedSaveError, NewerSaveError, SaveError
    from framework.saves.saves import Saves, SaveSlot
else:
    __getattr__ = lazy_names(__name__, "saves", "errors")

__all__ = ["DamagedSaveError", "NewerSaveError", "SaveError", "SaveSlot", "Saves"]
