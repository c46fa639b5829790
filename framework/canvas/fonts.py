"""The fonts that this package offers. They are apart so that a game with no text does not load them."""

from framework.text.font import Font
from framework.text.font_variation import FontVariation, SystemFont

__all__ = ["Font", "FontVariation", "SystemFont"]
