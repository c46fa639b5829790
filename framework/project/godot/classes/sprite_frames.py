"""`SpriteFrames` and `AnimatedSprite2D`."""

from __future__ import annotations

from typing import Any

from PIL import Image

from framework.canvas import SpriteFrames
from framework.graphics.texture import Texture2D
from framework.project.godot.conversion import fitted
from framework.project.godot.properties import Properties

_SHORTEST = 0.01


def make_sprite_frames(given: Properties) -> SpriteFrames:
    made = SpriteFrames()
    if "animations" in given:
        made.remove_animation("default")
    with given.source("animations").blamed(TypeError):
        for entry in given.take("animations", list[dict[str, Any]], []):
            name, frames = fitted(entry.get("name", "default"), str), fitted(entry.get("frames", []), list[Any])
            speed, loops = fitted(entry.get("speed", 5.0), float), bool(entry.get("loop", True))
            made._fw_put(name, (list(map(_frame, frames)), speed, loops))
    return made


def adapt_animated_sprite(given: Properties) -> None:
    """Godot keeps the name of an animation that has since been removed, and ignores it."""
    source, report = given.source("animation"), given.file.report
    hints = {"sprite_frames": SpriteFrames | None, "animation": str, "autoplay": str}
    if saved := {name: given.take(name, hint) for name, hint in hints.items() if name in given}:
        saved["leave_out"] = lambda what: report.leave_out(what, source, "is not in its SpriteFrames")
        given.put("_fw_saved", saved, source)
        for name, hint in {"frame": int, "frame_progress": float}.items():  # which another animation would reset
            if name in given:
                line = given.source(name)
                given.put(name, given.take(name, hint, 0), line)


def _frame(saved: Any) -> tuple[Texture2D, float]:
    """An older file has a bare texture. One that is null shows nothing."""
    entry = saved if isinstance(saved, dict) else {"texture": saved}
    texture = fitted(entry.get("texture"), Texture2D)
    duration = max(_SHORTEST, fitted(entry.get("duration", 1.0), float))
    return Texture2D(Image.new("RGBA", (1, 1))) if texture is None else texture, duration
