"""The order of hooks, and timers."""

from __future__ import annotations

from random import Random
from typing import Any

from tests.godot.scenarios.parts import INPUT_HOOKS, MODES, MOUNT, Json, button, motion, pad, some, stick, tap, xy

LIFE_HOOKS = ["_enter_tree", "_ready", "_exit_tree", "_process", "_physics_process"]


def probe_tree(rng: Random, hooks: list[str], chance: float) -> list[Json]:
    """A random tree under `top`, followed by two nodes that have no parent yet."""
    nodes: list[Json] = [{"name": "top", "class": "Node", "hooks": some(rng, hooks, chance)}]
    for i in range(rng.randint(3, 7)):
        node = {"name": f"n{i}", "class": "Node", "hooks": some(rng, hooks, chance)}
        nodes.append(node | {"parent": rng.choice(nodes)["name"]})
    for node in nodes:
        if rng.random() < 0.2:
            node["props"] = {"process_mode": f"@ProcessMode.{rng.choice(MODES)}"}
    return nodes + [{"name": f"late{i}", "class": "Node", "hooks": hooks} for i in range(2)]


def tree_change(rng: Random, names: list[str]) -> list[Any]:
    name, other = rng.choice(names[1:]), rng.choice(names)
    return rng.choice(
        [
            ["add", rng.choice(names[-2:]), other],
            ["add", name, other],
            ["remove", name],
            ["reparent", name, other],
            ["queue_free", name],
            ["set", "tree", "paused", rng.random() < 0.5],
            ["set", name, "process_mode", f"@ProcessMode.{rng.choice(MODES)}"],
        ]
    )


def reaction(rng: Random, names: list[str]) -> list[Any]:
    name = rng.choice(names[1:])
    return rng.choice([["queue_free", name], ["remove", name], ["add", names[-1], "top"], ["defer", name]])


def dispatch(rng: Random) -> Json:
    nodes = probe_tree(rng, INPUT_HOOKS, 0.55)
    names = [node["name"] for node in nodes]
    for node in nodes[:-2]:
        node["consume"] = some(rng, node["hooks"], 0.1)
        if "_input" in node["hooks"] and rng.random() < 0.15:
            node["on"] = {"_input": [reaction(rng, names)]}
    steps: list[Json] = [MOUNT]
    for _ in range(8):
        at = xy(rng.randrange(800), rng.randrange(600))
        events = rng.choice(
            [
                tap("G"),
                tap("H"),
                [button(at, True), button(at, False)],
                [motion(at)],
                [pad("X", True), pad("X", False)],
                [stick("TRIGGER_RIGHT", 0.9), stick("TRIGGER_RIGHT", 0.0)],
            ]
        )
        toggle = ["call", rng.choice(names[:-2]), "set_process" + rng.choice(INPUT_HOOKS), rng.random() < 0.3]
        move = ["move", rng.choice(names[1:]), rng.randrange(4)]
        steps.append({"do": rng.choice([[], [toggle], [move], [tree_change(rng, names)]]), "events": events})
    return {"nodes": nodes, "steps": steps}


def lifecycle(rng: Random) -> Json:
    nodes = probe_tree(rng, LIFE_HOOKS, 0.7)
    names = [node["name"] for node in nodes]
    for node in nodes[:-2]:
        if rng.random() < 0.3:
            priority = rng.choice(["process_priority", "process_physics_priority"])
            node.setdefault("props", {})[priority] = rng.randint(-2, 2)
        hook = rng.choice(["_process", "_physics_process"])
        if hook in node["hooks"] and rng.random() < 0.25:
            node["on"] = {hook: [reaction(rng, names)]}
        elif "_ready" in node["hooks"] and rng.random() < 0.15:
            node["on"] = {"_ready": [["add", "late0", node["name"]]]}
    grouped = [["call", name, "add_to_group", "team"] for name in rng.sample(names, 4)]
    steps: list[Json] = [{"do": grouped + MOUNT["do"]}]
    for _ in range(7):
        change = rng.choice([tree_change(rng, names)] * 4 + [["defer", rng.choice(names)]])
        reads = [["tree", "get_nodes_in_group", "team"], [rng.choice(names), "get_children"]]
        steps.append({"do": [change], "read": reads})
    return {"nodes": nodes, "steps": steps}


def timers(rng: Random) -> Json:
    def seconds() -> float:
        """Off the frames' boundaries, where Godot's answer hangs on rounding, and longer than a frame."""
        return round(rng.uniform(0.04, 0.25), 3) + 0.000137

    def change() -> list[Any]:
        name = rng.choice(names)
        return rng.choice(
            [
                ["call_inside", name, "start"],
                ["call_inside", name, "start", seconds()],
                ["call", name, "stop"],
                ["set", name, "wait_time", seconds()],
                ["set", name, rng.choice(["paused", "one_shot"]), rng.random() < 0.4],
                ["set", "tree", "paused", rng.random() < 0.4],
                ["set", "tree", "time_scale", rng.choice([0.5, 1.0, 2.0])],
                ["timer", "tree", f"once{rng.randrange(99)}", seconds(), rng.random() < 0.5, rng.random() < 0.3],
                rng.choice([["remove", name], ["add", name, "top"], ["add", name, "top"], ["queue_free", name]]),
            ]
        )

    names = [f"t{i}" for i in range(3)]
    nodes: list[Json] = [{"name": "top", "class": "Node"}]
    for name in names:
        props = {"wait_time": seconds(), "one_shot": rng.random() < 0.4, "autostart": rng.random() < 0.7}
        if rng.random() < 0.3:
            props["process_mode"] = f"@ProcessMode.{rng.choice(MODES)}"
        nodes.append({"name": name, "class": "Timer", "parent": "top", "props": props, "signals": ["timeout"]})
        if rng.random() < 0.4:
            again = [["call_inside", name, "start", seconds()], ["call", name, "stop"], ["queue_free", name]]
            nodes[-1]["on"] = {"timeout": [rng.choice(again)]}
    reads = [[name, what] for name in names for what in ["time_left", "is_stopped"]]
    steps = [
        {"do": [change()] if i else MOUNT["do"], "frames": rng.choice([1, 3, 8]), "read": reads} for i in range(12)
    ]
    return {"nodes": nodes, "steps": steps}
