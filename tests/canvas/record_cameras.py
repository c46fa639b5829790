"""Records Godot's cameras and parallax in random scenarios: python -m tests.canvas.record_cameras SEED COUNT FILE."""

import json
import sys
from pathlib import Path
from random import Random

from tests.godot.record import play_in_godot
from tests.godot.scenarios import MOUNT, xy


def camera(rng):
    def point(reach):
        return xy(rng.randint(-reach, reach), rng.randint(-reach, reach))

    def some(**choices):
        return {name: value for name, value in choices.items() if rng.random() < 0.4}

    settings = some(
        zoom=xy(rng.choice([0.5, 2, 3]), rng.choice([0.5, 2])),
        offset=point(50),
        position=point(100),
        limit_left=-rng.randint(0, 900),
        limit_right=rng.randint(100, 900),
        limit_top=-rng.randint(0, 900),
        limit_bottom=rng.randint(100, 900),
        limit_smoothed=True,
        position_smoothing_enabled=True,
        position_smoothing_speed=rng.choice([2.0, 12.0]),
        drag_horizontal_enabled=True,
        drag_vertical_enabled=True,
        drag_left_margin=0.5,
        drag_bottom_margin=0.05,
        ignore_rotation=False,
        rotation_smoothing_enabled=True,
    )
    # Two differences are on purpose: our limits hold a top-left camera's whole view, and hold from the first frame.
    if rng.random() < 0.2:
        settings = {name: value for name, value in settings.items() if "limit" not in name} | {"anchor_mode": 0}
    if "position_smoothing_enabled" not in settings:  # Godot would then smooth the rotation again at every move
        settings.pop("rotation_smoothing_enabled", None)
    settling = 500 if "limit_smoothed" in settings else 2
    sky = some(scroll_scale=xy(0.5, 0.25), scroll_offset=point(80), repeat_size=xy(300, 0), limit_begin=xy(-500, -400))
    nodes = [
        {"name": "top", "class": "Node2D"},
        {"name": "hero", "class": "Node2D", "parent": "top", "props": {"position": point(500)}},
        {"name": "eye", "class": "Camera2D", "parent": "hero", "props": settings},
        {"name": "sky", "class": "Parallax2D", "parent": "top", "props": sky},
    ]
    reads = [["eye", "get_screen_center_position"], ["eye", "get_target_position"], ["sky", "position"]]
    steps = [{"do": MOUNT["do"], "frames": settling, "read": reads}]
    for _ in range(4):
        moves = [["set", "hero", "position", point(700)], ["set", "hero", "rotation", rng.choice([0.0, 0.0, 0.7])]]
        steps.append({"do": moves, "frames": rng.choice([1, 5, 30]), "read": reads})
    return {"tolerance": 0.1, "nodes": nodes, "steps": steps}


def main(seed, count, file):
    names = [f"camera-{seed}-{index}" for index in range(int(count))]
    record([{"name": name} | camera(Random(name)) for name in names], file)


def record(scenarios, file):
    for scenario, trace in zip(scenarios, play_in_godot(scenarios), strict=True):
        for step, seen in zip(scenario["steps"], trace, strict=True):
            step["expect"] = seen
    Path(file).write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in scenarios))


if __name__ == "__main__":
    main(*sys.argv[1:])
