"""Bodies and their shapes."""

from __future__ import annotations

from framework.physics import FreezeMode
from framework.project.godot.properties import Properties

_MOTOR_STRENGTH = 16.0 * 60  # each of 16 passes in a tick of Godot's gives an impulse as large as the shortfall


def adapt_rigid_body(given: Properties) -> None:
    given.default("freeze_mode", FreezeMode.STATIC)


def adapt_pin(given: Properties) -> None:
    given.default("motor_strength", _MOTOR_STRENGTH)


def adapt_shape(given: Properties) -> None:
    given.drop("debug_color", "debug_fill")


def adapt_cast(given: Properties) -> None:
    given.drop("collision_result", "debug_shape_custom_color", "debug_shape_thickness")
