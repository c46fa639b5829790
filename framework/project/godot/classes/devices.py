"""Touch buttons and sounds."""

from __future__ import annotations

from framework.project.godot.properties import Properties


def adapt_touch_button(given: Properties) -> None:
    given.drop("shape_visible")  # only Godot's editor and its debugging draw the shape
