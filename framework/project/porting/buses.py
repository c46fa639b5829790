"""Turns Godot's audio bus layout into the buses of a project.yaml."""

from __future__ import annotations

from functools import partial
from itertools import count
from typing import Any

from framework.core import clamp
from framework.project.errors import ProjectError
from framework.project.godot.syntax import read_sections
from framework.project.porting.source import GodotProject
from framework.project.yaml.settings import MAX_DECIBELS, MIN_DECIBELS


def take_buses(project: GodotProject) -> dict[str, dict[str, Any]]:
    file = project.take_file("audio/buses/default_bus_layout", (".tres",), "res://default_bus_layout.tres")
    if file is None:
        return {}
    fault = partial(ProjectError, file)
    layout = read_sections(project.folder / file, fault)[-1]
    buses: dict[str, dict[str, Any]] = {}
    for index in count():
        if index and f"bus/{index}/name" not in layout.entries:
            break
        name = str(layout.get(f"bus/{index}/name")) if index else "Master"
        bus: dict[str, Any] = {}
        if type(volume := layout.get(f"bus/{index}/volume_db")) in (int, float) and abs(volume) >= 0.01:
            bus["volume_db"] = round(clamp(volume, MIN_DECIBELS, MAX_DECIBELS), 2)
        if layout.get(f"bus/{index}/mute"):
            bus["mute"] = True
        if (send := str(layout.get(f"bus/{index}/send"))) in buses and send != "Master":
            bus["send"] = send
        for entry, (value, line) in layout.entries.items():
            if entry == f"bus/{index}/solo" and value:
                project.warnings.append(fault(line, f"{name}: solo is not supported, and is left out"))
            elif entry.startswith(f"bus/{index}/effect/") and entry.endswith("/enabled") and value:
                project.warnings.append(fault(line, f"{name}: effects are not supported, and this one is left out"))
        buses[name] = bus
    return {name: bus for name, bus in buses.items() if bus or name != "Master"}
