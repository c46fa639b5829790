"""Every peer sees a 3D pawn face the same way, whoever or whatever turns it."""

from dataclasses import dataclass

import pytest

import framework as fw
from tests.support.network import Party

pytestmark = pytest.mark.net


@dataclass(frozen=True)
class FaceLeft(fw.MovementController):
    def initial_motion(self):
        return fw.Motion3D()

    def apply(self, state, motion, delta):
        return motion.replace(velocity=fw.Vector3(-1, 0, 0), yaw=1.5)


@dataclass(frozen=True)
class FaceTheWayItGoes(fw.FirstPersonMovement):
    def apply(self, state, motion, delta):
        heading = state.yaw - state.move_direction.angle_to(fw.Vector2.DOWN) if state.move_direction else motion.yaw
        return super().apply(state, motion, delta).replace(yaw=heading)


def start(owner, **properties):
    class Room(fw.Node):
        def _ready(self):
            self.pawn = self.add_child(fw.Pawn3D(fw.BoxShape3D(), controls=fw.InputController(), **properties))
            self.pawn.set_multiplayer_authority(owner)
            self.synchronizer = self.pawn.add_child(fw.MultiplayerSynchronizer())

    return Party(2, Room, latency=0.03)


def yaws(party):
    party.step(30)
    return [scene.pawn.yaw for scene in party.scenes]


@pytest.mark.parametrize("owner", [1, 2])
@pytest.mark.parametrize("input_type", [fw.InputState, fw.FirstPersonInput])
def test_a_heading_that_the_movement_chooses(owner, input_type):
    assert yaws(start(owner, movement=FaceLeft(), input_type=input_type)) == pytest.approx([1.5] * 3)


def test_a_players_look_stays_put_while_the_body_turns_to_where_it_goes():
    party = start(2, movement=FaceTheWayItGoes())
    own = party.scenes[1].pawn
    own.yaw = 0.25
    party.client.input.set_key(fw.Key.A, True)
    assert yaws(party) == pytest.approx([0.25 + fw.Vector2.DOWN.angle()] * 3, abs=1e-5)
    assert own.input_state.yaw == pytest.approx(0.25, abs=1e-5) and not party.scenes[1].synchronizer.corrections


@pytest.mark.parametrize("owner", [1, 2])
def test_the_host_turns_a_pawn_whose_input_has_no_look(owner):
    party = start(owner, input_type=fw.InputState)
    party.scenes[0].pawn.rotate_y(-2)
    assert yaws(party) == pytest.approx([-2] * 3)
