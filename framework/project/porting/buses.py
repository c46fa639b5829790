"""Turns Godot's audio bus layout into the buses of a project.yaml."""

from __future__ import annotations

import re
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from framework.core import clamp
from framework.project.errors import ProjectError
from framework.project.godot.syntax import Reference, Section, read_sections
from framework.project.porting.source import GodotProject, find_file
from framework.project.yaml.buses import EFFECTS, MAX_DECIBELS, MIN_DECIBELS, new_effect


def take_buses(project: GodotProject) -> dict[str, dict[str, Any]]:
    file = project.take_file("audio/buses/default_bus_layout", (".tres",), "res://default_bus_layout.tres")
    if file is None:
        return {}
    fault = partial(ProjectError, file)
    *resources, layout = read_sections(project.folder / file, fault)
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
        if layout.get(solo := f"bus/{index}/solo"):
            project.warnings.append(fault(layout.entries[solo][1], f"{name}: solo is not supported, and is left out"))
        for entry, (reference, line) in layout.entries.items():
            if re.fullmatch(rf"bus/{index}/effect/\d+/effect", entry):
                try:
                    effect = _effect(reference, resources, project.folder)
                except (TypeError, ValueError) as error:
                    project.warnings.append(fault(line, f"{name}: an effect is left out: {error}"))
                else:
                    is_on = layout.get(entry.removesuffix("effect") + "enabled", True)
                    bus.setdefault("effects", []).append(effect if is_on else effect | {"enabled": False})
        if layout.get(f"bus/{index}/bypass_fx"):
            bus["bypass_effects"] = True
        buses[name] = bus
    return {name: bus for name, bus in buses.items() if bus or name != "Master"}


def _effect(reference: Any, resources: list[Section], folder: Path) -> dict[str, Any]:
    for section in resources:
        tag = "ExtResource" if section.tag == "ext_resource" else "SubResource"
        if Reference(tag, str(section.attributes.get("id"))) == reference:
            kind = section.attributes.get("type")
            if file := find_file(str(section.attributes.get("path", "")), folder):
                sections = read_sections(file, partial(ProjectError, file.name))
                section, kind = sections[-1], sections[len(sections) > 1].attributes.get("type")
            if kind not in EFFECTS:
                raise ValueError(f"{kind} is not supported")
            effect, names = new_effect(kind)
            given = [name for name in names if name in section.entries]
            for name in given:
                setattr(effect, name, section.get(name))
            return {"type": kind} | {name: float(getattr(effect, name)) for name in given}
    raise ValueError("the file does not have it")
