"""The rig: a head, and two hands that point and grab."""

from xr_range_props import Block, box

import framework as fw

WALK_SPEED = 2.0


class Player(fw.XROrigin3D):
    turn_mode = fw.TurnMode.SNAP

    def _ready(self) -> None:
        self.camera = self.add_child(fw.XRCamera3D(position=(0, 1.6, 0)))
        self.hands = [self.add_child(Glove(hand=hand)) for hand in fw.Hand]
        for hand in fw.Hand:
            self.add_child(fw.XRHandMesh3D(hand=hand))

    def _process(self, delta: float) -> None:
        walk = self.input.get_vec2_action("walk")
        if walk:
            heading = self.camera.global_rotation.y
            self.translate(
                fw.Vector3(walk.x, 0, walk.y).rotated(fw.Vector3.UP, heading - self.rotation.y), WALK_SPEED * delta
            )


class Glove(fw.XRController3D):
    lit: Block | None = None

    def _ready(self) -> None:
        self.grabber = self.add_child(fw.XRGrabber())
        self.grabber.candidate_changed.connect(self.light_up)
        self.grabber.grabbed.connect(lambda _: self.trigger_haptic_pulse(0.3))
        self.ray = self.add_child(fw.XRRayInteractor(enabled_when=fw.NoneOf(self.grabber.is_holding)))
        self.model = self.add_child(fw.Node3D())
        self.model.add_child(box((0.03, 0.03, 0.1), "#39414f", position=(0, 0, 0.05)))
        self.model.add_child(box((0.028, 0.08, 0.035), "#262c36", position=(0, -0.045, 0.09), rotation=(-0.3, 0, 0)))
        self.model.add_child(box((0.034, 0.034, 0.012), "#e4572e" if self.hand is fw.Hand.RIGHT else "#8fd3ff"))

    def _post_process(self, delta: float) -> None:
        self.model.visible = not self.get_rig().has_hand_joints(self.hand)

    def light_up(self, candidate: fw.XRGrabbable3D | None) -> None:
        if self.lit is not None:
            self.lit.count_admirers(-1)
        self.lit = candidate if isinstance(candidate, Block) else None
        if self.lit is not None:
            self.lit.count_admirers(1)
