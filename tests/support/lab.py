"""The small game that the window tests play."""

import shutil
from pathlib import Path

LAB = Path(__file__).parents[1] / "platform" / "lab"


def lab_with(folder, window="{size: [400, 300]}"):
    """A copy of it that can be edited, with another `window` section."""
    copy = Path(shutil.copytree(LAB, folder / "lab", ignore=shutil.ignore_patterns("__pycache__")))
    project = copy / "project.yaml"
    project.write_text(project.read_text().replace("{size: [400, 300]}", window))
    return copy


def take_events(game):
    """The properties of each event since the last call."""
    return game.eval("scene.take('events')")


def take_pressed(game):
    """The actions pressed since the last call."""
    return game.eval("scene.take('pressed')")
