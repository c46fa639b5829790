"""Characters, areas, rays, rigid bodies, tile maps and path finding."""

import framework as fw
from tests.benchmarks.harness import best, workload
from tests.support.physics import add, box


class Walker(fw.CharacterBody2D):
    direction = 1.0

    def _physics_process(self, delta):
        self.velocity = fw.Vector2(120.0 * self.direction, self.velocity.y + 980.0 * delta)
        self.move_and_slide()
        if self.is_on_wall():
            self.direction = -self.direction


class Player(Walker):
    count = 0

    def _unhandled_input(self, event):
        self.count += 1


class Ticker(fw.Node2D):
    count = 0

    def _process(self, delta):
        self.count += 1


def level(floors, tiles):
    tree = fw.SceneTree()
    for row in range(floors):
        for column in range(tiles):
            add(tree, fw.StaticBody2D(), (32 * column, 128 * row), box(32, 32))
        for column in (0, tiles - 1):
            add(tree, fw.StaticBody2D(), (32 * column, 128 * row - 32), box(32, 32))
    return tree


def add_walker(tree, walker, i, shape=None):
    walker.collision_layer = 2
    return add(tree, walker, (64 + 7 * i % 1400, 128 * (i % 10) - 30), shape or box(16, 24))


def frame_time(tree, warm_up=30):
    fw.Driver(tree).step(warm_up)
    return best(tree.step)


@workload(200)
def characters(size):
    """One tick of boxes that walk under gravity and turn at walls, on ten floors of static boxes."""
    tree = level(10, 48)
    walkers = [add_walker(tree, Walker(), i) for i in range(size)]
    spent = frame_time(tree)
    assert all(walker.is_on_floor() for walker in walkers)
    return spent


@workload(20)
def steps(size):
    """One frame with a character, counter nodes and a key event."""
    tree = level(1, 8)
    player = add_walker(tree, Player(), 0)
    for _ in range(size):
        tree.root.add_child(Ticker())
    events = [fw.InputEventKey(keycode=fw.Key.A, pressed=pressed) for pressed in (True, False)]
    fw.Driver(tree).step(30)

    def two_frames():
        for event in events:
            tree.input.parse_input_event(event)
            tree.input.flush_buffered_events()
            tree.step()

    spent = best(two_frames) / 2
    assert player.count > 0 and player.is_on_floor()
    return spent
