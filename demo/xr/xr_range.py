"""A shooting range: shoot the targets, throw the blocks, and use the panel.

In a headset, or with mouse and keyboard in its place:

framework run demo/xr --xr
framework run demo/xr --xr-sim
"""

from xr_range_panel import Options
from xr_range_player import Player
from xr_range_props import Block, Bullet, Target
from xr_range_scenery import add_scenery

import framework as fw

SHOOT_ABOVE = 0.75
NO_HEADSET = "No headset: walk with W A S D, and click to shoot.\nFor XR, run with --xr or --xr-sim."
BLOCK_COLORS = "#f2b134", "#4fb477", "#4d9de0"


class ShootingRange(fw.Node3D):
    shot = fw.Signal[fw.Vector3, fw.Vector3]()
    """Emitted with where a bullet starts, and its direction."""

    score = 0

    def _ready(self) -> None:
        add_scenery(self)
        self.rig = self.add_child(Player())
        self.blocks = [
            self.add_child(Block(color, fw.Vector3(0.45 + 0.22 * place, 1.06, -1.1)))
            for place, color in enumerate(BLOCK_COLORS)
        ]
        self.targets = [self.add_child(Target(lane)) for lane in range(4)]
        for target in self.targets:
            target.struck.connect(self.add_point)
        self.options = self.add_child(Options(self.rig, position=(-1.0, 1.5, -1.5), rotation_degrees=(0, 30, 0)))
        self.options.speed.value_changed.connect(self.set_target_speed)
        self.options.reset.pressed.connect(self.reset)
        self.hint = self.add_child(fw.Label(text=NO_HEADSET, position=(16, 12)))
        self.rig.server.state_changed.connect(self.show_hint)
        self.show_hint(self.rig.server.state)

        self.input.bind_bool_action("shoot", self.is_trigger_pulled)
        self.input.on_bool_pressed("shoot", self.shoot_from_hand)
        self.input.on_bool_pressed("desktop_shoot", self.shoot_from_camera)
        self.input.on_bool_pressed("toggle_gaze", self.rig.toggle_gaze_mode)

    def is_trigger_pulled(self) -> bool:
        return self.input.get_float_action("xr_right_trigger") > SHOOT_ABOVE

    def shoot_from_hand(self) -> None:
        """A callback runs after poses resolve, so this is where the hand is in this very frame."""
        hand = self.rig.get_hand_pose(fw.Hand.RIGHT)
        if hand.is_valid:
            self.shoot(hand.position, hand.forward)
            self.rig.server.trigger_haptic_pulse(fw.Hand.RIGHT, amplitude=0.8)

    def shoot_from_camera(self) -> None:
        camera = self.rig.camera
        self.shoot(camera.global_position, camera.project_ray_normal(self.input.get_mouse_position()))

    def shoot(self, origin: fw.Vector3, direction: fw.Vector3) -> None:
        self.add_child(Bullet(origin, direction))
        self.shot.emit(origin, direction)

    def add_point(self) -> None:
        self.score += 1
        self.options.show_score(self.score)

    def set_target_speed(self, speed: float) -> None:
        for target in self.targets:
            target.speed = speed

    def reset(self) -> None:
        self.score = 0
        self.options.show_score(0)
        for block in self.blocks:
            block.go_home()

    def show_hint(self, state: fw.XRState) -> None:
        self.hint.visible = state in (fw.XRState.INACTIVE, fw.XRState.LOST)
