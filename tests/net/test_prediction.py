"""Remote players feel local, and everyone ends up agreeing."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

import pytest

import framework as fw
from framework.movement.fields import pack_input
from tests.support.network import BAD_LINK, GunInput, Hero, Level, Party, create_tree

pytestmark = pytest.mark.net


def heroes(party, peer_id=2):
    return [scene.hero(peer_id) for scene in party.scenes]


def play(party, ticks, seed):
    """The first client runs about and jumps whenever it stands. Returns how often it pressed jump."""
    chance, keys, hero, presses = random.Random(seed), party.client.input, heroes(party)[1], 0
    for _ in range(ticks):
        if chance.random() < 0.08:
            direction = chance.choice((-1, 0, 1))
            keys.set_key(fw.Key.A, direction < 0)
            keys.set_key(fw.Key.D, direction > 0)
        jumps = hero.is_on_floor() and not keys.is_key_pressed(fw.Key.SPACE) and chance.random() < 0.1
        if jumps or chance.random() < 0.2:
            keys.set_key(fw.Key.SPACE, jumps)
        presses += jumps
        party.step()
        assert not jumps or hero.velocity.y < 0, "the jump must show in the frame that it was pressed in"
    keys.release_all()
    party.step(240)
    return presses


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_bad_link_loses_and_doubles_no_jump(seed):
    party = Party(2, seed=seed, **BAD_LINK)
    party.step(60)
    presses = play(party, 10_000, seed)
    on_host, own, watched = heroes(party)
    assert presses > 150
    assert on_host.presses == on_host.jumps == own.jumps == presses
    assert on_host.get_state() == own.get_state() == watched.get_state()
    assert not any(tree.multiplayer.dropped for tree in (party.host, *party.clients))


@pytest.mark.parametrize("latency", [0, 0.075, 0.2])
def test_a_lone_pawn_on_a_clean_link_is_never_corrected(latency):
    party = Party(latency=latency)
    play(party, 1_000, seed=4)
    on_host, own = heroes(party)
    assert own.synchronizer.corrections == 0
    assert on_host.position == own.position != fw.Vector2(40, 0)


def test_only_the_authority_hears_its_keyboard():
    party = Party(2)
    party.step(60)
    party.host.input.set_key(fw.Key.A, True)
    party.clients[1].input.set_key(fw.Key.D, True)
    party.step(30)
    assert [hero.position.x for hero in heroes(party, 2)] == [40, 40, 40]
    assert all(hero.position.x > 100 for hero in heroes(party, 3))
    assert isinstance(heroes(party, 3)[0].controls, fw.NetworkInputController)


def test_a_push_on_the_host_is_rewound_into_the_prediction_once():
    party = Party(latency=0.075)
    party.step(60)
    on_host, own = heroes(party)
    party.client.input.set_key(fw.Key.D, True)
    party.step(30)
    on_host.position += fw.Vector2(-300, 0)
    positions = []
    for _ in range(30):
        party.step()
        positions.append(own.position.x)
    steps = sorted(after - before for before, after in pairwise(positions))
    assert steps == pytest.approx([-300 + 200 / 60] + [200 / 60] * 28)
    assert own.synchronizer.corrections == 1


def test_others_move_smoothly_over_a_bad_link():
    party = Party(2, seed=5, **BAD_LINK)
    party.step(180)
    party.client.input.set_key(fw.Key.D, True)
    party.step(60)
    watched, positions = heroes(party)[2], []
    for _ in range(150):
        party.step()
        positions.append(watched.position.x)
    steps = [(after - before) / (200 / 60) for before, after in pairwise(positions)]
    assert min(steps) >= 0
    assert sum(0.6 < step < 1.4 for step in steps) > 0.9 * len(steps)
    assert watched.velocity.x == pytest.approx(200)


def test_a_teleport_is_not_blended():
    party = Party(2)
    party.step(90)
    on_host, _, watched = heroes(party)
    on_host.position += fw.Vector2(500, 0)
    on_host.synchronizer.reset_interpolation()
    seen = set()
    for _ in range(40):
        party.step()
        seen.add(watched.position.x)
    assert seen == {40, 540}


def test_held_controls_let_go_when_input_stops():
    party = Party()
    party.client.input.set_key(fw.Key.D, True)
    party.step(60)
    on_host = heroes(party)[0]
    assert on_host.controls.move_direction.x == 1
    party.client.multiplayer.multiplayer_peer.kill()
    party.step(30)
    assert on_host.controls.move_direction == on_host.velocity == fw.Vector2.ZERO


def test_play_recovers_from_an_outage():
    party = Party(2, latency=0.05)
    party.step(60)
    party.client.input.set_key(fw.Key.D, True)
    party.network.loss = 1
    party.step(90)
    party.network.loss = 0
    party.step(120)
    on_host, own, watched = heroes(party)
    corrections = own.synchronizer.corrections
    play(party, 300, seed=1)
    assert own.synchronizer.corrections == corrections > 0
    assert on_host.position == own.position == watched.position


@pytest.mark.parametrize("speed", [0.96, 1.04])
def test_a_drifting_clock_is_brought_into_step(speed):
    party = Party(latency=0.05)
    on_host, own = heroes(party)
    party.client.input.set_key(fw.Key.SPACE, True)
    gap = party.client.physics_frames - party.host.physics_frames
    for frame in range(2_400):
        party.client.input.set_key(fw.Key.D, frame % 100 < 40)
        party.client.input.set_key(fw.Key.A, frame % 100 >= 60)
        party.host.step(1 / 60)
        party.client.step(speed / 60)
    assert abs(party.client.physics_frames - party.host.physics_frames - gap) < 12  # 96 if left alone
    assert len(on_host.controls.queue) < 5
    assert own.synchronizer.corrections == 0


def test_uneven_frames_cause_no_correction():
    party, chance = Party(latency=0.03), random.Random(1)
    for _ in range(600):
        party.client.input.set_key(fw.Key.D, chance.random() < 0.5)
        party.client.input.set_key(fw.Key.SPACE, chance.random() < 0.1)
        party.step(delta=chance.choice((1 / 240, 1 / 144, 1 / 60, 1 / 20)))
    party.client.input.release_all()
    party.step(120)
    on_host, own = heroes(party)
    assert own.synchronizer.corrections == 0
    assert on_host.presses == own.presses > 20


def test_a_host_that_stalls_loses_no_tick():
    party, chance = Party(latency=0.03), random.Random(1)
    for _ in range(30):
        for frame in range(45):
            party.client.input.set_key(fw.Key.D, chance.random() < 0.3)
            party.client.input.set_key(fw.Key.SPACE, chance.random() < 0.1)
            party.client.step()
            if frame < 30:
                party.host.step()
        party.host.step(15 / 60)
    party.client.input.release_all()
    party.step(120)
    on_host, own = heroes(party)
    assert on_host.jumps == own.jumps > 20 and on_host.position == own.position
    assert not own.synchronizer.corrections and not party.host.multiplayer.dropped


def test_a_tick_rate_chosen_in_ready_is_followed():
    class Quick(Level):
        def _ready(self):
            self.get_tree().ticks_per_second = 120
            super()._ready()

    party = Party(2, Quick, latency=0.05)
    party.client.input.set_key(fw.Key.D, True)
    party.step(90)
    for _ in range(60):
        before = heroes(party)[2].position.x
        party.step()
        assert heroes(party)[2].position.x - before == pytest.approx(200 / 60, rel=0.1)


def test_a_client_cannot_walk_on_while_the_host_is_paused():
    party = Party(latency=0.05)
    party.step(60)
    on_host, own = heroes(party)
    party.host.paused = True
    party.client.input.set_key(fw.Key.D, True)
    for frame in range(300):
        party.client.input.set_key(fw.Key.SPACE, frame % 50 == 0)
        party.step()
    assert own.position.distance_to(on_host.position) < 40
    party.client.input.release_all()
    party.step(30)
    party.host.paused = False
    party.step(60)
    assert own.position == on_host.position and on_host.position.x == 40
    assert not on_host.presses and not party.host.multiplayer.dropped


@pytest.mark.parametrize("axis", [fw.Vector2.RIGHT, fw.Vector2.DOWN])
def test_a_rider_stays_on_its_own_copy_of_a_platform(axis):
    class Lift(Level):
        time = None

        def _ready(self):
            super()._ready()
            self.lift = self.add_child(fw.AnimatableBody2D(position=(40, 40)))
            self.lift.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(120, 10))))
            self.lift.add_child(fw.MultiplayerSynchronizer(interpolated=["position"]))

        def _physics_process(self, delta):
            if self.time is not None:
                self.time += delta
                self.lift.position = fw.Vector2(40, 40) + axis * 100 * (math.cos(1.5 * self.time) - 1)

    party = Party(scene=Lift, latency=0.075)
    party.step(60)
    (host, client), own = party.scenes, heroes(party)[1]
    host.time = 0.0
    for frame in range(400):
        party.client.input.set_key(fw.Key.D, 100 <= frame < 110)
        party.step()
        assert own.position.y - client.lift.position.y == pytest.approx(-17, abs=0.2)
    assert own.position.x > client.lift.position.x + 20 and not own.synchronizer.corrections
    host.time = None
    party.step(60)
    assert own.position == host.hero(2).position


def test_pawns_that_collide_end_up_agreeing():
    class Solid(Hero):
        def _ready(self):
            super()._ready()
            self.collision_layer = 1

    party = Party(2, scene=type("Level", (Level,), {"hero_type": Solid}), seed=7, **BAD_LINK)
    party.step(120)
    for frame in range(400):
        party.clients[0].input.set_key(fw.Key.D, frame < 200)
        party.clients[1].input.set_key(fw.Key.A, frame < 200)
        party.clients[1].input.set_key(fw.Key.SPACE, frame == 100)
        party.step()
    assert [len({hero.position for hero in heroes(party, peer_id)}) for peer_id in (2, 3)] == [1, 1]


def test_one_client_may_steer_many_pawns():
    class Squad(Level):
        def _ready(self):
            self.members = [self.add_child(self.make_hero(2)) for _ in range(24)]

    party = Party(scene=Squad)
    party.client.input.set_key(fw.Key.D, True)
    party.step(240)
    assert not party.host.multiplayer.dropped and all(each.position.x > 700 for each in party.scenes[0].members)


def test_a_games_own_input_fields_travel():
    class Gunner(Hero):
        shots = 0

        def _ready(self):
            super()._ready()
            self.input_type = GunInput

        def _physics_process(self, delta):
            self.shots += self.input_state.fire_pressed

    party = Party(scene=type("Level", (Level,), {"hero_type": Gunner}), seed=1, **BAD_LINK)
    party.client.input.set_key(fw.Key.T, True)
    for frame in range(200):
        party.client.input.set_key(fw.Key.F, frame % 2 == 0)
        party.step()
    party.step(60)
    assert heroes(party)[0].shots == 100
    assert heroes(party)[0].input_state.throttle == 1


def test_a_controllers_own_memory_is_predicted():
    @dataclass(frozen=True)
    class Tiring(fw.Motion):
        stamina: float = 1.0
        mark: fw.Vector2 | None = None

    class TiringMovement(fw.TopDownMovement):
        def initial_motion(self):
            return Tiring()

        def apply(self, state, motion, delta):
            moved = super().apply(state, motion, delta * motion.stamina)
            mark = state.move_direction or None
            return moved.replace(stamina=motion.stamina - 0.001 * bool(mark), mark=mark)

    class Walker(Hero):
        def _ready(self):
            super()._ready()
            self.movement = TiringMovement()

    party = Party(2, scene=type("Level", (Level,), {"hero_type": Walker}), latency=0.05)
    party.client.input.set_key(fw.Key.D, True)
    party.step(50)
    heroes(party)[0].position = (0, 0)
    party.step(50)
    party.client.input.release_all()
    party.step(90)
    assert [hero.motion.stamina for hero in heroes(party)] == pytest.approx([0.9] * 3)
    assert not party.client.multiplayer.dropped


def test_a_pawn_can_change_hands():
    party = Party(2, latency=0.05)
    party.step(60)
    for client in party.clients:
        client.input.set_key(fw.Key.D if client is party.client else fw.Key.A, True)
    party.step(30)
    heroes(party)[0].set_multiplayer_authority(3)
    party.step(60)
    assert [hero.get_multiplayer_authority() for hero in heroes(party)] == [3, 3, 3]
    assert [hero.velocity.x for hero in heroes(party)] == [-200] * 3
    heroes(party)[0].set_multiplayer_authority(1)
    party.host.input.set_key(fw.Key.D, True)
    party.step(60)
    assert [hero.velocity.x for hero in heroes(party)] == [200] * 3
    assert not party.host.multiplayer.dropped


def test_the_host_can_take_the_controls_away():
    party = Party()
    party.step(60)
    on_host, own = heroes(party)
    remote, on_host.controls = on_host.controls, fw.Controls(move_direction=fw.Vector2.LEFT)
    party.client.input.set_key(fw.Key.D, True)
    party.step(60)
    assert own.position.x < -100
    on_host.controls = remote
    party.step(30)
    assert on_host.velocity.x == own.velocity.x == 200


def test_a_3d_pawn_is_predicted_and_watched():
    class Room(fw.Node):
        def _ready(self):
            self.add_child(fw.StaticBody3D(fw.BoxShape3D(size=(200, 1, 200)), position=(0, -1, 0)))
            self.pawn = self.add_child(fw.Pawn3D(fw.BoxShape3D(size=(0.5, 1, 0.5)), position=(0, 2, 0)))
            self.pawn.controls = fw.InputController()
            self.pawn.set_multiplayer_authority(2)
            self.synchronizer = self.pawn.add_child(fw.MultiplayerSynchronizer())

    party = Party(2, scene=Room, latency=0.075)
    own, yaws = party.scenes[1].pawn, []
    party.client.input.set_key(fw.Key.D, True)
    for frame in range(200):
        party.client.input.set_key(fw.Key.SPACE, frame % 70 == 30)
        own.yaw += 0.05
        party.step()
        yaws.append(party.scenes[2].pawn.yaw)
    party.client.input.release_all()
    party.step(120)
    assert party.scenes[1].synchronizer.corrections == 0
    assert len({scene.pawn.position for scene in party.scenes}) == 1
    assert [scene.pawn.yaw for scene in party.scenes] == pytest.approx([own.yaw] * 3, abs=1e-6)
    assert all(abs(fw.lerp_angle(a, b, 1) - a) < 0.2 for a, b in pairwise(yaws)), "it turns the short way past 180°"


def test_network_controls_play_each_tick_once_then_hold_then_let_go(tree):
    controls = fw.NetworkInputController(patience=2)
    pawn = tree.root.add_child(fw.Pawn2D(controls=controls))
    run, jump = fw.InputState(fw.Vector2.RIGHT), fw.InputState(fw.Vector2.RIGHT, jump_pressed=True)
    controls.receive(1, [run, jump])
    controls.receive(2, [jump, jump])
    seen = []
    for _ in range(6):
        tree.step()
        seen.append(pawn.input_state)
    assert seen == [run, jump, jump, run, run, fw.InputState()]


def test_the_stock_input_is_small():
    assert len(pack_input(fw.InputState(fw.Vector2(0.6, -0.8), True, True, True))) <= 16


def test_the_same_level_plays_with_no_network():
    tree = create_tree(None)
    hero = tree.current_scene.spawner.spawn(1)
    fw.Driver(tree).hold("d", 0.5)
    assert hero.position.x > 100
