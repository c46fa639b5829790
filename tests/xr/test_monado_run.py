"""`framework run --xr` against a real OpenXR runtime, with a window and both eyes."""

import os
from contextlib import closing, contextmanager
from math import pi, tan
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageGrab

import framework as fw
from tests.support.display import Game, wait_for
from tests.support.monado import monado, mortal_monado  # noqa: F401

pytestmark = pytest.mark.xr

EYE_WIDTH, EYE_HEIGHT = 480, 540  # in the window where Monado shows what it was given, left eye first
BETWEEN_THE_EYES = 0.063
BALLS = {(230, 20, 20): (0, 0, -0.5), (20, 200, 20): (-0.6, 0.5, -2), (20, 20, 230): (1.5, -1, -6)}  # from the head
FOCUSED = "tree.service(fw.XRServer).state is fw.XRState.FOCUSED"
FIELDS_OF_VIEW = """
import xr
session = runner.pacing.__self__.session
asked = xr.ViewLocateInfo(xr.ViewConfigurationType.PRIMARY_STEREO, session._display_time, session.stage)
scene.angles = [tuple(map(float, view.fov.as_numpy())) for view in xr.locate_views(session.handle, asked)[1]]
"""

SCENE = f"""
import framework as fw

class Balls(fw.Node3D):
    def _ready(self):
        self.add_child(fw.WorldEnvironment(environment=fw.Environment(background_color="#808080")))
        self.rig = self.add_child(fw.XROrigin3D(position=(7, 1, -3), rotation_degrees=(0, 70, 0)))
        self.rig.add_child(fw.XRCamera3D())
        for color, (x, y, z) in {BALLS}.items():
            look = fw.StandardMaterial3D(albedo_color="#%02x%02x%02x" % color, unshaded=True)
            ball = fw.MeshInstance3D(mesh=fw.SphereMesh(radius=-z / 25), material_override=look)
            self.add_child(ball).position = self.rig.to_global(fw.Vector3(x, y + 1.6, z))
"""


@contextmanager
def playing(project, *options, env=None):
    arguments = ["run", str(project), "--xr", "--xr-scale", "0.3", *options]
    with closing(Game(SimpleNamespace(environment=dict(os.environ)), arguments, env or {})) as game:
        game.wait_until(FOCUSED)
        yield game


def centre_of(color, image):
    rows, columns = np.nonzero(np.abs(np.asarray(image.convert("RGB"), int) - color).max(axis=2) <= 2)
    return (columns.mean() + 0.5, rows.mean() + 0.5) if len(rows) > 20 else None


def seen_by(eye):
    left = eye * EYE_WIDTH
    image = ImageGrab.grab((left, 0, left + EYE_WIDTH, EYE_HEIGHT), xdisplay=os.environ["DISPLAY"])
    return [centre_of(color, image) for color in BALLS]


def test_each_eye_sees_the_scene_with_the_right_parallax(monado, tmp_path):  # noqa: F811
    (tmp_path / "project.yaml").write_text("main_scene: balls:Balls\nwindow: {size: [240, 160]}")
    (tmp_path / "balls.py").write_text(SCENE)
    with playing(tmp_path) as game:
        game.eval("runner.window.native.set_location(1000, 550)")
        game.eval(FIELDS_OF_VIEW)
        angles = game.eval("scene.angles")

        def expected(eye, head_x):
            left, right, up, down = map(tan, angles[eye])
            for x, y, z in BALLS.values():
                across = (x - head_x - (eye - 0.5) * BETWEEN_THE_EYES) / -z
                yield EYE_WIDTH * (across - left) / (right - left), EYE_HEIGHT * (up - y / -z) / (up - down)

        def is_shown(head_x):
            game.wait_frames()
            pairs = [pair for eye in (0, 1) for pair in zip(seen_by(eye), expected(eye, head_x), strict=True)]
            return all(seen == pytest.approx(wanted, abs=1.5) for seen, wanted in pairs)

        for head_x in 0, 0.15:
            monado.head_position = head_x, 1.6, 0
            monado.send()
            wait_for(lambda x=head_x: is_shown(x), "each ball to be in its place in each eye")
        near, middle, far = (left[0] - right[0] for left, right in zip(seen_by(0), seen_by(1), strict=True))
        assert near > middle + 15 > far + 15
        mirror = ImageGrab.grab((1000, 550, 1240, 710), xdisplay=os.environ["DISPLAY"])
        assert centre_of(next(iter(BALLS)), mirror)[0] < 110  # the head has moved to its right
        assert not game.eval("tree.root.vsync")
    assert game.process.returncode == 0, game.output


@pytest.mark.parametrize("options", [(), ("--headless",)], ids=["stereo", "headless"])
def test_the_game_goes_on_when_the_runtime_is_killed(mortal_monado, options):  # noqa: F811
    with playing("demo/xr", *options, env=mortal_monado.environment) as game:
        game.eval("scene.heard = []; scene.rig.server.session_lost.connect(scene.heard.append)")
        game.eval("scene.blocks[0].released.connect(lambda _, canceled: scene.heard.append(canceled))")
        right = mortal_monado.right
        right.position, right.grip, right.a = game.eval("tuple(scene.blocks[0].position)"), 1.0, True
        mortal_monado.send()
        game.wait_until("scene.blocks[0].get_grabber() is not None and input.is_action_pressed('xr_right_a')")
        mortal_monado.kill()
        reason, canceled = game.wait_until("len(scene.heard) == 2 and scene.heard")
        assert reason in game.output and canceled
        assert not game.eval("input.is_anything_pressed() or scene.rig.get_hand_pose(fw.Hand.RIGHT).is_valid")
        game.eval("scene.rig.server.trigger_haptic_pulse(fw.Hand.RIGHT); input.set_key(fw.Key.W, True)")
        game.wait_until("scene.rig.position.z < -0.2 and scene.hint.visible and tree.root.vsync")
    assert game.process.returncode == 0, game.output


def test_a_runtime_that_is_not_running_gets_one_sentence(monado, tmp_path):  # noqa: F811
    display = SimpleNamespace(environment=dict(os.environ))
    with closing(Game(display, ["run", "demo/xr", "--xr"], {"XDG_RUNTIME_DIR": str(tmp_path)})) as game:
        assert game.wait_for_exit() == 2
    [line] = game.output.splitlines()
    assert line.startswith("The OpenXR runtime is not running: start it")


RIDE = """
import framework as fw

class Cart(fw.Node3D):
    def _physics_process(self, delta):
        self.position += fw.Vector3.RIGHT * delta

class Ride(fw.Node3D):
    miss = None

    def _ready(self):
        self.add_child(fw.Camera3D())
        self.rig = self.add_child(Cart()).add_child(fw.XROrigin3D(scale=(2, 2, 2), turn_mode=fw.TurnMode.SNAP))
        self.head = self.rig.add_child(fw.XRCamera3D())
        self.input.on_bool_pressed("jump", self.measure)

    def measure(self):
        hand = self.rig.get_hand_pose(fw.Hand.RIGHT).position
        self.miss = [hand.distance_to(self.rig.to_global(fw.Vector3(0.2, 1.3, -0.4)))]
"""


def test_a_scaled_rig_rides_and_turns_and_its_recording_replays(monado, tmp_path):  # noqa: F811
    settings = "main_scene: ride:Ride\nwindow: {size: [240, 160]}\ninput: {actions: {jump: xr/right_a}}"
    (tmp_path / "project.yaml").write_text(settings)
    (tmp_path / "ride.py").write_text(RIDE)
    with playing(tmp_path, "--record", str(tmp_path / "ride.rec")) as game:
        game.wait_until("scene.head.current")
        monado.right.stick, monado.right.a = (1, 0), True
        monado.send()
        assert game.wait_until("scene.miss")[0] < 1e-5
        yaw = game.eval("scene.rig.rotation.y")
    assert yaw == pytest.approx(-pi / 6)
    assert fw.play_recording(tmp_path / "ride.rec", project=tmp_path).current_scene.rig.rotation.y == yaw
