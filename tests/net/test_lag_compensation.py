"""The host judges a shot by the world that its shooter saw."""

import math
from dataclasses import dataclass
from random import Random

import pytest

import framework as fw
from framework.movement.fields import pack_input
from framework.net.session.messages import Kind
from tests.support.network import BAD_LINK, Hero, Level, Party, create_tree, send_raw

pytestmark = pytest.mark.net

LOSSY = {"latency": 0.075, "loss": 0.1}


@dataclass(frozen=True)
class AimInput(fw.InputState):
    aim: fw.Vector2 = fw.Vector2.ZERO
    fire_pressed: bool = False


class AimControls(fw.InputController):
    wanted = fw.Vector2.ZERO

    @property
    def aim(self):
        return self.wanted


class Shooter(Hero):
    """It shoots at a point with its input, and in a direction with a call."""

    def _ready(self):
        super()._ready()
        self.input_type, self.controls, self.hits = AimInput, AimControls(), []

    def _physics_process(self, delta):
        if self.input_state.fire_pressed and self.multiplayer.is_server():
            self.hits.append(self.multiplayer.query_as_seen_by(self, self.look_at_point, self.input_state.aim))

    @fw.rpc
    def shoot(self, direction: fw.Vector2):
        self.hits.append(self.multiplayer.query_as_seen_by(self, self.cast, direction))

    def look_at_point(self, point):
        return self.cast(self.global_position.direction_to(point))

    def cast(self, direction):
        ray = fw.PhysicsRayQueryParameters2D.create(self.global_position, self.global_position + direction * 2000, 4)
        ray.collide_with_areas = True
        return self.get_world_2d().direct_space_state.intersect_ray(ray).get("collider")


def with_circle(body, radius=4):
    body.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=radius)))
    return body


class Range(Level):
    """A small target goes to and fro above the heroes."""

    hero_type, speed, is_placed_by_snapshots = Shooter, 200.0, True

    def _ready(self):
        super()._ready()
        self.target = self.mover = self.add_child(self.make_target())
        self.mover.position = (0, -200)
        listed = {"interpolated" if self.is_placed_by_snapshots else "properties": ["position"]}
        self.synchronizer = self.mover.add_child(fw.MultiplayerSynchronizer(**listed))

    def make_target(self):
        return with_circle(fw.StaticBody2D(collision_layer=4))

    def _physics_process(self, delta):
        if self.multiplayer.is_server():
            if self.mover.position.x * math.copysign(1, self.speed) > 150:
                self.speed = -self.speed
            self.mover.position += fw.Vector2(self.speed * delta, 0)


class Stepped(Range):
    is_placed_by_snapshots = False


class Hitbox(Range):
    def _ready(self):
        super()._ready()
        self.target = self.mover.add_child(with_circle(fw.Area2D(collision_layer=4, position=(30, -20))))

    def make_target(self):
        return fw.Node2D()


def fire(party, how, target=None):
    """Aims at just what the client shows."""
    scene = party.scenes[1]
    own, point = scene.hero(), (target or scene.target).global_position
    if how == "call":
        own.shoot.rpc_id(1, own.global_position.direction_to(point))
    else:
        own.controls.wanted = point
        party.client.input.set_key(fw.Key.F, True)
        party.client.input.set_key(fw.Key.F, False)


def count_hits(party, how, shots=20, delta=1 / 60, strafes=False):
    chance = Random(1)
    party.step(round(0.7 / delta), delta)
    for _ in range(shots):
        fire(party, how)
        if strafes:
            goes_left = chance.random() < 0.5
            party.client.input.set_key(fw.Key.A, goes_left)
            party.client.input.set_key(fw.Key.D, not goes_left)
        party.step(round(chance.uniform(0.15, 0.3) / delta), delta)
    hits = party.scenes[0].hero(2).hits
    party.wait_until(lambda: len(hits) == shots)
    return sum(hit is party.scenes[0].target for hit in hits)


@pytest.mark.parametrize("how", ["input", "call"])
@pytest.mark.parametrize(("scene", "link"), [(Range, LOSSY), (Hitbox, BAD_LINK), (Stepped, BAD_LINK)])
def test_shots_aimed_at_what_the_client_shows_hit(how, scene, link):
    assert count_hits(Party(1, scene, seed=1, **link), how, strafes=scene is Range) >= 19


def test_with_no_rewind_they_miss():
    party = Party(1, Range, seed=1, **LOSSY)
    party.host.multiplayer.max_rewind = 0
    assert count_hits(party, "input", shots=5) == 0


@pytest.mark.parametrize("how", ["input", "call"])
def test_a_shooter_on_a_platform_hits_another_player(how):
    class Ferry(Range):
        def _ready(self):
            super()._ready()
            self.mover.position, self.mover.collision_layer = (0, 40), 1

        def make_target(self):
            ferry = fw.AnimatableBody2D()
            ferry.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(600, 10))))
            return ferry

    party = Party(2, Ferry, seed=2, **LOSSY)
    for scene in party.scenes:
        scene.target = scene.hero(3).add_child(with_circle(fw.Area2D(collision_layer=4, position=(0, -80))))
    party.clients[1].input.set_key(fw.Key.SPACE, True)
    assert count_hits(party, how, shots=8) == 8


def test_a_ray_cast_node_and_a_turning_pawn_in_3d():
    class Hall(fw.Node3D):
        def _ready(self):
            self.target = self.add_child(fw.Pawn3D(fw.BoxShape3D(), position=(0, 0, -10), collision_layer=2))
            self.target.movement = fw.FirstPersonMovement(gravity=0)
            self.target.controls = fw.Controls(move_direction=fw.Vector2.UP)
            self.target.add_child(fw.MultiplayerSynchronizer())
            self.hand = self.target.add_child(fw.Area3D(fw.SphereShape3D(radius=0.05), position=(1, 0, 0)))
            self.ray, self.hits = self.add_child(fw.RayCast3D(collide_with_areas=True, enabled=False)), []

        def _physics_process(self, delta):
            if self.multiplayer.is_server():
                self.target.yaw += 2 * delta

        @fw.rpc("any_peer")
        def shoot(self, point: fw.Vector3):
            self.ray.target_position, before = point * 2, (self.target.transform, self.target.get_state())
            self.multiplayer.query_as_seen_by(self.multiplayer.get_remote_sender_id(), self.ray.force_raycast_update)
            self.hits.append(self.ray.get_collider())
            assert (self.target.transform, self.target.get_state()) == before

    party = Party(1, Hall, seed=1, **BAD_LINK)
    host, client = party.scenes
    for _ in range(10):
        party.step(9)
        client.shoot.rpc_id(1, client.hand.global_position)
    party.wait_until(lambda: len(host.hits) == 10)
    assert all(hit is host.hand for hit in host.hits) and not party.host.multiplayer.dropped


def look(party, peer_id=2):
    """Where that peer last saw the target."""
    return party.host.multiplayer.query_as_seen_by(peer_id, lambda: party.scenes[0].target.position)


@pytest.mark.parametrize("bound", [0.1, 0.4])
def test_nothing_that_a_client_sends_looks_back_past_the_bound(bound):
    class Straight(Range):
        def _physics_process(self, delta):
            self.mover.position += fw.Vector2(self.multiplayer.is_server(), 0)  # a pixel for each tick

        @fw.rpc("any_peer")
        def measure(self):
            ages.append(self.target.position.x - look(party).x)

    party, chance, ages = Party(1, Straight), Random(1), []
    party.host.multiplayer.max_rewind = bound
    party.step(90)
    party.client.paused = True  # so that only forged input arrives
    host, path = party.scenes[0], party.scenes[0].get_path()
    for tick in range(1_000, 1_200):
        start = (party.host.physics_frames - chance.randrange(-5, 60)) % 65_536 if tick % 4 else chance.getrandbits(16)
        view = start.to_bytes(2, "little") + chance.randbytes(3)
        send_raw(party.client, Kind.CALL, 1, 0, path, "measure", [], 0, view + chance.randbytes(tick % 20))
        send_raw(party.client, Kind.INPUT, 2, tick, [pack_input(AimInput())], view)
        party.step()
        ages.append(host.target.position.x - look(party).x)
    assert len(ages) == 400 and min(ages) >= 0 and bound * 60 - 3 <= max(ages) <= bound * 60
    assert not party.host.multiplayer.dropped


def test_all_is_put_back_with_no_signal_even_if_the_query_raises():
    party, heard = Party(2, Hitbox, latency=0.075), []
    party.clients[1].input.set_key(fw.Key.D, True)
    party.step(40)
    host = party.scenes[0]
    seen = party.host.multiplayer.query_as_seen_by(2, lambda: host.target.global_position)
    watcher = host.add_child(with_circle(fw.Area2D(position=seen, collision_mask=4)))
    watcher.area_entered.connect(heard.append)

    def describe():
        return [(each.global_transform, each.position) for each in host.find_children(kind=fw.Node2D)]

    def fail():
        assert describe() != before
        raise KeyError

    before, state = describe(), host.hero(3).get_state()
    with pytest.raises(KeyError):
        party.host.multiplayer.query_as_seen_by(host.hero(2), fail)
    assert describe() == before and host.hero(3).get_state() == state
    party.step()
    assert not heard


def test_what_was_spawned_since_is_not_there_and_what_was_freed_is_gone():
    class Walls(Range):
        def _ready(self):
            super()._ready()
            self.walls = self.add_child(fw.MultiplayerSpawner(spawn_function=self.make_wall))

        def make_wall(self, position):
            return with_circle(fw.StaticBody2D(collision_layer=4, position=position), 30)

    party = Party(1, Walls, latency=0.075)
    party.step(60)
    host, hero = party.scenes[0], party.scenes[0].hero(2)

    def shoot():
        return party.host.multiplayer.query_as_seen_by(hero, hero.cast, fw.Vector2.RIGHT)

    wall = host.walls.spawn(hero.position + fw.Vector2(100, 0))
    for _ in range(8):
        assert shoot() is None and hero.cast(fw.Vector2.RIGHT) is wall
        party.step()
    party.step(8)
    assert shoot() is wall
    party.host.multiplayer.query_as_seen_by(hero, host.target.free)
    wall.free()
    assert shoot() is None


def test_a_teleported_target_is_at_one_end_or_the_other():
    party = Party(1, type("Still", (Range,), {"speed": 0.0}), latency=0.075)
    party.step(60)
    party.scenes[0].target.position = (500, -200)
    party.scenes[0].synchronizer.reset_interpolation()
    seen = [party.step() or look(party).x for _ in range(40)]
    assert set(seen) == {0, 500} and seen == sorted(seen) and seen.count(0) > 12


def test_for_the_hosts_player_on_a_client_and_offline_it_only_calls_the_query():
    party = Party(1, Range, latency=0.075)
    party.step(40)
    for tree, peer_id in ((party.host, 1), (party.host, 99), (party.client, 2), (create_tree(None, Range), 1)):
        target = tree.current_scene.target
        assert tree.multiplayer.query_as_seen_by(peer_id, target.to_global, point=fw.Vector2.ZERO) == target.position


@pytest.mark.parametrize("name", ["max_rewind", "rejoin_seconds"])
def test_a_time_that_is_no_time_is_refused(tree, name):
    with pytest.raises(ValueError, match=name):
        setattr(tree.multiplayer, name, math.nan)


def test_a_query_may_ask_again_for_the_same_player_only():
    party = Party(2, Range, latency=0.075)
    ask = party.host.multiplayer.query_as_seen_by
    assert ask(2, look, party) == look(party) != party.scenes[0].target.position
    with pytest.raises(RuntimeError, match="another's view"):
        ask(2, look, party, 3)


def test_looking_back_changes_nothing_that_rigid_bodies_do():
    class Heap(Level):
        def _ready(self):
            super()._ready()
            self.balls = [with_circle(fw.RigidBody2D(position=(300 + 3 * n, 90 - 25 * n)), 10) for n in range(4)]
            for ball in self.balls:
                ball.freeze = not self.multiplayer.is_server()
                self.add_child(ball).add_child(fw.MultiplayerSynchronizer(interpolated=["position", "rotation"]))

    def play(looks):
        party = Party(1, Heap, latency=0.05)
        host, places = party.scenes[0], []
        for _ in range(150):
            party.step()
            if looks:
                party.host.multiplayer.query_as_seen_by(2, host.balls[0].move_and_collide, (0, 9), test_only=True)
            places += [(ball.transform, ball.linear_velocity, ball.sleeping) for ball in host.balls]
        return places

    assert play(looks=True) == play(looks=False)
