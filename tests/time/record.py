"""Records random tweens and animations in Godot: python -m tests.time.record SEED COUNT FILE"""

import sys
from pathlib import Path
from random import Random

from tests.godot.record import play_in_godot, write_lines

FPS = 10


def seconds(random, longest=0.7):
    # Off the frames' boundaries, where Godot's answer hangs on rounding.
    return round(random.uniform(0.02, longest), 2) + round(random.uniform(0.0001, 0.0009), 6)


def final_value(random, path):
    number = round(random.uniform(-50, 50), 1) + 0.01
    values = {
        "position": [number, round(random.uniform(-50, 50), 1)],
        "modulate": [1, 1, 1, round(random.random(), 2)],
        "modulate:a": round(random.uniform(0.05, 0.95), 2),
        "count": round(number),
        "text": random.choice(["hello there", "bye", "a longer line of text"]),
    }
    return values.get(path, number)


def tween(random):
    build = [[["set_loops", random.choice([1, 1, 2, 0])], ["set_speed_scale", random.choice([1, 1, 2.0])]]]
    build.append([["set_parallel", random.random() < 0.2], ["set_trans", random.randrange(12)]])
    paths = ["position", "position:x", "rotation", "modulate", "modulate:a", "count"]
    for number in range(random.randint(1, 4)):
        # Godot blends the character codes of two texts, so text starts empty.
        path = random.choice(paths + ["text"] * (number == 0))
        chain = [[random.choice(["parallel", "chain"])]] * (random.random() < 0.4)
        chain.append(["tween_property", path, final_value(random, path), seconds(random)])
        if path == "text":
            chain.append(["set_trans", 0])
        elif path != "count":
            extras = [["set_trans", random.randrange(12)], ["set_ease", random.randrange(4)]]
            # With both of these, Godot adds to a value from before the delay.
            extras.append(random.choice([["as_relative"], ["set_delay", seconds(random, 0.3)]]))
            extras.append(["from_", final_value(random, path)])
            chain += [extra for extra in extras if random.random() < 0.4]
        build.append(chain)
        build += [[["tween_callback", f"call {number}"], ["set_delay", seconds(random)]]] * (random.random() < 0.3)
        build += [[["tween_callback", f"now {number}"]]] * (random.random() < 0.3)
        build += [[["tween_interval", seconds(random)]]] * (random.random() < 0.2)
    hold = {"0": [["pause"]], "2": [["play"]]} if random.random() < 0.2 else {}
    return {"build": build, "frames": 24, "do": hold}


def animation(random, name, is_backwards):
    length = seconds(random, 0.6) + 0.4

    def track(path, value, kind=0, discrete=False):
        times = [0.0] * (random.random() < 0.6) + [seconds(random, length - 0.02) for _ in range(2)]
        keys = [[time, value(), random.choice([1, 1, 2, 0.5, -2])] for time in times]
        return {"type": kind, "path": path, "discrete": discrete, "keys": keys}

    tracks = [
        track(".:position", lambda: final_value(random, "position")),
        track(".:count", lambda: random.randrange(9), discrete=True),
        track(".", lambda: {"method": "note", "args": [f"{name} {random.randrange(99)}"]}, kind=5),
    ]
    # Going backwards, Godot repeats some calls and shows a stepped property late.
    loop_mode = random.choice([0, 0, 1, 2])
    return {"length": length, "loop_mode": loop_mode, "tracks": tracks[: 1 if is_backwards or loop_mode == 2 else 3]}


def player(random):
    later = [["play", "b"], ["play", "a"], ["queue", "b"], ["pause"], ["stop"], ["stop", True]]
    is_backwards = random.random() < 0.3
    do = {"0": [["play_backwards" if is_backwards else "play", "a"]], "3": [random.choice(later)]}
    do["14"] = [random.choice(later[:3])]
    animations = {name: animation(random, name, is_backwards and name == "a") for name in "ab"}
    if any(each["loop_mode"] == 2 for each in animations.values()):  # Godot's play() turns a ping-pong round
        do = {"0": do["0"]}
    return {"animations": animations, "frames": 24, "do": do}


def rounded(data):
    return (
        [rounded(each) for each in data] if isinstance(data, list) else round(data, 3) if type(data) is float else data
    )


if __name__ == "__main__":
    seed, count, output = sys.argv[1:]
    scenarios = [make(Random(f"{seed}-{index}")) for make in (tween, player) for index in range(int(count))]
    traces = play_in_godot(scenarios, Path(__file__).with_suffix(".gd"), FPS)
    rows = (each | {"expect": rounded(trace)} for each, trace in zip(scenarios, traces, strict=True))
    write_lines(output, rows)
