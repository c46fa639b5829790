"""No value from a client raises on the host or on another client."""

from contextlib import closing
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest
from PIL import Image

import framework as fw
from framework import Vector2, Vector3
from framework.movement.fields import pack_input
from framework.net.replication.values import to_plain
from framework.net.session.limits import MAX_MAGNITUDE
from framework.net.session.messages import Kind
from framework.net.session.packing import GEOMETRY_TYPES
from tests.support.backends import require_offscreen_drawing
from tests.support.network import GunInput, Hero, Level, Party, send_raw
from tests.support.sounds import sine

pytestmark = pytest.mark.net

OWNED = 2  # the id that a synchronizer has once its owner has joined
NUMBERS = [0, 0, 1, -1, 0.5, 3, 1e-320, 1e-19, -1e-9, 180, 999, 60_000, MAX_MAGNITUDE, -MAX_MAGNITUDE]
TEXTS = ["", "x", "default", "\0\x1b\n\u202e\U0010ffff", "../%a:b", "W" * 200, "{0} {x", "a b\n" * 40]
STRANGERS = [None, True, 2**63, 1e308, b"x", [1], [[]], {"a": 1}, Vector2(1e308, 0), Vector3.ONE, fw.NodePath("..")]
# Bases, and those that cannot stand on the stage or keep a synchronizer as a child.
LEFT_OUT = (
    fw.Pawn,
    fw.XRPointer,
    fw.Window,
    fw.Viewport,
    fw.Controls,
    fw.MultiplayerSynchronizer,
    fw.TapeRecorder,
    fw.RebindList,
)
KINDS = [
    kind
    for name in fw.__all__
    if isinstance(kind := getattr(fw, name), type) and issubclass(kind, fw.Node) and kind not in LEFT_OUT
]


@cache
def furniture():
    """What gives nodes work to do."""
    texture, corners = fw.Texture2D(Image.new("RGBA", (8, 8), "red")), [(0, 0), (9, 0), (9, 9)]
    (frames := fw.SpriteFrames()).add_animation("x", [texture, texture])
    pulse = fw.Animation(tracks={".:process_priority": {0: 0, 0.1: 0}}, loop_mode=fw.LoopMode.LINEAR)
    return {
        "texture": texture,
        "text": "Hi",
        "polygon": corners,
        "points": corners,
        "repeat_size": (50, 50),
        "mesh": fw.BoxMesh(),
        "current": True,
        "shadow_enabled": True,
        "sprite_frames": frames,
        "animations": {"x": pulse},
        "stream": fw.AudioStream.from_samples(sine(440, 0.1), loop=True),
        "playing": True,
    }


def with_shape(body):
    if isinstance(body, fw.CollisionObject3D):
        body.add_child(fw.CollisionShape3D(shape=fw.BoxShape3D()))
    elif isinstance(body, fw.CollisionObject2D):
        body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(8, 8))))
    return body


class Stage(fw.Node):
    """A node of some kind, below a parent and among things for it to meet."""

    def __init__(self, kind):
        super().__init__()
        self.it = node = with_shape(kind(name="It"))
        for name, value in furniture().items():
            if name in {each.name for each in kind.get_property_list()}:
                node.set(name, value)
        if isinstance(node, fw.Node3D):
            parent = self.add_child(with_shape(fw.Area3D()))
            self.add_child(with_shape(fw.StaticBody3D(position=(0, -0.9, 0))))
            self.add_child(fw.Camera3D(position=(0, 0, 5)))
            node.add_child(fw.MeshInstance3D(mesh=fw.BoxMesh()))
            if kind.__name__.startswith("XR") and kind not in (fw.XROrigin3D, fw.XRGrabbable3D):
                parent = parent.add_child(fw.XROrigin3D())
            if kind in (fw.XRGrabber, fw.XRRayInteractor):
                parent = parent.add_child(fw.XRController3D())
        else:
            parent = self.add_child(with_shape(fw.Area2D()))
            self.add_child(with_shape(fw.RigidBody2D(position=(0, 5))))
            node.add_child(fw.Label(text="Child"))
        if kind is fw.CollisionShape2D or kind is fw.CollisionShape3D:
            node.shape = parent.get_child(0).shape
        parent.add_child(node)

    def _ready(self):
        if isinstance(self.it, fw.AnimatedSprite2D | fw.AnimationPlayer):
            self.it.play("x")

    def _physics_process(self, delta):
        if isinstance(self.it, fw.CharacterBody2D | fw.CharacterBody3D):
            self.it.move_and_slide()

    def get_values(self):
        """Those of the node, and the parent's place, which can travel. A client's pawn gets a function as `driver`."""
        names = [each.name for each in self.it.get_property_list() if each.name != "driver"]
        values = {name: to_plain(getattr(self.it, name, ...)) for name in names}
        values |= {f"..:{name}": self.it.get_parent().get(name) for name in ("position", "scale", "transform")}
        plain = (*GEOMETRY_TYPES, fw.Vector2i, type(None), bool, int, float, str)
        return {name: value for name, value in values.items() if type(value) in plain or name in ("points", "polygon")}


def like(example, chance):
    """An awkward value of the same shape."""
    if type(example) in GEOMETRY_TYPES:
        return type(example)(*(like(part, chance) for part in example))
    if isinstance(example, list):
        return [like(Vector2.ZERO, chance) for _ in range(chance.randrange(6))]
    if isinstance(example, bool):
        return chance.random() < 0.8
    return chance.choice(TEXTS if isinstance(example, str) else NUMBERS)


def try_values(kind, chance, rounds, is_interpolated):
    """Peer 2 sends values for a few properties at a time, and the host and peer 3 run and draw with them."""
    from framework.platform.context import use_offscreen_context
    from framework.platform.offscreen import OffscreenTarget
    from framework.render.renderer import Renderer

    examples = Stage(kind).get_values()
    names = chance.sample(sorted(examples), 3) if is_interpolated else sorted(examples)

    def stage():
        built = Stage(kind)
        lists = {"interpolated" if is_interpolated else "properties": names}
        built.it.add_child(fw.MultiplayerSynchronizer(sent_by="authority", **lists))
        built.it.set_multiplayer_authority(2)
        return built

    use_offscreen_context()
    party = Party(2, stage)
    with closing(Renderer(party.host)) as renderer, closing(OffscreenTarget(16, 16)) as target, target.bound():
        for tick in range(1_000, 1_000 + rounds):
            chosen = names if is_interpolated else chance.sample(names, len(names) // 4)
            values = {
                n: like(examples[n], chance) if chance.random() < 0.9 else chance.choice(STRANGERS) for n in chosen
            }
            indexed = {names.index(name): value for name, value in values.items()}
            fields = ({}, 0, list(values.values())) if is_interpolated else (indexed, 0, [])
            send_raw(party.client, Kind.CLIENT_STATE, OWNED, tick, *fields)
            try:
                for tree in [party.host, party.clients[1]] * 4:
                    tree.step()
                renderer.draw(0, 0, 16, 16)
            except Exception as error:
                error.add_note(f"after {values}")
                raise
    assert party.host.multiplayer.dropped.keys() <= {"bad_state"} and party.host.multiplayer.get_peers() == [2, 3]
    assert party.host.multiplayer.dropped or party.scenes[0].get_values() != examples, "the values were not heard"


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # numpy notes that nested giants overflow 32 bits, and goes on
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_awkward_values_for_each_class_of_the_engine(kind):
    require_offscreen_drawing()
    try_values(kind, Random(kind.__name__), rounds=8, is_interpolated=False)
    try_values(kind, Random(kind.__name__), rounds=4, is_interpolated=True)


def owned(node, **lists):
    node.add_child(fw.MultiplayerSynchronizer(name="Sync", sent_by="authority", **lists))
    node.set_multiplayer_authority(2)
    return node


@pytest.mark.parametrize("lists", [{"properties": ["position"]}, {"interpolated": ["position"]}])
def test_a_position_that_physics_would_refuse_is_refused_as_it_arrives(lists):
    party = Party(2, lambda: owned(with_shape(fw.Area2D()), **lists))
    fields = ({0: Vector2(1e308, 1e308)}, 0, []) if "properties" in lists else ({}, 0, [Vector2(1e308, 1e308)])
    send_raw(party.client, Kind.CLIENT_STATE, OWNED, 1_000, *fields)
    party.step(20)
    assert party.host.multiplayer.dropped == {"bad_state": 1}
    assert [scene.position for scene in party.scenes] == [Vector2.ZERO] * 3


@pytest.mark.parametrize("kind", [fw.Camera3D, fw.DirectionalLight3D, fw.CharacterBody3D])
def test_a_client_may_scale_flat_what_is_above_a_camera_a_sun_or_a_character(kind):
    require_offscreen_drawing()

    def stage():
        owned((built := Stage(kind)).it.get_parent(), properties=["scale"])
        return built

    party = Party(1, stage)
    party.scenes[0].it.velocity = Vector3.ONE
    party.scenes[1].it.get_parent().scale = (1, 0, 1)
    party.step(5)
    assert party.scenes[0].it.get_parent().scale.y == 0 and fw.Driver(party.host).screenshot().getbbox()


def test_ordinary_values_pass_unchanged():
    values = {"position": Vector2(-1e6, 0.1), "scale": Vector2(-1, 0), "z_index": 3, "modulate": fw.Color.RED}
    values |= {"points": (Vector2(0, 0), Vector2(1, 2)), "width": 2, "joint_mode": fw.LineJointMode.ROUND}
    party = Party(2, lambda: owned(fw.Line2D(), properties=list(values)))
    for name, value in values.items():
        party.scenes[1].set(name, value)
    party.step(9)
    assert all(scene.get(name) == party.scenes[1].get(name) for scene in party.scenes for name in values)
    assert party.scenes[2].z_index == 3 and not party.host.multiplayer.dropped


class Dial(fw.Node):
    reading = fw.Property(1.0, lambda value: value if abs(value) >= 1 else 1 / 0)
    marks: list[int]
    anything = None
    note = ""

    def _ready(self):
        self.marks = []
        owned(self, interpolated=["reading", "anything"], properties=["marks", "note"])
        self.get_node("Sync").delta_synchronized.connect(lambda: self.note and int(self.note))


def test_a_setter_may_refuse_what_lies_between_two_values():
    party = Party(2, Dial)
    party.step(30)
    party.scenes[1].reading = -1.0
    party.step(40)
    assert party.scenes[2].reading == -1 and party.clients[1].multiplayer.dropped["bad_state"]


def test_a_listener_may_choke_on_a_value_and_an_annotation_guards_items(caplog):
    party = Party(2, Dial)
    party.scenes[1].note = "not a number"
    party.step(9)
    party.scenes[1].marks = ["text"]
    party.step(9)
    assert "invalid literal" in caplog.text and party.scenes[0].marks == []
    assert [tree.multiplayer.dropped["bad_state"] for tree in (party.host, party.clients[1])] == [2, 1]


def test_one_client_cannot_turn_another_against_the_host():
    party = Party(1, Dial)
    party.scenes[1].anything = 0
    party.step(30)
    late = party.join()  # for which it is a number
    for frame in range(400):
        party.scenes[0].anything, party.scenes[1].anything = None, str(frame)
        party.step()
    assert late.multiplayer.dropped["bad_state"] > 100 and not late.multiplayer.disconnect_reason


@pytest.mark.parametrize("place", [Vector2(1e308, 1e308), (1e99, 1e99), 1e308])
def test_a_call_cannot_carry_a_place_that_physics_would_refuse(place):
    class Mover(Level):
        @fw.rpc("any_peer")
        def move(self, place: Vector2 | float):
            self.hero(2).position = Vector2.ONE * place

    party = Party(2, Mover)
    party.scenes[1].move.rpc(place)
    party.step(9)
    assert party.host.multiplayer.dropped == {"bad_arguments": 1}


@pytest.mark.parametrize("throttle", [2.0, 3e38])
def test_input_that_makes_a_pawn_raise_stops_nobody(throttle):
    @dataclass(frozen=True)
    class Gears(fw.TopDownMovement):
        def apply(self, state, motion, delta):
            return motion.replace(velocity=Vector2([0, 50][int(state.throttle)], 0))

    class Car(Hero):
        def _ready(self):
            super()._ready()
            self.movement, self.input_type = Gears(), GunInput

    party = Party(2, type("Level", (Level,), {"hero_type": Car}))
    party.client.paused = True
    send_raw(party.client, Kind.INPUT, 1, 1_000, [pack_input(GunInput(throttle=throttle))])
    party.step(9)
    assert party.host.multiplayer.dropped == {"bad_input": 1}


@pytest.mark.parametrize("name", ["Keep:er", "%Keep", "\0\x1b", "x" * 2_000])
def test_a_name_that_a_client_chose_harms_no_other_node(name):
    class Lobby(fw.Node):
        def _ready(self):
            self.keep = self.add_child(fw.Node(name="Keep"))
            self.spawner = self.add_child(fw.MultiplayerSpawner(spawn_function=lambda name: fw.Node(name=name)))

        @fw.rpc("any_peer")
        def enter(self, name: str):
            self.spawner.spawn(name)

    party = Party(2, Lobby)
    party.scenes[1].enter.rpc_id(1, name)
    party.step(5)
    assert all((scene.keep.name, scene.get_child(-1).name) == ("Keep", name) for scene in party.scenes)
