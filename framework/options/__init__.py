"""The player's choices of display, volumes and language, and the menu for them."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names

if TYPE_CHECKING:
    from framework.options.menu import OptionsMenu
    from framework.options.options import Options
else:
    __getattr__ = lazy_names(__name__, "options", "menu")

FILE = "user://options.save"

__all__ = ["Options", "OptionsMenu"]
