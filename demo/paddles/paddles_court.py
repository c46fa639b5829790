"""The court, the ball and the paddles."""

from collections import deque
from math import copysign, exp, sin, tau

import framework as fw
from framework import Color, Rect2, Vector2

COURT = Rect2(0, 70, 960, 430)
MIDDLE = COURT.get_center()
COLORS = {1: Color("#35e0d0"), 2: Color("#ff5c9d")}
CHALK = Color("#39406f")


def chime(hertz: float, seconds: float) -> fw.AudioStreamPlayer:
    times = [n / 22_050 for n in range(int(seconds * 22_050))]
    samples = [0.3 * exp(-6 * t / seconds) * sin(tau * hertz * t + sin(2 * tau * hertz * t)) for t in times]
    return fw.AudioStreamPlayer(stream=fw.AudioStream.from_samples(samples, 22_050), max_polyphony=2)


class Court(fw.StaticBody2D):
    def _ready(self) -> None:
        for corner, normal in ((COURT.position, Vector2.DOWN), (COURT.end, Vector2.UP)):
            self.add_child(fw.CollisionShape2D(shape=fw.WorldBoundaryShape2D(normal=normal), position=corner))

    def _draw(self) -> None:
        (left, top), (right, bottom) = COURT.position, COURT.end
        for edge, color in ((left, COLORS[1]), (right, COLORS[2])):
            near, far = color.with_alpha(0.14), color.with_alpha(0.01)
            corners = [(edge, top), (MIDDLE.x, top), (MIDDLE.x, bottom), (edge, bottom)]
            self.draw_polygon(corners, [near, far, far, near], antialiased=False)
        self.draw_dashed_line((MIDDLE.x, top), (MIDDLE.x, bottom), CHALK, 3, dash=14)
        self.draw_circle(MIDDLE, 70, CHALK, filled=False, width=3)
        for y in (top - 2, bottom + 2):
            self.draw_line((left, y), (right, y), CHALK.lightened(0.3), 4)


class Paddle(fw.Pawn2D):
    SIZE = Vector2(14, 84)

    collision_layer = 2
    points = 0
    idle_time = 0.0

    def __init__(self, seat: int) -> None:
        self.seat, self.facing = seat, 1 if seat == 1 else -1
        super().__init__(player=seat, position=MIDDLE - Vector2(430 * self.facing, 0))
        self.movement = fw.TopDownMovement(speed=520, acceleration=5000, friction=5000)
        self.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=self.SIZE)))

    def _physics_process(self, delta: float) -> None:
        self.idle_time = 0 if self.input_state.move_direction else self.idle_time + delta

    def _draw(self) -> None:
        body = Rect2(-self.SIZE / 2, self.SIZE)
        for glow in range(2, 14, 2):
            self.draw_rounded_rect(body.grow(glow), COLORS[self.seat].with_alpha(0.05), 7 + glow)
        self.draw_rounded_rect(body, COLORS[self.seat], 7)


class Ball(fw.CharacterBody2D):
    """It leaves a paddle at an angle that depends on where it hit, and curves if the paddle was moving."""

    RADIUS = 9.0
    SERVE_SPEED, TOP_SPEED = 380.0, 1100.0

    returned = fw.Signal[Paddle]()

    collision_layer = 0
    swerve = 0.0
    """Its sideways acceleration."""
    rally = 0

    def _ready(self) -> None:
        self.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=self.RADIUS)))
        self.ping, self.knock = self.add_child(chime(440, 0.2)), self.add_child(chime(196, 0.12))
        self.trail = self.add_child(fw.Line2D(top_level=True, z_index=-1, width=2 * self.RADIUS, width_curve=[0, 1]))
        self.wake: deque[Vector2] = deque(maxlen=20)

    def place(self) -> None:
        self.position, self.velocity, self.swerve, self.rally, self.collision_mask = MIDDLE, Vector2.ZERO, 0, 0, 3
        self.reset_physics_interpolation()
        self.wake.clear()
        self.trail.gradient = fw.Gradient([CHALK.with_alpha(0), CHALK])

    def serve(self, direction: int) -> None:
        self.velocity = Vector2(direction * self.SERVE_SPEED, 0).rotated(self.get_tree().random.uniform(-0.4, 0.4))

    def _physics_process(self, delta: float) -> None:
        self.wake.append(self.position)
        self.trail.points = list(self.wake)
        self.velocity += Vector2(0, self.swerve * delta)
        self.swerve *= exp(-delta)
        if not (hit := self.move_and_collide(self.velocity * delta)):
            return
        paddle = hit.get_collider()
        if not isinstance(paddle, Paddle):
            self.velocity, self.swerve = self.velocity.with_y(copysign(self.velocity.y, hit.get_normal().y)), 0
            self.knock.play()
        elif (self.position.x - paddle.position.x) * paddle.facing < 0:
            self.collision_mask = 1  # too late: it slips past
        elif self.velocity.x * paddle.facing < 0:
            self.bounce_off(paddle)

    def bounce_off(self, paddle: Paddle) -> None:
        self.rally += 1
        off_centre = fw.clamp((self.position.y - paddle.position.y) / (Paddle.SIZE.y / 2), -1, 1)
        speed = min(self.SERVE_SPEED + 45 * self.rally, self.TOP_SPEED)
        self.velocity = Vector2(paddle.facing, 0.8 * off_centre).normalized() * speed
        self.swerve = -paddle.velocity.y * speed / 400
        self.trail.gradient = fw.Gradient([COLORS[paddle.seat].with_alpha(0), COLORS[paddle.seat]])
        self.ping.pitch_scale = speed / self.SERVE_SPEED
        self.ping.play()
        self.returned.emit(paddle)

    def _draw(self) -> None:
        self.draw_circle(Vector2.ZERO, self.RADIUS + 4, Color(1, 1, 1, 0.12))
        self.draw_circle(Vector2.ZERO, self.RADIUS, Color.WHITE)


class Opponent(fw.Controls):
    """Glances at the ball a few times a second and heads for where a straight ball would arrive. Swerve fools it."""

    pawn: Paddle
    goal = MIDDLE.y
    next_glance = 0.0

    def __init__(self, ball: Ball) -> None:
        super().__init__()
        self.ball = ball

    def update_continuous_state(self) -> None:
        tree = self.pawn.get_tree()
        if tree.time >= self.next_glance:
            self.next_glance = tree.time + 0.3
            self.goal = self.predict() + tree.random.gauss(0, 8 + self.ball.velocity.length() / 30)
        self.move_direction = Vector2(0, fw.clamp((self.goal - self.pawn.position.y) / 30, -0.65, 0.65))

    def predict(self) -> float:
        position, velocity = self.ball.position, self.ball.velocity
        if velocity.x * self.pawn.facing >= 0:
            return MIDDLE.y
        unfolded = position.y + velocity.y * (self.pawn.position.x - position.x) / velocity.x - COURT.position.y
        return COURT.end.y - abs(unfolded % (2 * COURT.size.y) - COURT.size.y)
