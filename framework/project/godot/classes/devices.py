"""Touch buttons and sounds."""

from __future__ import annotations

from framework.project.godot.properties import Properties


def adapt_touch_button(given: Properties) -> None:
    given.drop("shape_visible")  # only Godot's editor and its debugging draw the shape


def adapt_randomizer(given: Properties) -> None:
    from framework.audio import AudioStream

    given.drop("streams_count")
    pool = given.take_groups(r"stream_(\d+)/").values()
    given.put("streams", [each.take("stream", AudioStream, None) for each in pool])
    given.put("weights", [each.take("weight", float, 1.0) for each in pool])
