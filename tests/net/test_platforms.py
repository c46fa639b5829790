"""A predicted pawn rides, jumps on, boards and leaves moving platforms with no correction."""

import math
from random import Random

import pytest

import framework as fw
from tests.support.network import BAD_LINK, Level, Party

pytestmark = pytest.mark.net

HOME = fw.Vector2(40, 50)


def make_slab(kind=fw.AnimatableBody2D, **properties):
    slab = kind(**properties)
    slab.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(400, 10))))
    return slab


def sync(node, *names):
    node.add_child(fw.MultiplayerSynchronizer(interpolated=names or ["position"]))
    return node


class Scripted(Level):
    """The platform is above the floor, and heroes fall onto it."""

    reach, time = fw.Vector2(100, 0), 0.0

    def _ready(self):
        super()._ready()
        self.lift = self.build()

    def build(self):
        return self.add_child(sync(make_slab(position=HOME)))

    def _physics_process(self, delta):
        if self.multiplayer.is_server():
            self.time += delta
            self.move(math.sin(1.5 * self.time))

    def move(self, phase):
        self.lift.position = HOME + self.reach * phase


class Lift(Scripted):
    reach = fw.Vector2(30, 30)


class Turning(Scripted):
    def build(self):
        return self.add_child(sync(make_slab(position=HOME), "position", "rotation"))

    def move(self, phase):
        self.lift.rotation = 0.15 * phase


class Tweened(Scripted):
    """Every peer plays the tween, as it would one that is in a scene."""

    def build(self):
        lift = super().build()
        tween = lift.create_tween().set_loops()
        for end in ((160, 25), HOME):
            tween.tween_property(lift, "position", fw.Vector2(end), 0.7)
        return lift

    def move(self, phase):
        pass


class Animated(Tweened):
    def build(self):
        lift, animation = Scripted.build(self), fw.Animation(length=2.0, loop_mode=fw.LoopMode.LINEAR)
        track = animation.add_track(fw.TrackType.VALUE)
        animation.track_set_path(track, ".:position")
        for time, place in ((0, HOME), (0.8, (-90, 30)), (1.3, (-90, 30))):
            animation.track_insert_key(track, time, fw.Vector2(place))
        player = lift.add_child(fw.AnimationPlayer())
        player.add_animation("run", animation)
        player.play("run")
        return lift


class Following(Scripted):
    def build(self):
        path = self.add_child(fw.Path2D(curve=[HOME, (140, 60), (60, 80), HOME]))
        self.follower = path.add_child(sync(fw.PathFollow2D(rotates=False), "progress"))
        return self.follower.add_child(make_slab())

    def move(self, phase):
        self.follower.progress += 1.5


class Remote(Following):
    def build(self):
        lift = super().build()
        lift.reparent(self)
        self.follower.add_child(fw.RemoteTransform2D(remote_path=lift.get_path()))
        return lift


class Tiles(Scripted):
    """It stops for long enough to become part of the level again."""

    def build(self):
        tiles = fw.TileSet(tile_size=(16, 16))
        source = fw.TileSetAtlasSource()
        source.create_tile((0, 0))
        source_id = tiles.add_source(source)
        layer = self.add_child(sync(fw.TileMapLayer(tile_set=tiles, position=HOME, every_tile_collides=True)))
        for x in range(-12, 12):
            layer.set_cell((x, 0), source_id, (0, 0))
        return layer

    def move(self, phase):
        self.lift.position = HOME + fw.Vector2(100, 20) * max(phase, -0.3)


class Spatial(fw.Node3D):
    reach, spin, time = fw.Vector3(2, 0, 0), 0.0, 0.0

    def _ready(self):
        self.add_child(fw.StaticBody3D(fw.BoxShape3D(size=(200, 1, 200)), position=(0, -1.5, 0)))
        self.lift = self.add_child(sync(fw.StaticBody3D(fw.BoxShape3D(size=(8, 0.2, 8))), "position", "rotation"))
        self.pawn = self.add_child(fw.Pawn3D(fw.BoxShape3D(size=(0.6, 1.8, 0.6)), position=(0.5, 2, 0)))
        self.pawn.controls = fw.InputController()
        self.pawn.set_multiplayer_authority(2)
        self.pawn.synchronizer = self.pawn.add_child(fw.MultiplayerSynchronizer())

    def hero(self, peer_id):
        return self.pawn

    def _physics_process(self, delta):
        if self.multiplayer.is_server():
            self.time += delta
            self.lift.position = self.reach * math.sin(1.5 * self.time)
            self.lift.rotation = (0, self.spin * self.time, 0)


class SpatialLift(Spatial):
    reach, spin = fw.Vector3(1, 0.6, 0), 0.5


PLATFORMS = [Scripted, Lift, Turning, Tweened, Animated, Following, Remote, Tiles, Spatial, SpatialLift]


def hop_about(party, frames, seed=1, delta=1 / 60):
    """Returns the corrections that it took, and for how many frames the pawn stood on the platform."""
    chance, keys, scene, aboard = Random(seed), party.client.input, party.scenes[1], 0
    own = scene.hero(2)
    before = own.synchronizer.corrections
    for _ in range(frames):
        if chance.random() < 0.08:
            direction = chance.choice((0, 0, 1, -1, -math.copysign(1, own.position.x - scene.lift.global_position.x)))
            keys.set_key(fw.Key.A, direction < 0)
            keys.set_key(fw.Key.D, direction > 0)
        if chance.random() < 0.1:
            keys.set_key(fw.Key.SPACE, chance.random() < 0.4)
        party.step(delta=delta)
        aboard += own.get_platform_body() is scene.lift
    keys.release_all()
    return own.synchronizer.corrections - before, aboard


@pytest.mark.parametrize("scene", PLATFORMS)
def test_jumping_about_on_a_platform_causes_no_correction(scene):
    party = Party(1, scene, seed=1, **BAD_LINK)
    party.step(40)
    corrections, aboard = hop_about(party, 240)
    assert corrections == 0 and 20 < aboard < 220
    assert not party.host.multiplayer.dropped and not party.client.multiplayer.dropped


@pytest.mark.parametrize(("scene", "fps"), [(Lift, 30), (Lift, 144), (SpatialLift, 30)])
def test_nor_at_other_frame_rates(scene, fps):
    party = Party(1, scene, seed=2, **BAD_LINK)
    party.step(40)
    assert hop_about(party, 3 * fps, delta=1 / fps)[0] == 0


@pytest.mark.parametrize(("scene", "within"), [(Lift, 0.01), (Tweened, 0.01), (SpatialLift, 0.05)])
def test_every_peer_has_a_rider_at_the_same_place_on_its_platform(scene, within):
    party = Party(2, scene, latency=0.075)
    party.step(60)
    for _ in range(60):
        party.step()
        own, *others = [each.lift.to_local(each.hero(2).global_position) for each in party.scenes]
        assert max(map(own.distance_to, others)) < within
    assert party.scenes[1].hero(2).synchronizer.corrections == 0


@pytest.mark.parametrize("push", [5, 60])
def test_a_push_on_a_platform_leaves_the_rider_on_it(push):
    party = Party(1, Lift, latency=0.075)
    party.step(90)
    host, client = party.scenes
    host.hero(2).position += fw.Vector2(push, 0)
    wanted = host.hero(2).position - host.lift.position
    party.step(40)
    assert [(each.hero(2).position - each.lift.position).distance_to(wanted) < 0.01 for each in party.scenes] == [1, 1]
    assert 0 < client.hero(2).synchronizer.corrections <= 2


def test_putting_platforms_back_for_a_client_disturbs_nobody_else():
    def play(has_client):
        party, places = Party(0, Lift, latency=0.075), []
        own = party.scenes[0].spawner.spawn(1)
        if has_client:
            party.join()
        for _ in range(150 - party.host.frames):
            party.host.input.set_key(fw.Key.SPACE, 80 < party.host.frames < 90)
            party.step()
            places.append(own.get_state())
        return places[-80:]

    assert play(has_client=True) == play(has_client=False)


def test_a_platform_that_no_synchronizer_moves_is_still_ridden():
    class Local(Spatial):
        def _ready(self):
            super()._ready()
            self.lift.get_node("MultiplayerSynchronizer").free()

        def _physics_process(self, delta):
            self.time += delta
            self.lift.position += fw.Vector3(2 * delta * (self.time > 1), 0, 0)

    party = Party(1, Local, latency=0.075)
    party.step(90)
    own = party.scenes[1].pawn
    before = own.synchronizer.corrections
    party.step(90)
    assert own.synchronizer.corrections == before and own.position.x > 4


def test_a_wall_that_shoves_a_pawn_is_predicted_and_nobody_sees_it_go_through():
    class Plough(Scripted):
        def build(self):
            wall = self.add_child(sync(fw.AnimatableBody2D(position=(-200, 49))))
            wall.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(20, 100))))
            return wall

        def move(self, phase):
            self.lift.position += fw.Vector2(3, 0)

    party = Party(1, Plough, seed=1, **BAD_LINK)
    while party.scenes[0].lift.position.x < 300:
        party.step()
        on_host, on_client = (scene.hero(2).position.x - scene.lift.position.x for scene in party.scenes)
        assert on_host > 18 and on_client > 16  # loss may cut a step to 2 pixels, which a platform does not sweep
    assert party.scenes[1].hero(2).synchronizer.corrections == 0
