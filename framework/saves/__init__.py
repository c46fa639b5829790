"""Saved games."""

from framework.saves.errors import DamagedSaveError, NewerSaveError, SaveError
from framework.saves.saves import Saves, SaveSlot

__all__ = ["DamagedSaveError", "NewerSaveError", "SaveError", "SaveSlot", "Saves"]
