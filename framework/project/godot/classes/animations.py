"""`Animation`, `AnimationLibrary` and `AnimationPlayer`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from framework.core import Resource
from framework.core.conversions import checked, finite
from framework.project.godot.classes.animation_targets import SavedAt
from framework.project.godot.conversion import fitted
from framework.project.godot.properties import Properties
from framework.scene.animation.animation import Animation
from framework.scene.animation.keys import InterpolationType, Track, TrackType, UpdateMode
from framework.scene.animation.library import AnimationLibrary
from framework.scene.animation.mixer import AnimationCallbackModeMethod

_KINDS = {kind.name.lower(): kind for kind in TrackType}
_ROW_SIZES = {TrackType.POSITION_3D: 5, TrackType.ROTATION_3D: 6, TrackType.SCALE_3D: 5}
_SHORTEST = 0.001
_OLDER_NAMES = {
    "playback_active": "active",
    "playback_process_mode": "callback_mode_process",
    "process_callback": "callback_mode_process",
    "method_call_mode": "callback_mode_method",
    "playback_speed": "speed_scale",
    "playback/play": "current_animation",
}


def adapt_animation(given: Properties) -> None:
    given.drop("step", "capture_included")
    given.rename("loop", "loop_mode")
    given.change("length", float, lambda seconds: max(finite(seconds), _SHORTEST))
    given.default("length", 1.0)
    tracks = [track for each in given.take_groups(r"tracks/(\d+)/").values() if (track := _track(each)) is not None]
    given.put("_fw_tracks", tracks)
    with given.source("markers").blamed(TypeError):
        saved = given.take("markers", list[dict[str, Any]], [])
        given.put("_fw_markers", {_item(each, "name", str): finite(_item(each, "time", float)) for each in saved})


def adapt_library(given: Properties) -> None:
    given.rename("_data", "animations")
    given.change("animations", dict[str, Animation], _without_nulls)


def adapt_mixer(given: Properties) -> None:
    for older, name in _OLDER_NAMES.items():
        given.rename(older, name)
    given.drop("reset_on_save", "movie_quit_on_finish")
    given.change("root_node", str, str)
    given.change("libraries", dict[str, AnimationLibrary], _without_nulls)
    if added := _take_all(given, "libraries/", AnimationLibrary):
        given.put("_fw_more_libraries", added)
    given.default("callback_mode_method", AnimationCallbackModeMethod.DEFERRED)
    given.default("_fw_origin", SavedAt(given))


def adapt_player(given: Properties) -> None:
    given.rename("playback/play", "current_animation")
    if (playing := given.take("current_animation", str, "")) not in ("", "[stop]") and "autoplay" not in given:
        given.put("autoplay", playing)
    given.change("blend_times", list[Any], _blend_times)
    if successors := _take_all(given, "next/", str):
        given.put("_fw_more_successors", successors)


def rows_of(saved: Sequence[Any], size: int) -> list[Sequence[Any]]:
    """Godot saves a table as one list."""
    if len(saved) % size:
        raise ValueError(f"this list must have {size} items for each entry")
    return [saved[start : start + size] for start in range(0, len(saved), size)]


def _take_all(given: Properties, prefix: str, hint: Any) -> dict[str, Any]:
    names = [each for each in given.names() if each.startswith(prefix)]
    return _without_nulls({name.removeprefix(prefix): given.take(name, hint) for name in names})


def _without_nulls(table: dict[str, Any] | None) -> dict[str, Any]:
    return {name: value for name, value in (table or {}).items() if value is not None}


def _item(table: dict[str, Any], name: str, hint: Any) -> Any:
    if table.get(name) is None:
        raise ValueError(f'"{name}" is missing')
    return fitted(table[name], hint)


def _blend_times(saved: list[Any] | None) -> dict[str, dict[str, float]]:
    table: dict[str, dict[str, float]] = {}
    for old, new, seconds in rows_of(saved or [], 3):
        table.setdefault(fitted(old, str), {})[fitted(new, str)] = fitted(seconds, float)
    return table


def _track(given: Properties) -> Track | None:
    given.drop("imported")
    if (name := given.take("type", str)) not in _KINDS or "compressed_track" in given:
        given.leave_out("", f"a {'compressed' if name in _KINDS else name} track")
        given.drop(*given.names())
        return None
    track = Track(
        _KINDS[name],
        [],
        origin=SavedAt(given, "path"),
        path=str(given.take("path", str, "")),
        interpolation=given.take("interp", InterpolationType, InterpolationType.LINEAR),
        loop_wrap=given.take("loop_wrap", bool, True),
        is_enabled=given.take("enabled", bool, True),
        uses_blend=given.take("use_blend", bool, True),
    )
    with given.source("keys").blamed(TypeError):
        if track.kind in _ROW_SIZES:
            rows = rows_of(given.take("keys", list[float], []), _ROW_SIZES[track.kind])
            keys: Iterable[Any] = [(time, value, transition) for time, transition, *value in rows]
        else:
            saved = given.take("keys", dict[str, Any], {"times": []})
            keys = _keys(track.kind, saved)
            mode = min(fitted(saved.get("update", 0), int), UpdateMode.CAPTURE)
            track = track._replace(update_mode=UpdateMode(mode) if name == "value" else UpdateMode.CONTINUOUS)
        for time, value, transition in sorted(keys, key=lambda key: checked("a key's time", key[0], finite)):
            track.insert(time, value, transition)
    return track


def _keys(kind: TrackType, saved: dict[str, Any]) -> list[tuple[float, Any, float]]:
    if not (times := _item(saved, "times", list[float])):
        return []
    values: Sequence[Any]
    if kind is TrackType.BEZIER:
        values = rows_of(_item(saved, "points", list[float]), 5)
    elif kind is TrackType.AUDIO:
        values = list(map(_sound, _item(saved, "clips", list[dict[str, Any]])))
    else:
        values = _item(saved, "clips" if kind is TrackType.ANIMATION else "values", list[Any])
    transitions = fitted(saved.get("transitions", [1.0] * len(times)), list[float])
    if not len(times) == len(values) == len(transitions):
        raise ValueError(f"this track has {len(times)} times, {len(values)} values and {len(transitions)} transitions")
    return list(zip(times, values, transitions, strict=True))


def _sound(clip: dict[str, Any]) -> tuple[Resource | None, float, float]:
    from framework.audio import AudioStream

    start, end = (max(fitted(clip.get(name, 0.0), float), 0.0) for name in ("start_offset", "end_offset"))
    return fitted(clip.get("stream"), AudioStream), start, end
