"""Swerve: a paddle game for two. The AI plays any seat that nobody is using."""

from paddles_court import COLORS, COURT, MIDDLE, Ball, Court, Opponent, Paddle, chime

import framework as fw
from framework import Color, HorizontalAlignment, Vector2

WINNING_SCORE = 7
PATIENCE = 20.0  # seconds that an idle player keeps their seat


class Swerve(fw.Node2D):
    receiver = 1

    def _ready(self) -> None:
        self.process_mode = fw.ProcessMode.ALWAYS  # to hear the key that unpauses
        self.court = self.add_child(Court(z_index=-2, process_mode=fw.ProcessMode.PAUSABLE))
        self.ball = self.court.add_child(Ball(z_index=2))
        self.ball.returned.connect(self.show_return)
        self.paddles = {seat: self.court.add_child(Paddle(seat)) for seat in COLORS}
        self.sparks = self.court.add_child(fw.CPUParticles2D(emitting=False, one_shot=True, explosiveness=1, amount=28))
        self.sparks.gravity, self.sparks.lifetime, self.sparks.spread = Vector2.ZERO, 0.5, 80
        self.sparks.scale_amount_min, self.sparks.scale_amount_max = 3, 7
        self.sparks.scale_amount_curve = fw.Curve([1, 0])
        self.gong = self.add_child(chime(147, 0.9))
        self.serve_timer = self.court.add_child(fw.Timer(one_shot=True))
        self.serve_timer.timeout.connect(self.serve)

        self.add_label(MIDDLE.x, 12, 24, Color.WHITE).text = "S W E R V E"
        self.scores = {seat: self.add_label(x, 2, 52, COLORS[seat]) for seat, x in ((1, 240), (2, 720))}
        self.hints = {seat: self.add_label(x, 510, 16, COLORS[seat]) for seat, x in ((1, 240), (2, 720))}
        self.caption = self.add_label(MIDDLE.x, 42, 14, Color("#8f97cf"))
        self.banner = self.add_label(MIDDLE.x, 120, 56, Color.WHITE)

        self.input.accept_joins("join", max_players=2)
        self.input.player_joined.connect(self.sit_down)
        self.input.player_disconnected.connect(self.stand_up)
        for seat in self.paddles:
            self.stand_up(seat)
        self.new_match()

    def add_label(self, x: float, y: float, size: int, color: Color) -> fw.Label:
        label = fw.Label(position=(x - 240, y), size=(480, 0), font_size=size, font_color=color)
        label.horizontal_alignment, label.theme_overrides = HorizontalAlignment.CENTER, {"bold": size > 20}
        return self.add_child(label)

    def is_person(self, seat: int) -> bool:
        return not isinstance(self.paddles[seat].controls, Opponent)

    def sit_down(self, seat: int) -> None:
        self.paddles[seat].controls, self.paddles[seat].idle_time = fw.InputController(), 0
        self.new_match()

    def stand_up(self, seat: int) -> None:
        paddle = self.paddles[seat]
        if isinstance(paddle.controls, fw.InputController):
            paddle.controls.free()
        paddle.controls = Opponent(self.ball)
        paddle.input.leave()

    def new_match(self) -> None:
        self.get_tree().paused = False
        for paddle in self.paddles.values():
            paddle.points = 0
        self.ball.place()
        self.serve_timer.start(1.5)

    def get_winner(self) -> int | None:
        return next((seat for seat, paddle in self.paddles.items() if paddle.points >= WINNING_SCORE), None)

    def serve(self) -> None:
        if self.get_winner():
            self.new_match()
        else:
            self.ball.serve(-self.paddles[self.receiver].facing)

    def score(self, seat: int) -> None:
        self.paddles[seat].points += 1
        self.receiver = 3 - seat
        self.burst(self.paddles[seat], -self.paddles[seat].facing, speed=800)
        self.gong.play()
        shake = self.create_tween().set_trans(fw.TransitionType.ELASTIC).set_ease(fw.EaseType.OUT)
        shake.tween_property(self.scores[seat], "position:y", 2.0, 0.8).from_(24.0)
        self.ball.place()
        self.serve_timer.start(4 if self.get_winner() else 1)

    def show_return(self, paddle: Paddle) -> None:
        self.burst(paddle, paddle.facing, speed=260)

    def burst(self, paddle: Paddle, direction: int, speed: float) -> None:
        sparks = self.sparks
        sparks.position, sparks.color, sparks.direction = self.ball.position, COLORS[paddle.seat], Vector2(direction, 0)
        sparks.initial_velocity_min, sparks.initial_velocity_max = speed / 4, speed
        sparks.restart()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("pause"):
            self.get_tree().paused = not self.get_tree().paused

    def _physics_process(self, delta: float) -> None:
        if not COURT.position.x < self.ball.position.x < COURT.end.x:
            self.score(1 if self.ball.position.x > MIDDLE.x else 2)
        for seat, paddle in self.paddles.items():
            if self.is_person(seat) and paddle.idle_time > PATIENCE:
                self.stand_up(seat)

    def _process(self, delta: float) -> None:
        for seat, paddle in self.paddles.items():
            label = paddle.input.get_action_label
            self.scores[seat].text = str(paddle.points)
            if self.is_person(seat):
                self.hints[seat].text = f"{label('move_up')} / {label('move_down')}: hit on the move to swerve"
            else:
                key, button = label("join", fw.DeviceKind.KEYBOARD), label("join", fw.DeviceKind.JOYPAD)
                self.hints[seat].text = f"AI. Press {key}, or {button} on a pad, to play"
        self.caption.text = f"Rally of {self.ball.rally}" if self.ball.rally > 2 else f"First to {WINNING_SCORE}"
        result = {None: "", 1: "Left wins!", 2: "Right wins!"}[self.get_winner()]
        self.banner.text = "Paused" if self.get_tree().paused else result
