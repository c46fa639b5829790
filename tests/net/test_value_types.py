"""Cells, colours and paths travel as themselves."""

from dataclasses import dataclass
from enum import Enum

import pytest

import framework as fw
from framework import Color, NodePath, Rect2, Rect2i, Vector2, Vector2i, Vector3, Vector3i
from framework.movement.fields import capture, pack_input, unpack_input
from tests.support.network import Hero, Level, Party

pytestmark = pytest.mark.net
VALUES = {
    "cell": Vector2i(3, -(2**30) - 1),
    "voxel": Vector3i(1, 2, 3),
    "region": Rect2i(1, 2, 3, 4),
    "tint": Color(0.1, 0.2, 0.3),
    "target": NodePath("Hero/Zoë:position"),
}


class Team(Enum):
    RED = "red"


def typed(values):
    return [(type(each), each) for each in values]


def held_by(holder):
    return typed(getattr(holder, name) for name in VALUES)


class Board(fw.Node):
    cell: Vector2i = Vector2i.ZERO
    voxel, region, tint, target = Vector3i.ZERO, Rect2i(), Color.WHITE, NodePath()
    anywhere = Vector2.ZERO
    team: Team | None = None
    options = {"properties": [*VALUES, "anywhere", "team"], "sent_by": "server"}

    def _ready(self):
        self.heard = []
        self.add_child(fw.MultiplayerSynchronizer(**self.options))
        self.set_multiplayer_authority(2)

    @fw.rpc
    def anything(self, *values, unannotated=1):
        self.heard += values

    @fw.rpc
    def wide(self, point: Vector2, place: Vector3, area: Rect2, text: str, pair: tuple[int, int]):
        self.heard += point, place, area, text, pair

    @fw.rpc
    def narrow(self, cell: Vector2i, path: NodePath = "", teams: list["Team"] = ()):
        self.heard += cell, path, *teams


def boards(**options):
    party = Party(scene=type("Board", (Board,), {"options": Board.options | options}))
    return party, *party.scenes


def test_calls_carry_them():
    party, host, client = boards()
    client.anything.rpc(*VALUES.values(), {Vector2i(1, 2): 3})
    party.step(3)
    assert typed(host.heard[:-1]) == typed(VALUES.values()) and typed(host.heard[-1]) == typed([Vector2i(1, 2)])


def test_annotations_convert_them():
    party, host, client = boards()
    client.wide.rpc(Vector2i(1, 2), Vector3i(1, 2, 3), Rect2i(1, 2, 3, 4), NodePath("A"), Vector2i(5, 6))
    client.narrow.rpc((7, 8), "B", [Team.RED])
    party.step(3)
    wide = [Vector2(1, 2), Vector3(1, 2, 3), Rect2(1, 2, 3, 4), "A", (5, 6)]
    assert typed(host.heard) == typed([*wide, Vector2i(7, 8), NodePath("B"), Team.RED])


@pytest.mark.parametrize(
    "arguments", [[Vector2(1, 2)], [(1.5, 2)], [Vector3i.ZERO], [(1, 2), 3], [(1, 2), "a" * 1025], [(1, 2), "", ["x"]]]
)
def test_annotations_refuse_the_rest(arguments):
    party, host, client = boards()
    client.narrow.rpc(*arguments)
    party.step(3)
    assert not host.heard and host.multiplayer.dropped == {"bad_arguments": 1}


@pytest.mark.parametrize("value", [Vector2i(2**63, 0), NodePath("a" * 1025)])
def test_one_that_is_too_large_is_refused_in_the_caller(value):
    with pytest.raises(ValueError, match="cannot send the call"):
        boards()[2].anything.rpc(value)


@pytest.mark.parametrize("sent_by", ["server", "authority"])
@pytest.mark.parametrize("is_interpolated", [False, True])
def test_synchronizers_carry_them(sent_by, is_interpolated):
    lists = {"interpolated": list(VALUES), "properties": ["anywhere", "team"]} if is_interpolated else {}
    party, host, client = boards(sent_by=sent_by, **lists)
    sender, receiver = (host, client) if sent_by == "server" else (client, host)
    for name, value in (VALUES | {"anywhere": Vector2i(1, 2), "team": Team.RED}).items():
        sender.set(name, value)
    party.step(60)
    assert held_by(receiver) == typed(VALUES.values())
    assert typed([receiver.anywhere, receiver.team]) == typed([Vector2i(1, 2), Team.RED])


@pytest.mark.parametrize(("name", "value"), [("cell", Vector2(0.5, 1)), ("team", "blue"), ("voxel", Vector2i(1, 1))])
def test_a_client_must_keep_to_the_declared_type(name, value):
    party, host, client = boards(sent_by="authority")
    client.set(name, value)
    party.step(10)
    assert host.get(name) == getattr(Board, name) and host.multiplayer.dropped == {"bad_state": 1}


@dataclass(frozen=True)
class Orders(fw.InputState):
    cell: Vector2i = Vector2i.ZERO
    voxel: Vector3i = Vector3i.ZERO
    region: Rect2i = Board.region
    tint: Color = Color.WHITE
    target: NodePath = Board.target
    aim: Vector2 = Vector2.ZERO


def test_input_fields_carry_them():
    class Commander(Hero):
        def _ready(self):
            super()._ready()
            self.input_type, self.controls = Orders, fw.Controls()

    party = Party(scene=type("Level", (Level,), {"hero_type": Commander}))
    vars(party.client.current_scene.hero().controls).update(VALUES, aim=Vector2i(1, 2))
    party.step(30)
    state = party.host.current_scene.hero(2).input_state
    assert held_by(state) == typed(VALUES.values()) and typed([state.aim]) == typed([Vector2(1, 2)])


def test_a_players_controller_leaves_them_to_the_game(driver):
    driver.tree.input_map.add_axis("aim", fw.Axis(bindings=("pad/right_stick",)))
    pawn = driver.tree.root.add_child(fw.Pawn2D(input_type=Orders, controls=fw.InputController()))
    pawn.controls.cell, pawn.controls.tint = (1, 2), "red"
    driver.step()
    assert typed([pawn.input_state.cell, pawn.input_state.tint]) == typed([Vector2i(1, 2), Color.RED])


@pytest.mark.parametrize("field", [{"target": "a" * 101}, {"cell": (0.5, 0)}, {"tint": Color(float("nan"), 0, 0)}])
def test_an_input_field_that_does_not_fit_is_named(field):
    with pytest.raises(ValueError, match=f"{next(iter(field))} must be"):
        capture(Orders, Orders(**field))


def test_a_packed_path_must_be_text():
    with pytest.raises(ValueError, match="utf-8"):
        unpack_input(Orders, pack_input(Orders(target=NodePath("abc"))).replace(b"abc", b"\xff\xff\xff"))
