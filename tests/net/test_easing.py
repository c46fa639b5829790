"""A correction moves the pawn at once, and its picture and cameras gradually."""

from itertools import pairwise

import pytest

import framework as fw
from framework.render.two_d.render_tree import RenderTree
from tests.net.test_platforms import Spatial
from tests.support.network import Party

pytestmark = pytest.mark.net


def settle(scene=None):
    party = Party(latency=0.05) if scene is None else Party(1, scene, latency=0.05)
    party.step(60)
    return party, party.scenes[0].hero(2), party.scenes[1].hero(2)


def drawn_x(node):
    return node.get_global_transform_interpolated().origin.x


def watch(party, read, seconds=0.9, fps=60):
    return [party.step(delta=1 / fps) or read() for _ in range(round(seconds * fps))]


def assert_glides(places, start, end):
    steps = [b - a for a, b in pairwise([start, *places])]
    assert min(steps) >= -1e-4 and max(steps) < 0.25 * (end - start) and places[-1] == pytest.approx(end, abs=1e-4)


@pytest.mark.parametrize("fps", [60, 144])
@pytest.mark.parametrize("follower", ["child", "remote"])
def test_the_pawn_jumps_and_its_camera_glides(fps, follower):
    party, on_host, own = settle()
    camera = (own if follower == "child" else party.scenes[1]).add_child(fw.Camera2D())
    if follower == "remote":
        own.add_child(fw.RemoteTransform2D(remote_path=camera.get_path()))
    party.step(2)
    on_host.position += fw.Vector2(60, 0)
    places, views = zip(
        *watch(party, lambda: (own.position.x, camera.get_screen_center_position().x), fps=fps), strict=True
    )
    assert set(places) == {40, 100}
    assert_glides(views, 40, 100)


@pytest.mark.parametrize("fps", [60, 144])
def test_the_renderer_draws_it_where_it_is_said_to_be_drawn(fps):
    party, on_host, own = settle()
    dot, picture = own.add_child(fw.Node2D()), party.client.service(RenderTree)

    def draw():
        picture.sync(1.0)
        place = picture.table.origins[dot._fw.render_item.slot].real
        assert place == pytest.approx(drawn_x(dot), abs=1e-3)
        return place

    draw()
    on_host.position += fw.Vector2(60, 0)
    assert_glides(watch(party, draw, fps=fps), 40, 100)


@pytest.mark.parametrize("fps", [60, 144])
def test_in_3d(fps):
    party, on_host, own = settle(type("Still", (Spatial,), {"reach": fw.Vector3.ZERO}))
    camera = own.head.add_child(fw.Camera3D())
    on_host.position += fw.Vector3(1, 0, 0)
    places, views = zip(*watch(party, lambda: (own.position.x, drawn_x(camera)), fps=fps), strict=True)
    assert set(places) == {0.5, 1.5}
    assert_glides(views, 0.5, 1.5)


@pytest.mark.parametrize("how", ["far", "synchronizer", "pawn", "switched off"])
def test_a_teleport_is_not_eased(how):
    party, on_host, own = settle()
    on_host.position += fw.Vector2(400 if how == "far" else 30, 0)
    if how == "synchronizer":
        on_host.synchronizer.reset_interpolation()
    elif how == "pawn":
        on_host.reset_physics_interpolation()
    elif how == "switched off":
        own.synchronizer.correction_seconds = 0
    assert set(watch(party, lambda: drawn_x(own), 0.4)) == {40, on_host.position.x}


def test_a_pawn_that_goes_while_it_is_eased_leaves_nothing_behind():
    party, on_host, own = settle()
    camera = party.scenes[1].add_child(fw.Camera2D())
    own.add_child(fw.RemoteTransform2D(remote_path=camera.get_path()))
    on_host.position += fw.Vector2(60, 0)
    party.wait_until(lambda: own.synchronizer.corrections)
    on_host.free()
    party.step(6)
    assert camera.get_screen_center_position().x == 100
