import framework as fw


class Miner(fw.Pawn2D):
    """The player. Its speed and its jump are those of its `movement`."""

    def _ready(self) -> None:
        self.sprite = self.get_node("Sprite", fw.AnimatedSprite2D)
        self.start = self.position

    def _physics_process(self, delta: float) -> None:
        if self.velocity.x:
            self.sprite.flip_h = self.velocity.x < 0
        self.sprite.play("jump" if not self.is_on_floor() else "run" if self.velocity.x else "stand")

    def send_home(self) -> None:
        self.position, self.velocity = self.start, fw.Vector2.ZERO
        self.reset_physics_interpolation()
        self.get_node("Ouch", fw.AudioStreamPlayer).play()
        self.modulate = fw.Color("#ff5a7a")
        self.create_tween().tween_property(self, "modulate", fw.Color.WHITE, 0.6)
