"""Seeded random scenarios, one generator for each suite. ../README.md describes their format."""

from tests.godot.scenarios.input_map import actions
from tests.godot.scenarios.parts import MOUNT, xy
from tests.godot.scenarios.physics import areas, movement
from tests.godot.scenarios.tree import dispatch, lifecycle, timers
from tests.godot.scenarios.ui import gui, layout, widgets

__all__ = ["MOUNT", "SUITES", "xy"]

SUITES = {each.__name__: each for each in [dispatch, lifecycle, timers, actions, gui, widgets, layout, movement, areas]}
