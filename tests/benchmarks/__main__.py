"""Times the framework beside Godot and the Python peers, and prints Markdown tables.

python -m tests.benchmarks [--peers PYTHON] [--rounds N] [everyday | paired | WORKLOAD...]
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module
from math import inf
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.harness import WORKLOADS

HERE = Path(__file__).parent
NULL_GL = {"GALLIUM_NOOP": "1"}  # keeps the software rasteriser's work off the main thread

# Each workload of everyday.py, with its usual size and our target over Godot. It is also run smaller and larger.
EVERYDAY = {
    "survivors": (1000, 2),
    "steering": (2000, 0.6),
    "move_3d": (2000, 0.7),
    "tweens": (2000, 2),
    "tween_churn": (200, 1),
    "animations": (500, 2),
    "cross_fades": (200, 1),
    "animation_trees": (200, 1),
    "timers": (2000, 2),
    "signals": (1, 1.5),
    "get_node": (20, 0.7),
    "instantiate": (100, 1),
    "rays": (500, 1),
    "rigid": (500, 2),
    "characters_3d": (100, 2),
    "astar": (100, 1),
    "labels": (200, 2),
}
SCALES = 1, 0.4, 3

# Godot does every workload of these modules too, at the same sizes.
PAIRED = "navigation", "text", "rich_text", "widgets", "lists", "shell", "sound"
OURS_ALONE = {"text_zoom"}

# Our workload and size, the others' name for it, and our target over Godot.
COMPARED = [
    ("dispatch", 10, "dispatch", 2.5),
    ("dispatch", 1000, "dispatch", 2.5),
    ("dispatch_sparse", 10_000, "dispatch_sparse", 2.5),
    ("actions", 20, "actions", 5),
    ("actions", 500, "actions", 37),
    ("poll_pressed", 20, "poll_pressed", 1),
    ("poll_vector", 20, "poll_vector", 1),
    ("process", 10_000, "process", 2.5),
    ("move", 10_000, "move", 1),
    ("move_fused", 10_000, "move", 1),
    ("churn", 1000, "churn", 4),
    ("churn", 10_000, "churn", 4),
    ("characters", 200, "characters", 8),
    *((name, 500, name, 1) for name in ("joints", "gravity_area", "shape_casts", "remote_transforms")),
    ("steps", 20, "steps", 5),
    ("sprites", 10_000, "sprites", 2),
    ("sprites_bulk", 10_000, "sprites", 20),
    ("tscn_load", 500, "tscn_load", 1),
    ("tscn_load", 5000, "tscn_load", 1),
    ("startup_script", 1, "startup", 2),
    ("startup", 1, "startup", 1.46),
    ("startup_window", 1, "startup_window", 1),
    ("memory", 20_000, "memory", 4),
]
NOT_FRAMEWORKS = {"python", "numpy", "pyglm", "pymunk", "arcade-direct"}


def measure(command, name):
    """The figure that a command prints for each peer."""
    environment = os.environ | (NULL_GL if name.startswith("sprites") else {})
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment)
    lines = [json.loads(line) for line in output.stdout.splitlines() if line.startswith('{"peer"')]
    if not lines and "KeyError" not in output.stderr:  # which only means that no peer has this workload
        print(f"{name}: {command[0]} gave nothing: {output.stderr.strip()[-300:]}", file=sys.stderr)
    return {line["peer"]: list(line.values())[-1] for line in lines}


def module_of(name):
    return WORKLOADS[name][0].__module__.rpartition(".")[2]


def measure_ours(name, size):
    return measure([sys.executable, "-m", "tests.benchmarks.measure", module_of(name), name, size], name)


def show(value, unit):
    if value is None:
        return "-"
    for larger in ("µs", "ms", "s") if unit == "ns" else ():
        if value >= 1000:
            value, unit = value / 1000, larger
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def compare(name, size, their_name, target, options):
    """Each round runs everyone in turn, so that a drifting machine treats all alike."""
    best = {}
    for turn in range(options.rounds):
        figures = measure_ours(name, size) | measure([HERE / "godot-release", their_name, size], name)
        if options.peers and turn == 0:
            figures |= measure([options.peers, HERE / "python_peers.py", their_name, size], name)
        best |= {peer: min(value, best.get(peer, value)) for peer, value in figures.items()}
    ours, unit = best.pop("framework"), WORKLOADS[name][2]
    godot, arcade, ursina = (best.pop(peer, None) for peer in ("godot", "arcade", "ursina"))
    ratio = f"{godot / ours:.2f}x{'' if godot / ours >= target else ' (short)'}" if godot else "-"
    rivals = [f"{value / ours:.2f}x" if value else "-" for value in (arcade, ursina)]
    other = min(((value, peer) for peer, value in best.items() if peer not in NOT_FRAMEWORKS), default=None)
    rivals.append(f"{other[0] / ours:.2f}x {other[1]}" if other else "-")
    return [name, f"{size:,}", show(ours, unit), show(godot, unit), ratio, f"{target}x", *rivals]


def race(name, size, rounds):
    """Our best time and Godot's, taken in turn."""
    commands = [sys.executable, "-m", "tests.benchmarks.everyday", name, size], [HERE / "godot-release", name, size]
    figures = [measure(commands[0], name) | measure(commands[1], name) for _ in range(rounds)]
    return [min(each[peer] for each in figures) for peer in ("framework", "godot")]


def everyday_rows(rounds):
    ratios = []
    for name, (size, target) in EVERYDAY.items():
        times = [race(name, max(round(size * scale), 1), rounds) for scale in SCALES]
        ratios.append([godot / ours for ours, godot in times])
        shown = [f"{each:.2f}x{'' if each >= target else ' (short)'}" for each in ratios[-1]]
        yield [name, f"{size:,}", *(show(each, "ns") for each in times[0]), *shown, f"{target}x"]
    yield [
        "geometric mean",
        "",
        "",
        "",
        *(f"{geometric_mean(each):.2f}x" for each in zip(*ratios, strict=True)),
        "1.3x",
    ]


def print_table(heading, rows):
    for index, row in enumerate(rows):
        if not index:
            print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
        print(f"| {' | '.join(row)} |", flush=True)


def is_paired(name):
    return module_of(name).removeprefix("bench_") in PAIRED and name not in OURS_ALONE


def beside_godot(name, rounds):
    function, sizes, unit = WORKLOADS[name]
    cells = []
    for size in sizes:
        figures = [
            measure_ours(name, size) | measure([HERE / "godot-release", name, size], name) for _ in range(rounds)
        ]
        ours, godot = (min(each.get(peer, inf) for each in figures) for peer in ("framework", "godot"))
        cells.append(f"{size:,}: {show(ours, unit)}" + (f", {godot / ours:.2f}x" if godot < inf else ""))
    return [name, function.__doc__.splitlines()[0], *cells]


def on_its_own(name):
    function, sizes, unit = WORKLOADS[name]
    figures = [f"{size:,}: {show(measure_ours(name, size).get('framework'), unit)}" for size in sizes]
    return [name, function.__doc__.splitlines()[0], "; ".join(figures)]


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workloads", nargs="*", help="default: all")
    parser.add_argument("--peers", help="a Python that has arcade, pygame-ce and ursina")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for file in sorted(HERE.glob("bench_*.py")):
        import_module(f"tests.benchmarks.{file.stem}")
    wanted = options.workloads or ["everyday", *WORKLOADS]
    if "paired" in wanted:
        wanted = [*(name for name in wanted if name != "paired"), *filter(is_paired, WORKLOADS)]
    if "everyday" in wanted:
        wanted.remove("everyday")
        others = (f"At {scale}x the size" for scale in SCALES[1:])
        print_table(
            ["Workload", "Size", "framework", "Godot", "Over Godot", *others, "Target"], everyday_rows(options.rounds)
        )
    print_table(
        [
            "Workload",
            "Size",
            "framework",
            "Godot",
            "Over Godot",
            "Target",
            "Over Arcade",
            "Over Ursina",
            "Over the best other",
        ],
        (compare(*row, options) for row in COMPARED if row[0] in wanted),
    )
    print_table(
        ["Workload", "What it times", "Small", "Large"],
        (beside_godot(name, options.rounds) for name in wanted if is_paired(name)),
    )
    alone = (name for name in wanted if name not in {row[0] for row in COMPARED} and not is_paired(name))
    print_table(["Workload", "What it times", "Size: result"], map(on_its_own, alone))


if __name__ == "__main__":
    main()
