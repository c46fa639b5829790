"""Seeded scenarios that both engines can play. To record Godot's answers again: python -m tests.navigation.scenarios"""

import json
from itertools import product
from pathlib import Path
from random import Random

import framework as fw
from tests.godot.record import play_in_godot

HERE = Path(__file__).parent
ANSWERS = HERE / "in_godot.jsonl"
SIDE = 6


class Maker:
    """Levels are laid out in metres. In 2D, a metre is 32 pixels."""

    def __init__(self, name):
        self.random, self.flat = Random(name), name.split("-")[1] == "2d"
        self.unit, self.suffix = (32, "2D") if self.flat else (1, "3D")

    def at(self, x, z, y=0.0):
        return {"at": [round(each * self.unit, 3) for each in ((x, z) if self.flat else (x, y, z))]}

    def anywhere(self, beyond=1):
        x, z = (self.random.uniform(-beyond, 3 * SIDE + beyond) for _ in range(2))
        return self.at(x, z, self.random.uniform(0, 1))

    def node(self, kind, *children, **properties):
        return {"new": kind + self.suffix, **properties, "children": children}

    def region(self, *children, **settings):
        kind = "Polygon" if self.flat else "Mesh"
        return self.node(
            "NavigationRegion", *children, **{f"navigation_{kind.lower()}": {"new": f"Navigation{kind}", **settings}}
        )

    def level(self):
        """A crooked grid with holes, as two regions that touch or nearly do, and two links."""
        shake, grid = self.random.uniform, list(product(range(SIDE + 1), repeat=2))
        corners = [(3 * x + shake(-0.5, 0.5), 3 * z + shake(-0.5, 0.5), shake(0, 0.8)) for x, z in grid]
        halves = [], []
        for x, z in product(range(SIDE), repeat=2):
            a, b, c, d = (grid.index(each) for each in ((x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)))
            if shake(0, 1) > 0.25:
                halves[x >= SIDE // 2].extend(
                    [[a, b, c, d]] if self.flat and shake(0, 1) < 0.5 else [[a, b, c], [a, c, d]]
                )
        regions = [self.region(vertices=[self.at(*each) for each in corners], polygons=half) for half in halves]
        regions[1] |= {
            "position": self.at(self.random.choice((0, 0.02)), 0),
            "travel_cost": self.random.choice((1, 1, 2)),
        }
        middles = [
            [sum(corners[at][axis] for at in each) / len(each) for axis in range(3)] for each in halves[0] + halves[1]
        ]
        ends = [self.at(*each) for each in self.random.sample(middles, 4)]
        one_way = {"bidirectional": False, "navigation_layers": 2}
        links = (self.node("NavigationLink", start_position=ends[at], end_position=ends[at + 1]) for at in (0, 2))
        return [*regions, next(links), next(links) | one_way]

    def paths(self):
        regions = self.level()
        for region in regions[:2]:
            region["navigation_layers"] = 3
        asked = [
            ["map_get_path", self.anywhere(), self.anywhere(), at > 0, self.random.choice((1, 3))] for at in range(6)
        ]
        asked.append(["map_get_closest_point", self.anywhere(4)])
        if not self.flat:
            asked += [["map_get_closest_point_to_segment", self.at(9, 9, 9), self.anywhere(4), False] for _ in range(2)]
        return {"nodes": regions, "questions": asked}

    def walk(self):
        near = {
            name: self.random.uniform(0.2, 1) * self.unit
            for name in ("path_desired_distance", "target_desired_distance")
        }
        body = self.node("Node", self.node("NavigationAgent", **near), position=self.anywhere(0))
        return {"nodes": [*self.level(), body], "walk": self.anywhere(0), "speed": 0.15 * self.unit}

    def crowd(self):
        shake, choose, bodies, targets = self.random.uniform, self.random.choice, [], []
        in_air = not self.flat and choose((False, True))
        for x, z in product((-3, 0, 3), (-2, 2)):
            settings = {"radius": shake(0.3, 0.7) * self.unit, "max_speed": 4 * self.unit, "avoidance_enabled": True}
            settings |= {"avoidance_priority": choose((0.5, 1, 1)), "avoidance_mask": choose((1, 3, 3))}
            settings |= {"avoidance_layers": choose((1, 1, 2)), **({"use_3d_avoidance": True} if in_air else {})}
            place = self.at(x + shake(-0.5, 0.5), z + shake(-0.5, 0.5), shake(0, 1.5))
            bodies.append(self.node("Node", self.node("NavigationAgent", **settings), position=place))
            targets.append(self.at(-3 * x + shake(-1, 1), -3 * z))
        rock = self.node("NavigationObstacle", radius=0.4 * self.unit, position=self.at(shake(-1, 1), 0))
        return {"nodes": [*bodies, rock], "crowd": targets, "ticks": 45}

    def graph(self):
        shake, pick = self.random.uniform, lambda: self.random.sample(range(16), 2)
        calls = [["add_point", at, self.anywhere(), round(shake(1, 2), 2)] for at in range(16)]
        calls += [["connect_points", *pick(), shake(0, 1) < 0.7] for _ in range(24)]
        calls += [["disconnect_points", *pick(), shake(0, 1) < 0.5] for _ in range(8)]
        calls += [["set_point_disabled", at, True] for at in pick()]
        calls += [["get_id_path", *pick(), shake(0, 1) < 0.5] for _ in range(10)]
        calls += [["are_points_connected", *pick(), shake(0, 1) < 0.5] for _ in range(6)]
        calls += [["get_closest_point", self.anywhere()], ["get_closest_position_in_segment", self.anywhere()]]
        calls += [["get_point_path", *pick(), True], ["remove_point", 7], ["get_available_point_id"]]
        return {"nodes": [{"new": "AStar" + self.suffix}], "calls": calls}

    def bake(self):
        """Boxes on a floor. The points that are asked about show where the edges of the baked mesh are."""
        shake, boxes = self.random.uniform, []
        for x, z in product((4.5, 13.5), repeat=2):
            turn = shake(0, 3) if self.flat else {"at": [0, shake(0, 3), 0]}
            boxes.append(self.box(self.at(shake(1, 4), shake(0.5, 1), 3), position=self.at(x, z, 1.5), rotation=turn))
        if self.flat:
            region = self.region(*boxes, outlines=[[self.at(*each) for each in ((0, 0), (18, 0), (18, 18), (0, 18))]])
        else:
            region = self.region(*boxes, self.box(self.at(18, 18, 1), position=self.at(9, 9, -0.5)))
        asked = [
            ["map_get_closest_point", self.at(x + shake(-1, 1), z + shake(-1, 1))]
            for x, z in product((-1, 4.5, 13.5), repeat=2)
        ]
        return {
            "nodes": [region],
            "bake": "bake_navigation_" + ("polygon" if self.flat else "mesh"),
            "questions": asked,
        }

    def box(self, size, **properties):
        shape = {"new": "RectangleShape2D" if self.flat else "BoxShape3D", "size": size}
        return self.node("StaticBody", self.node("CollisionShape", shape=shape), **properties)


def scenario(name):
    """By a name such as `paths-2d-7`."""
    maker = Maker(name)
    return {"flat": maker.flat} | getattr(maker, name.split("-")[0])()


def value(given):
    if isinstance(given, list | tuple):
        return [value(each) for each in given]
    if not isinstance(given, dict):
        return given
    if "at" in given:
        return (fw.Vector2 if len(given["at"]) == 2 else fw.Vector3)(*given["at"])
    made = getattr(fw, given["new"])(
        **{name: value(each) for name, each in given.items() if name not in ("new", "children")}
    )
    for child in given.get("children", ()):
        made.add_child(value(child))
    return made


def walk(body, target, speed):
    agent, heard = body.get_child(0), []
    for name in "path_changed", "target_reached", "navigation_finished":
        getattr(agent, name).connect(lambda name=name: heard.append([tick, name]))
    agent.waypoint_reached.connect(lambda at: heard.append([tick, "waypoint_reached", at["position"], at["type"]]))
    agent.link_reached.connect(
        lambda at: heard.append([tick, "link_reached", at["link_entry_position"], at["link_exit_position"]])
    )
    agent.target_position, tick = target, 0
    while tick < 400 and not agent.is_navigation_finished():
        body.position = body.position.move_toward(agent.get_next_path_position(), speed)
        tick += 1
    return [*heard, [agent.is_target_reached(), body.position]]


def crowd(bodies, targets, ticks):
    for body, target in zip(bodies, targets, strict=True):
        body.get_child(0).target_position = target
        body.get_child(0).velocity_computed.connect(
            lambda safe, body=body: body.set("position", body.position + safe / 60)
        )
    for _ in range(ticks):
        for body, target in zip(bodies, targets, strict=True):
            body.get_child(0).velocity = body.position.direction_to(target) * body.get_child(0).max_speed * 0.8
        bodies[0].get_tree().step()
    return [body.position for body in bodies]


def play(given):
    """What record.gd does in Godot."""
    tree, nodes = fw.SceneTree(), value(given["nodes"])
    if "calls" in given:
        return [getattr(nodes[0], name)(*value(arguments)) for name, *arguments in given["calls"]]
    for node in nodes:
        tree.root.add_child(node)
        if "bake" in given:
            getattr(node, given["bake"])(False)
    if "walk" in given:
        return walk(nodes[-1], value(given["walk"]), given["speed"])
    if "crowd" in given:
        return crowd(nodes[: len(given["crowd"])], value(given["crowd"]), given["ticks"])
    server = tree.service(fw.NavigationServer2D if given["flat"] else fw.NavigationServer3D)
    return [getattr(server, name)(server.get_maps()[0], *value(arguments)) for name, *arguments in given["questions"]]


def record(names):
    return dict(zip(names, play_in_godot([scenario(name) for name in names], HERE / "record.gd"), strict=True))


def recorded():
    return dict(json.loads(line) for line in ANSWERS.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in record(list(recorded())).items())
    ANSWERS.write_text("".join(lines), encoding="utf-8")
