"""Checks nodes against the sums in a version 1 recording, which release 0.1.0 made.

Such a sum is the CRC-32 of `repr([sorted(the public numbers in vars(node)), position, rotation, velocity])`. So it
depends on things that a replay cannot see: whether a whole number was an int or a float, the sign of a zero, and
whether an attribute was given the value that it had anyway. A node matches if any way to write its values has that sum.
"""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import lru_cache
from itertools import product
from math import inf
from typing import Any, NamedTuple
from zlib import crc32

from framework.core import Vector2, Vector2i, Vector3, Vector3i
from framework.core.property_list import properties_of
from framework.net.replay.spellings import Piece, Spelling, find_spelling, undo_crc32
from framework.scene import Node

# The engine's numbers that were plain attributes, and so in `vars(node)` once they were set.
PLAIN_ATTRIBUTES = {
    "AnimatableBody2D": "sync_to_physics",
    "AnimatedSprite2D": "speed_scale",
    "AnimationPlayer": "speed_scale callback_mode_process",
    "AudioListener2D": "current",
    "AudioStreamPlayer": "autoplay stream_paused max_polyphony volume_db",
    "AudioStreamPlayer2D": "autoplay stream_paused max_polyphony volume_db max_distance attenuation panning_strength",
    "CPUParticles2D": """lifetime_randomness one_shot explosiveness randomness preprocess speed_scale spread
        emission_sphere_radius initial_velocity_min initial_velocity_max linear_accel_min linear_accel_max
        radial_accel_min radial_accel_max tangential_accel_min tangential_accel_max damping_min damping_max
        orbit_velocity_min orbit_velocity_max angle_min angle_max angular_velocity_min angular_velocity_max
        particle_flag_align_y scale_amount_min scale_amount_max""",
    "Camera2D": """anchor_mode ignore_rotation limit_enabled limit_left limit_top limit_right limit_bottom
        limit_smoothed position_smoothing_enabled position_smoothing_speed rotation_smoothing_enabled
        rotation_smoothing_speed drag_horizontal_enabled drag_vertical_enabled drag_left_margin drag_top_margin
        drag_right_margin drag_bottom_margin""",
    "Camera3D": "projection fov size near far wireframe",
    "CanvasLayer": "rotation follow_viewport_enabled",
    "CharacterBody3D": "floor_max_angle floor_snap_length floor_stop_on_slope max_slides safe_margin",
    "Controls": "move_direction jump_pressed jump_held sprint_held",
    "DirectionalLight3D": "shadow_enabled directional_shadow_max_distance",
    "FirstPersonController": "mouse_sensitivity stick_speed needs_capture",
    "Light3D": "light_energy",
    "Line2D": "antialiased",
    "MultiplayerSpawner": "spawn_limit",
    "MultiplayerSynchronizer": "sent_by corrections",
    "Node3D": "physics_interpolation_mode",
    "OmniLight3D": "omni_range",
    "Panel3D": "mouse_enabled mouse_reach",
    "Parallax2D": "repeat_times ignore_camera_scroll follow_viewport",
    "RayCast2D": "enabled exclude_parent collide_with_bodies collide_with_areas hit_from_inside",
    "RayCast3D": "enabled exclude_parent collide_with_bodies collide_with_areas hit_from_inside collision_mask",
    "RigidBody2D": "can_sleep continuous_cd contact_monitor max_contacts_reported",
    "TiledMap": "map_size tile_size",
    "TiledObject": "id size",
    "Timer": "one_shot autostart paused ignore_time_scale process_callback time_left",
    "Viewport": "surface transparent_bg pixel_art",
    "Window": "vsync fullscreen",
    "XRController3D": "hand show_when_tracked",
    "XRGrabbable3D": "release_velocity",
    "XRGrabber": "near_radius cone_angle pull_speed",
    "XRHandMesh3D": "hand",
    "XRInteractor": "enabled max_distance collision_mask",
    "XROrigin3D": "snap_angle turn_speed controllers_select_in_gaze",
    "XRPointer": "show_pointer",
}
_MOTION = ("position", "rotation", "velocity")
_SCALARS = (bool, int, float)
_NUMERIC = frozenset({*_SCALARS, Vector2, Vector3, Vector2i, Vector3i})
_NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:\.\d+)?(?:e[+-]\d+)?|True|False)(?![\w.])")

# What a spelling costs. A search that has tried all but the rare ones has shown that the values differ.
_USUAL, _RESPELLED, _RARE = 1, 26, 100
# How many spellings of each half of a text are tried, and below which cost. With more, wrong values would often match.
_ATTEMPTS = ((1, inf), (16, inf), (256, inf), (4096, _RARE))
_OPENING = crc32(b"[[")
_BEFORE_COMMA = undo_crc32(b", ", _OPENING)  # as if the first entry had a comma before it, like the rest


class _Entry(NamedTuple):
    """One value in the text, with the costs of its being there and of its being left out, if it can be."""

    name: str
    text: str
    present: int = 0
    absent: int | None = None


_Match = dict[str, tuple[str, Hashable]]  # by name: an entry's text, and the style in which it matched


class _Check(NamedTuple):
    checksum: int
    values: list[object]
    match: _Match | None  # the latest
    is_proven: bool


class Version1Sums:
    """Remembers the spelling that last matched for each node and class, so that it seldom has to search."""

    def __init__(self) -> None:
        self._checks: dict[str, _Check] = {}
        self._earlier_checks: dict[str, _Check] = {}
        self._class_matches: dict[type, _Match] = {}

    def begin_round(self) -> None:
        self._earlier_checks, self._checks = self._checks, {}

    def matches(self, path: str, node: Node, checksum: int) -> bool:
        """False only if the node cannot be as it was in the recording."""
        last, kind = self._earlier_checks.get(path) or _Check(-1, [], None, True), type(node)
        own = _own_entries(node, is_known=last.match is not None)
        motion = [_Entry(f".{name}", repr(getattr(node, name, None))) for name in _MOTION if hasattr(kind, name)]
        values: list[object] = [
            (each.name, _NUMBER.sub(_value_of, each.text)) for each in own + motion if each.absent is None
        ]
        if (last.checksum, last.values) == (checksum, values):
            self._checks[path] = last
            return True
        match, untried = None, 0.0
        earlier = last.match or self._class_matches.get(kind, {})
        for limits in _ATTEMPTS if last.is_proven else _ATTEMPTS[:2]:
            if untried >= limits[1]:
                break
            match, untried = _search(own, motion, earlier, checksum, limits)
            if match is not None:
                break
        self._checks[path] = _Check(checksum, values, match or last.match, match is not None)
        if match is not None:
            self._class_matches[kind] = {name: ("", style) for name, (_, style) in match.items()}
            return True
        # Where no search can tell, a node that stood still in the recording must at least do so now.
        return untried < _RARE and last.checksum != checksum


def _own_entries(node: Node, is_known: bool) -> list[_Entry]:
    kind: type = type(node)
    stored, (were_plain, of_engine) = vars(node), _engine_names(kind)
    entries = []
    for name, value in stored.items():
        if type(value) in _NUMERIC and name[0] != "_" and name not in were_plain:
            # It was a property then, unless the name was the game's; and some cells were plain tuples.
            absent = _USUAL if name in of_engine else _RARE if isinstance(value, tuple) else None
            entries.append(_Entry(name, repr(value), 0, absent))
    if type(node.owner) in _NUMERIC:
        entries.append(_Entry("owner", repr(node.owner)))
    for name, default in were_plain.items():
        value = getattr(node, name, None)
        # What it costs to suppose that it was set to its default. That leaves no trace in a property.
        is_property = hasattr(getattr(kind, name, None), "__set__")
        needless = 2 * (_RESPELLED if is_known else _USUAL) if is_property else _RARE
        if type(value) not in _NUMERIC:
            if isinstance(value, int):  # an enum was left out, unless it was given as a number
                entries.append(_Entry(name, repr(int(value)), needless, 0))
        elif default is None or value == default:
            entries.append(_Entry(name, repr(value), *((0, _USUAL) if name in stored else (needless, 0))))
        else:  # a vector was left out if it was given as a tuple
            entries.append(_Entry(name, repr(value), 0, None if type(value) in _SCALARS else _USUAL))
    return sorted(entries)


@lru_cache(maxsize=512)
def _engine_names(kind: type) -> tuple[dict[str, Any], set[str]]:
    """The defaults of those that were plain attributes; and all of today's."""
    bases = [base for base in kind.__mro__ if base.__module__.startswith("framework.")]
    properties = properties_of(kind)
    were_plain = {
        name: properties[name].default if name in properties else None
        for base in bases
        for name in PLAIN_ATTRIBUTES.get(base.__name__, "").split()
    }
    for name in list(were_plain):
        home = next((base for base in kind.__mro__ if name in vars(base)), None)
        if home is not None and home not in bases and type(vars(home)[name]) is property:  # the game's own
            del were_plain[name]
    return were_plain, {name for base in bases for name in properties_of(base)}


def _search(
    own: list[_Entry], motion: list[_Entry], earlier: _Match, checksum: int, limits: tuple[int, float]
) -> tuple[_Match | None, float]:
    """How the entries are spelled in a text that has this sum; and the lowest cost that was left untried."""

    def piece(entry: _Entry) -> Piece:
        text, style = earlier.get(entry.name, ("", None))
        return _spellings(entry, style, _RESPELLED if text == entry.text and entry.name[0] != "." else _USUAL)

    bracket = _Entry("]", "")
    texts = [([*own, bracket, *motion, bracket], _BEFORE_COMMA)] if own else []
    if all(each.absent is not None for each in own):
        texts.append(([bracket, *motion, bracket], _OPENING))
    cheapest = inf
    for entries, start in texts:
        pieces = [[Spelling(0, b"]")] if each is bracket else piece(each) for each in entries]
        chosen, untried = find_spelling(pieces, start, checksum, *limits)
        if chosen is not None:
            return {entry.name: (entry.text, each.style) for entry, each in zip(entries, chosen, strict=True)}, 0
        cheapest = min(cheapest, untried)
    return None, cheapest


@lru_cache(maxsize=4096)
def _spellings(entry: _Entry, earlier_style: Hashable, change_cost: int) -> Piece:
    """The ways to write an entry, with the comma before it."""
    parts = _NUMBER.split(re.sub(r"\b(Vector[23])i\(", r"\1(", entry.text))
    numbers = [_number_spellings(each) for each in parts[1::2]]
    spellings = [] if entry.absent is None else [Spelling(entry.absent, b"", "absent")]
    alike = ([ways[min(index, len(ways) - 1)] for ways in numbers] for index in (0, 1))
    for chosen in product(*numbers) if len(numbers) <= 4 else alike:
        parts[1::2] = [text for _, text, _ in chosen]
        text = "".join(parts) if entry.name[0] == "." else f"({entry.name!r}, {''.join(parts)})"
        cost = entry.present + max((cost for cost, _, _ in chosen), default=0)
        spellings.append(Spelling(cost, f", {text}".encode(), tuple(style for _, _, style in chosen)))
    if any(each.style == earlier_style for each in spellings):
        return [each._replace(cost=0 if each.style == earlier_style else each.cost + change_cost) for each in spellings]
    return spellings


def _number_spellings(text: str) -> list[tuple[int, str, str]]:
    """Each has a cost, a text and a style."""
    if text in ("True", "False"):
        return [(0, text, "bool"), (_RARE, str(int(text == "True")), "int")]
    if text.lstrip("-").isdecimal():
        return [(0, text, "int"), (_RARE, f"{text}.0", "float")]
    ways = [(0, text, "float")]
    if (number := float(text)).is_integer():
        ways.append((_USUAL, str(int(number)), "int"))
    if not number:  # an int has no sign to pass on
        ways.append((_USUAL, "0.0", "flipped") if text[0] == "-" else (_RARE, "-0.0", "flipped"))
    return [*ways, (_RARE, f"np.float64({text})", "numpy")]


def _value_of(number: re.Match[str]) -> str:
    return "0" if number[0] == "-0.0" else number[0].removesuffix(".0")
