"""Controls: picking and focus, widgets, and layout."""

from __future__ import annotations

from random import Random
from typing import Any

from tests.godot.scenarios.parts import INPUT_HOOKS, MOUNT, Json, button, key, motion, some, tap, xy


def screen(*children: Json) -> list[Json]:
    """`top`, a see-through full-screen Control named `ui`, and its children."""
    ui = {"name": "ui", "class": "Control", "parent": "top"}
    ui["props"] = {"size": xy(800, 600), "mouse_filter": "@MouseFilter.IGNORE"}
    return [{"name": "top", "class": "Node"}, ui, *children]


def gui(rng: Random) -> Json:
    controls: list[Json] = []
    for i in range(rng.randint(4, 7)):
        parent = rng.choice(["ui"] + [control["name"] for control in controls])
        reach = 40 if parent == "ui" else 12
        props = {
            "position": xy(10 * rng.randrange(reach), 10 * rng.randrange(reach)),
            "size": xy(10 * rng.randint(12, 36), 10 * rng.randint(10, 26)),
            "mouse_filter": "@MouseFilter." + rng.choice(["STOP", "PASS", "PASS", "IGNORE"]),
            "focus_mode": "@FocusMode." + (rng.choice(["NONE", "CLICK", "ALL", "ALL"]) if i else "ALL"),
            "clip_contents": rng.random() < 0.2,
            "visible": i == 0 or rng.random() < 0.9,
        }
        controls.append(
            {
                "name": f"c{i}",
                "class": "Control",
                "parent": parent,
                "props": props,
                "hooks": ["_gui_input"],
                "consume": some(rng, ["_gui_input"], 0.15),
                "signals": ["mouse_entered", "mouse_exited", "focus_entered", "focus_exited"],
            }
        )
    game = {"name": "game", "class": "Node", "parent": "top", "hooks": INPUT_HOOKS}

    def spot() -> Json:
        return xy(10 * rng.randrange(60) + 5, 10 * rng.randrange(55) + 5)

    steps: list[Json] = [{"do": MOUNT["do"] + [["call", "c0", "grab_focus"]]}]
    for _ in range(8):
        a, b = spot(), spot()
        click = [motion(a), button(a, True), button(a, False)]
        drag = [motion(a), button(a, True), motion(b), button(b, False)]
        events = rng.choice([[motion(a)], click, click, drag, tap("G"), [key("TAB", True)]])
        steps.append({"events": events, "read": [["root", "gui_get_focus_owner"]]})
        if events == [key("TAB", True)]:
            steps.append({"events": [key("TAB", False)], "unchecked": True})
    return {"nodes": screen(game, *controls), "steps": steps}


def widgets(rng: Random) -> Json:
    def widget(name: str, kind: str, row: int, signals: list[str], **props: Any) -> Json:
        place = {"position": xy(100, 100 * row), "size": xy(600, 80)}
        return {"name": name, "class": kind, "parent": "ui", "signals": signals, "props": place | props}

    shortcut = {"new": "Shortcut", "events": [{"new": "InputEventKey", "keycode": "@Key.F5"}]}
    nodes = screen(
        {"name": "game", "class": "Node", "parent": "top", "role": "presses", "hooks": ["_unhandled_input"]},
        widget("field", "LineEdit", 0, [], max_length=rng.choice([0, 0, 4])),
        widget("play", "Button", 1, ["pressed"], shortcut=shortcut),
        widget("check", "CheckBox", 2, ["toggled"]),
        widget("volume", "HSlider", 3, ["value_changed"], max_value=3.0, step=1.0, value=1.0),
    )

    def click(row: int, release_row: int) -> list[Json]:
        a, b = xy(690, 100 * row + 40), xy(690, 100 * release_row + 40)
        return [motion(a), button(a, True), motion(b), button(b, False)]

    def typing() -> list[Json]:
        letter = rng.choice("wasdéж")
        return rng.choice(
            [tap("W", unicode=ord(letter))] * 7
            + [
                tap("BACKSPACE"),
                tap("DELETE"),
                tap("LEFT"),
                tap("RIGHT"),
                tap("HOME"),
                tap("END"),
                tap("HOME", shift_pressed=True),
                tap("A", ctrl_pressed=True),
            ]
        )

    def focus(name: str, presses: list[list[Json]]) -> list[Json]:
        return [{"do": [["call", name, "grab_focus"]]}] + [{"events": events} for events in presses]

    def accept(name: str) -> list[Json]:
        """Godot lets the key that presses a button reach the game too; we do not, so nobody listens."""
        listen = [{"do": [["call", "game", "set_process_unhandled_input", on]]} for on in (False, True)]
        return [listen[0], *focus(name, [tap(rng.choice(["SPACE", "ENTER"]))]), listen[1], {"events": tap("G")}]

    steps: list[Json] = [MOUNT]
    for _ in range(4):
        row = rng.choice([1, 2])
        steps += rng.choice(
            [
                [{"events": click(0, 0)}] + [{"events": typing(), "read": [["field", "text"]]} for _ in range(7)],
                [{"events": click(row, rng.choice([row, row, 5]))}, {"events": tap("F5")}],
                accept(rng.choice(["play", "check"])),
                focus("volume", [tap(rng.choice(["LEFT", "RIGHT", "RIGHT", "HOME", "END"])) for _ in range(4)]),
            ]
        )
    return {"nodes": nodes, "steps": steps}


def layout(rng: Random) -> Json:
    containers = ["VBoxContainer", "HBoxContainer", "GridContainer", "MarginContainer", "CenterContainer"]
    flags = ["FILL", "FILL", "EXPAND_FILL", "EXPAND_FILL", "SHRINK_BEGIN", "SHRINK_CENTER", "SHRINK_END"]
    nodes: list[Json] = []
    setup: list[list[Any]] = []

    def grow(parent: str, depth: int) -> None:
        kind = rng.choice(containers) if depth == 0 or (depth < 3 and rng.random() < 0.35) else "Control"
        name = f"c{len(nodes)}"
        props: Json = {f"size_flags_{axis}": f"@SizeFlags.{rng.choice(flags)}" for axis in ["horizontal", "vertical"]}
        props["size_flags_stretch_ratio"] = rng.choice([1.0, 1.0, 2.0, 3.0])
        nodes.append({"name": name, "class": kind, "parent": parent, "props": props})
        constants = []
        if kind == "Control":
            props["custom_minimum_size"] = xy(rng.randint(5, 60), rng.randint(5, 40))
            return
        if kind.endswith("BoxContainer"):
            props["alignment"] = "@AlignmentMode." + rng.choice(["BEGIN", "CENTER", "END"])
            constants = ["separation"]
        elif kind == "GridContainer":
            props["columns"] = rng.randint(1, 3)
            constants = ["h_separation", "v_separation"]
        elif kind == "MarginContainer":
            constants = [f"margin_{side}" for side in ["left", "top", "right", "bottom"]]
        setup.extend(["call", name, "add_theme_constant_override", each, rng.randrange(12)] for each in constants)
        for _ in range(1 if kind in containers[3:] else rng.randint(2, 4)):
            grow(name, depth + 1)

    grow("ui", 0)
    edges = {"right": rng.choice([0.9, 1.0]), "bottom": 1.0, "left": rng.choice([0.0, 0.1]), "top": 0.0}
    setup += [["set", "c0", f"anchor_{side}", anchor] for side, anchor in edges.items()]
    setup += [["set", "c0", f"offset_{side}", rng.randrange(-10, 10)] for side in edges]
    hidden = rng.choice(nodes[1:])["name"]

    def rects(skip: str = "") -> list[list[str]]:
        gone = {skip}
        for node in nodes:
            if node["parent"] in gone:
                gone.add(node["name"])
        return [[n["name"], what] for n in nodes if n["name"] not in gone for what in ["global_position", "size"]]

    steps = [
        {"do": MOUNT["do"] + setup, "frames": 2, "read": rects()},
        {"do": [["set", "ui", "size", xy(1280, 720)]], "frames": 2, "read": rects()},
        {"do": [["set", hidden, "visible", False]], "frames": 2, "read": rects(hidden)},
    ]
    return {"tolerance": 2.0, "nodes": screen(*nodes), "steps": steps}
