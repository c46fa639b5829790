"""The `audio` section of project.yaml."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.project.yaml.value import Value

if TYPE_CHECKING:
    from framework.audio import AudioEffect

MIN_DECIBELS, MAX_DECIBELS = -200, 24
EFFECTS = ("AudioEffectLowPassFilter", "AudioEffectHighPassFilter", "AudioEffectFilter", "AudioEffectReverb")


class BusSettings(NamedTuple):
    """One of the `buses` in project.yaml."""

    name: str
    volume_db: float = 0.0
    mute: bool = False
    send: str = "Master"


class BusEffects(NamedTuple):
    are_bypassed: bool
    effects: list[tuple[AudioEffect, bool]]
    """Each with whether it is on."""


def read_buses(section: Value) -> dict[BusSettings, BusEffects]:
    buses: dict[BusSettings, BusEffects] = {}
    listed = section.fields("buses").get("buses")
    for key, value in listed.entries() if listed else ():
        name, earlier = "Master" if key.word == "master" else key.name(), [each.name for each in buses]
        if name in earlier:
            key.fail(f'duplicate key "{name}"')
        given = value.fields("volume_db", "mute", "send", "effects", "bypass_effects")
        bus = BusSettings(name, mute="mute" in given and given["mute"].flag())
        if "volume_db" in given:
            bus = bus._replace(volume_db=given["volume_db"].number(MIN_DECIBELS, MAX_DECIBELS, "a number of decibels"))
        if "send" in given:
            bus = bus._replace(send=given["send"].choice("earlier bus", {"Master", *earlier}))
        if name == "Master" != bus.send:
            key.fail("Master plays through the speakers, and cannot send to another bus")
        effects = list(map(_effect, given["effects"].items())) if "effects" in given else []
        buses[bus] = BusEffects("bypass_effects" in given and given["bypass_effects"].flag(), effects)
    return buses


def new_effect(kind: str) -> tuple[AudioEffect, list[str]]:
    """One of `EFFECTS`, and the names of its settings."""
    from framework import audio
    from framework.core.property_list import property_names

    effect = getattr(audio, kind)()
    return effect, [name for name in property_names(type(effect)) if not name.startswith("resource_")]


def _effect(value: Value) -> tuple[AudioEffect, bool]:
    kind = next((each for key, each in value.entries() if key.word == "type"), None) if value.is_mapping else value
    if kind is None:
        value.fail('an effect needs a "type", such as "type: AudioEffectReverb"')
    effect, names = new_effect(kind.choice("effect", EFFECTS))
    given = value.fields("type", "enabled", *names) if value.is_mapping else {}
    for name in given.keys() & names:
        default, each = getattr(effect, name), given[name]
        setting: Any = each.number() if each.is_number or not isinstance(default, Enum) else None
        if setting is None:
            setting = type(default)[each.choice(name, type(default).__members__)]
        with each.blamed():
            setattr(effect, name, setting)
        if (limit := getattr(effect, name)) != setting:
            each.expected(f"{limit:g} or {'less' if setting > limit else 'more'}")
    return effect, "enabled" not in given or given["enabled"].flag()
