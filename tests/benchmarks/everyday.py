"""Ordinary game code, written as a tutorial would write it. godot/everyday.gd is the same work in Godot.

The games are fixed: make the framework faster, and leave them alone.
python -m tests.benchmarks.everyday WORKLOAD SIZE times one; `python -m tests.benchmarks` compares them all.
"""

import gc
import json
import math
import sys
import tempfile
import time
import timeit
from pathlib import Path

import framework as fw
from framework import Vector2, Vector3


class Feeler(fw.RayCast2D):
    hits = 0

    def _physics_process(self, delta):
        self.position += Vector2(delta, 0)
        if self.is_colliding():
            self.hits += 1


class Boid(fw.Node2D):
    velocity = Vector2(30, 0)
    target = None

    def _process(self, delta):
        wanted = (self.target.global_position - self.global_position).normalized() * 80.0
        self.velocity = self.velocity.lerp(wanted, 2.0 * delta).limit_length(80.0)
        self.position += self.velocity * delta
        self.rotation = self.velocity.angle()


class Flyer(fw.Node3D):
    velocity = Vector3(0.3, 0.1, 0.2)

    def _process(self, delta):
        self.position += self.velocity * delta
        self.rotate_y(delta)


class Walker3D(fw.CharacterBody3D):
    angle = 0.0

    def _physics_process(self, delta):
        self.angle += delta
        self.velocity = Vector3(math.cos(self.angle), self.velocity.y - 9.8 * delta, math.sin(self.angle))
        self.move_and_slide()


class Pacer(fw.Node2D):
    ticks = 0
    animator = None

    def _process(self, delta):
        self.ticks += 1
        if self.ticks % 30 == 0:
            self.animator.play("run" if self.ticks % 60 == 0 else "walk", 0.25)


class Stroller(fw.Node2D):
    ticks = 0
    animator = None

    def _process(self, delta):
        self.ticks += 1
        self.animator["parameters/walk/blend_position"] = Vector2(0.6, 0).rotated(self.ticks * 0.05)
        if self.ticks % 60 == 0:
            self.animator["parameters/playback"].travel("idle" if self.ticks % 240 == 0 else "walk")


class Enemy(fw.Area2D):
    health = 2
    game = None

    def _physics_process(self, delta):
        self.position += self.position.direction_to(self.game.hero.position) * 20.0 * delta

    def hurt(self):
        self.health -= 1
        self.modulate = fw.Color.RED
        self.create_tween().tween_property(self, "modulate", fw.Color.WHITE, 0.2)
        if self.health == 0:
            self.game.kills += 1
            self.game.call_deferred(self.game.spawn_enemy)
            self.queue_free()


class Bullet(fw.Area2D):
    velocity = Vector2.ZERO
    life = 2.0

    def _ready(self):
        self.area_entered.connect(self.on_hit)

    def _physics_process(self, delta):
        self.position += self.velocity * delta
        self.life -= delta
        if self.life < 0.0:
            self.queue_free()

    def on_hit(self, enemy):
        if not self.is_queued_for_deletion():
            enemy.hurt()
            self.queue_free()


class Survivors(fw.Node2D):
    kills = spawned = shots = 0

    def _ready(self):
        self.hero, self.score = self.add_child(fw.Node2D()), self.add_child(fw.Label())
        self.circle = fw.CircleShape2D(radius=10)

    def place(self, area, at, layer, mask):
        area.position, area.collision_layer, area.collision_mask = at, layer, mask
        area.add_child(fw.CollisionShape2D(shape=self.circle))
        area.add_child(fw.Sprite2D())
        self.add_child(area)

    def spawn_enemy(self):
        self.spawned += 1
        self.place(Enemy(game=self), Vector2.from_angle(2.4 * self.spawned) * (400 + self.spawned * 37 % 700), 2, 0)

    def _physics_process(self, delta):
        for _ in range(2):
            self.shots += 1
            self.place(Bullet(velocity=Vector2.from_angle(0.7 * self.shots) * 500.0), self.hero.position, 0, 2)
        self.score.text = f"Kills: {self.kills}"


class Counter(fw.Node):
    pinged = fw.Signal[int]()
    count = 0

    def bump(self, value=1):
        self.count += value


def best(run):
    timer, count = timeit.Timer(run, gc.enable, time.process_time), 1
    while timer.timeit(count) < 0.04:
        count *= 2
    return min(timer.repeat(5, count)) / count * 1e9


def mean_frame(tree, count):
    return timeit.Timer(tree.step, gc.enable, time.process_time).timeit(count) / count * 1e9


def frames(tree, count):
    for _ in range(count):
        tree.step()


def spawn(tree, kind, count):
    return [tree.root.add_child(kind()) for _ in range(count)]


def with_box(tree, body, at, size):
    body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=size)))
    body.position = at
    return tree.root.add_child(body)


def survivors(tree, size):
    game = tree.root.add_child(Survivors())
    for _ in range(size):
        game.spawn_enemy()
    frames(tree, 90)
    return mean_frame(tree, 180), game.kills > 20


def steering(tree, size):
    target, flock = spawn(tree, fw.Node2D, 2)
    flock.position = (5, 5)
    for i in range(size):
        flock.add_child(Boid(target=target, position=Vector2(i % 100, i / 100) * 9))
    return best(tree.step), flock.get_child(0).rotation


def move_3d(tree, size):
    nodes = spawn(tree, Flyer, size)
    return best(tree.step), nodes[0].position.x > 0


def tweens(tree, size):
    nodes = spawn(tree, fw.Node2D, size)
    for node in nodes:
        node.create_tween().tween_property(node, "position", Vector2(9, 9), 1e4).set_trans(fw.TransitionType.SINE)
    return best(tree.step), nodes[0].position.x > 0


def tween_churn(tree, size):
    nodes = spawn(tree, fw.Node2D, size)

    def run():
        for node in nodes:
            node.create_tween().tween_property(node, "modulate:a", 0.5, 0.01)
        frames(tree, 2)

    return best(run), nodes[0].modulate.a == 0.5


def animations(tree, size):
    tracks = {":position": {0: (0, 0), 1: (9, 9)}, ":rotation": {0: 0.0, 1: 3.0}}
    animation = fw.Animation(tracks=tracks, loop_mode=fw.LoopMode.LINEAR)
    nodes = spawn(tree, fw.Node2D, size)
    for node in nodes:
        node.add_child(fw.AnimationPlayer(animations={"go": animation})).play("go")
    frames(tree, 5)
    is_moving = nodes[0].rotation > 0
    return best(tree.step), is_moving


def cross_fades(tree, size):
    animations = {
        name: fw.Animation(
            tracks={":position": {0: (0, 0), 1: (9, i)}, ":rotation": {0: 0.0, 1: 3.0}}, loop_mode=fw.LoopMode.LINEAR
        )
        for i, name in enumerate(("walk", "run"))
    }
    nodes = spawn(tree, Pacer, size)
    for i, node in enumerate(nodes):
        node.ticks, node.animator = i, node.add_child(fw.AnimationPlayer(animations=animations))
    frames(tree, 40)
    is_moving = nodes[0].rotation > 0
    return mean_frame(tree, 120), is_moving


def animation_trees(tree, size):
    names = "idle", "left", "right", "up", "down"
    animations = {
        name: fw.Animation(
            tracks={":position": {0: (0, 0), 1: (9, i)}, ":rotation": {0: 0.0, 1: 3.0}},
            steps={":z_index": {0: i, 0.5: i + 1}},
            loop_mode=fw.LoopMode.LINEAR,
        )
        for i, name in enumerate(names)
    }
    walk = fw.AnimationNodeBlendSpace2D(points=list(zip([(-1, 0), (1, 0), (0, -1), (0, 1)], names[1:], strict=True)))
    machine = fw.AnimationNodeStateMachine(states={"idle": "idle", "walk": walk})
    machine.add_transition("Start", "idle", fw.AnimationNodeStateMachineTransition(advance_mode=fw.AdvanceMode.AUTO))
    machine.add_transition("idle", "walk", fw.AnimationNodeStateMachineTransition(xfade_time=0.2))
    machine.add_transition("walk", "idle", fw.AnimationNodeStateMachineTransition(xfade_time=0.2))
    nodes = spawn(tree, Stroller, size)
    for i, node in enumerate(nodes):
        node.ticks, node.animator = i, node.add_child(fw.AnimationTree(animations=animations, tree_root=machine))
    frames(tree, 5)
    is_moving = nodes[1].rotation > 0
    return mean_frame(tree, 120), is_moving


def timers(tree, size):
    counter = tree.root.add_child(Counter())
    for i, timer in enumerate(spawn(tree, fw.Timer, size)):
        timer.timeout.connect(counter.bump)
        timer.start(0.2 + 0.01 * (i % 50))
    frames(tree, 30)
    return mean_frame(tree, 120), counter.count


def repeated(statement, **names):
    return min(timeit.Timer(statement, gc.enable, time.process_time, names).repeat(5, 50_000)) / 50_000 * 1e9


def signals(tree, size):
    counter = tree.root.add_child(Counter())
    counter.pinged.connect(counter.bump)
    return repeated("counter.pinged.emit(1)", counter=counter), counter.count


def get_node(tree, size):
    holder = tree.root.add_child(fw.Node(name="Body"))
    for _ in range(size):
        last = holder.add_child(fw.Node())
    last.name = "Sprite"
    return repeated('root.get_node("Body/Sprite")', root=tree.root), tree.root.get_node("Body/Sprite") is last


def instantiate(tree, size):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "enemy.yaml")
        path.write_text(
            "type: CharacterBody2D\nchildren:\n"
            "  Shape: {type: CollisionShape2D, shape: {type: RectangleShape2D, size: [16, 24]}}\n"
            "  Sprite: {type: Sprite2D}\n  Timer: {type: Timer}\n  Marker: {type: Marker2D}\n"
        )
        scene = fw.load_scene(path)

        def run():
            for j in range(size):
                node = scene.instantiate()
                node.position = Vector2(40 * j, 0)
                tree.root.add_child(node).queue_free()
            tree.step()

        return best(run) / size, scene.instantiate().get_child_count() == 4


def rays(tree, size):
    for row in range(10):
        for x, y in [(32 * column, 0) for column in range(48)] + [(0, -32), (32 * 47, -32)]:
            with_box(tree, fw.StaticBody2D(), (x, 128 * row + y), (32, 32))
    nodes = spawn(tree, Feeler, size)
    for i, ray in enumerate(nodes):
        ray.position, ray.target_position = (64 + i % 1400, 128 * (i % 10) - 60), (0, 100)
    return best(tree.step), nodes[0].hits


def rigid(tree, size):
    with_box(tree, fw.StaticBody2D(), (0, 16), (100000, 32))
    places = [(40 * (i >> 2), -10 - 20 * (i & 3)) for i in range(size)]
    crates = [with_box(tree, fw.RigidBody2D(can_sleep=False), at, (20, 20)) for at in places]
    frames(tree, 60)
    return best(tree.step), abs(crates[3].position.y + 70) < 5


def characters_3d(tree, size):
    tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=(400, 1, 400))))
    for i in range(1, size + 1):
        walker = Walker3D(fw.BoxShape3D(size=(0.6, 1.8, 0.6)), position=(4 * (i % 20), 1.5, 4 * (i // 20)))
        tree.root.add_child(walker).collision_layer = 2
    frames(tree, 30)
    return best(tree.step), walker.is_on_floor()


def astar(tree, size):
    grid = fw.AStarGrid2D(region=fw.Rect2(0, 0, size, size))
    for x in range(5, size - 5, 10):
        for y in range(size - 3):
            grid.set_point_solid((x, y if x % 20 == 5 else size - 1 - y))

    def run():
        return grid.get_id_path((0, 0), (size - 1, size - 1))

    return best(run), len(run()) > size


def labels(tree, size):
    grid, counter = tree.root.add_child(fw.GridContainer(columns=10)), Counter()
    for _ in range(size):
        grid.add_child(fw.Label())

    def run():
        counter.bump(7)
        for label in grid.get_children():
            label.text = f"HP {counter.count * counter.count % 1999}"
        tree.step()

    return best(run), grid.get_child(1).position.x > 20


if __name__ == "__main__":
    cost, did_the_work = globals()[sys.argv[1]](fw.SceneTree(), int(sys.argv[2]))
    assert did_the_work
    print(json.dumps({"peer": "framework", "ns": cost}))
