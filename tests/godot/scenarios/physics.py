"""Characters and areas."""

from __future__ import annotations

from random import Random
from typing import Any

from tests.godot.scenarios.parts import MOUNT, Json, xy


def movement(rng: Random) -> Json:
    nodes: list[Json] = [{"name": "top", "class": "Node2D"}]

    def body(name: str, kind: str, at: Json, shape: Json, **props: Any) -> Json:
        node = {"name": name, "class": kind, "parent": "top", "props": {"position": at}}
        collider = {"name": f"{name}_shape", "class": "CollisionShape2D", "parent": name}
        nodes.extend([node, collider | {"props": {"shape": shape} | props}])
        return node

    def box(width: float, height: float) -> Json:
        return {"new": "RectangleShape2D", "size": xy(width, height)}

    for i in range(8):
        body(f"floor{i}", "StaticBody2D", xy(100 * i + 50, 520), box(100, 40))
    for name, x in [("west", -20), ("east", 820)]:
        body(name, "StaticBody2D", xy(x, 200), box(40, 700))
    for i, x in enumerate(rng.sample([100, 250, 550, 700], 3)):
        kind = rng.choice(["crate", "ceiling", "ledge", "ramp"])
        if kind == "crate":
            body(f"crate{i}", "StaticBody2D", xy(x, 485), box(90, 30))
        elif kind == "ceiling":
            body(f"ceiling{i}", "StaticBody2D", xy(x, 420), box(130, 20))
        elif kind == "ledge":
            body(f"ledge{i}", "StaticBody2D", xy(x, 445), box(130, 10), one_way_collision=True)
        else:
            points = [xy(-70, 0), xy(0, -rng.choice([20, 40, 140])), xy(70, 0)]
            body(f"ramp{i}", "StaticBody2D", xy(x, 500), {"new": "ConvexPolygonShape2D", "points": points})
    shape = rng.choice([box(20, 30), box(20, 30), {"new": "CapsuleShape2D", "radius": 10.0, "height": 32.0}])
    body("hero", "CharacterBody2D", xy(400, 300), shape).update(role="walker", hooks=["_physics_process"])
    reads = [["hero", what] for what in ["position", "is_on_floor", "is_on_wall"]]
    steps: list[Json] = [{"do": MOUNT["do"], "frames": 60, "read": reads}]
    heading = rng.choice([-1, 1])
    for _ in range(5):
        run = heading * rng.choice([0, 110, 170, 230, -110])
        moves = [["set", "hero", "run", run], ["set", "hero", "jump", rng.choice([0, 300, 420])]]
        steps.append({"do": moves, "frames": 70, "read": reads})
    return {"tolerance": 4.0, "nodes": nodes, "steps": steps}


def areas(rng: Random) -> Json:
    def place() -> Json:
        return xy(round(rng.uniform(0, 140), 2), round(rng.uniform(0, 100), 2))

    def change() -> list[Any]:
        name = rng.choice(list(kinds))
        return rng.choice(
            [["set", name, "position", place()]] * 4
            + [
                ["set", name, "rotation", round(rng.uniform(0, 3), 2)],
                ["set", f"{name}_shape", "position", xy(rng.randint(-40, 40), 0)],
                ["set", f"{name}_shape", "disabled", rng.random() < 0.5],
                ["set", name, rng.choice(["collision_layer", "collision_mask"]), rng.randrange(4)],
                ["set", name, "process_mode", rng.choice(["@ProcessMode.DISABLED", "@ProcessMode.INHERIT"])],
                rng.choice([["remove", name], ["add", name, "top"], ["add", name, "top"], ["queue_free", name]]),
            ]
        )

    switch = rng.choice(["monitoring", "monitorable"])  # set once: changing either makes Godot's overlaps blink
    kinds = {"a0": "Area2D", "a1": "Area2D", "b0": "CharacterBody2D", "b1": "CharacterBody2D"}
    if switch == "monitoring":  # In Godot an area that is not monitorable is blind to static bodies.
        kinds["wall"] = "StaticBody2D"
    nodes: list[Json] = [{"name": "top", "class": "Node2D"}]
    for name, kind in kinds.items():
        props = {"position": place(), "collision_layer": rng.choice([1, 1, 2, 3]), "collision_mask": rng.choice([1, 3])}
        nodes.append({"name": name, "class": kind, "parent": "top", "props": props})
        if kind == "Area2D":
            nodes[-1]["signals"] = ["body_entered", "body_exited", "area_entered", "area_exited"]
            props[switch] = rng.random() < 0.75
        shapes = [
            {"new": "RectangleShape2D", "size": xy(rng.randint(20, 110), rng.randint(20, 70))},
            {"new": "CircleShape2D", "radius": float(rng.randint(10, 45))},
            {"new": "CapsuleShape2D", "radius": 10.0, "height": float(rng.randint(30, 90))},
            {"new": "ConvexPolygonShape2D", "points": [xy(-40, 20), xy(rng.randint(-30, 30), -40), xy(40, 20)]},
        ]
        # One shape each: Godot reports an exit and an entry when the overlap passes from one shape to another.
        collider = {"name": f"{name}_shape", "class": "CollisionShape2D", "parent": name}
        nodes.append(collider | {"props": {"shape": rng.choice(shapes)}})
    # Godot's signals come a tick after ours, so each step lasts long enough for both.
    # It misses many changes until the area next moves, so the areas never quite rest.
    stir = [["call", name, "translate", xy(0.001, 0)] for name in ["a0", "a1"]]
    steps = [{"do": [change(), *stir] if i else MOUNT["do"], "frames": 3} for i in range(16)]
    return {"unordered": True, "nodes": nodes, "steps": steps}
