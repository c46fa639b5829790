"""Fly about, and collect the stars."""

from math import pi, sin

import framework as fw

GOLD, BLUE, ORANGE = fw.Color("#ffd166"), fw.Color("#6ee7f5"), fw.Color("#ff8a5b")


class Ship(fw.Node2D):
    speed = 320.0
    dash_speed = 900.0
    velocity = fw.Vector2.ZERO

    def _physics_process(self, delta: float) -> None:
        direction = self.input.get_vec2_action("move")
        if direction:
            self.rotation = fw.lerp_angle(self.rotation, direction.angle(), 14 * delta)
        self.velocity = self.velocity.lerp(direction * self.speed, 6 * delta)
        if self.input.is_action_just_pressed("dash"):
            self.velocity = fw.Vector2.from_angle(self.rotation) * self.dash_speed
        self.position = (self.position + self.velocity * delta).clamp(fw.Vector2.ZERO, self.get_viewport().size)
        self.queue_redraw()

    def _draw(self) -> None:
        flame = 14 + self.velocity.length() / 14
        self.draw_colored_polygon(points((-8, -6), (-8, 6), (-flame, 0)), ORANGE)
        self.draw_colored_polygon(points((24, 0), (-16, 16), (-8, 0), (-16, -16)), BLUE)
        self.draw_circle(fw.Vector2(4, 0), 4, fw.Color.WHITE)


class Star(fw.Node2D):
    age = 0.0

    def _process(self, delta: float) -> None:
        self.age += delta
        self.rotation += delta
        self.scale = fw.Vector2.ONE * (1 + 0.12 * sin(4 * self.age + self.position.x))

    def _draw(self) -> None:
        for radius in (20, 27):
            self.draw_circle(fw.Vector2.ZERO, radius, GOLD.with_alpha(0.06))
        self.draw_colored_polygon([fw.Vector2.from_angle(n * pi / 5) * (7 if n % 2 else 16) for n in range(10)], GOLD)


class Game(fw.Node2D):
    score = 0

    def _ready(self) -> None:
        size = self.get_viewport().size
        self.dust = [self.random_place(margin=0) for _ in range(120)]
        self.stars = [Star(position=self.random_place(margin=80)) for _ in range(5)]
        self.ship = Ship(position=size / 2)
        self.score_label = fw.Label(position=(24, 16), font_size=28)
        self.hint = fw.Label(position=(24, size.y - 40), modulate=fw.Color(1, 1, 1, 0.6))
        for node in (*self.stars, self.ship, self.score_label, self.hint):
            self.add_child(node)
        self.input.prompts_changed.connect(self.show_controls)
        self.show_controls()
        self.show_score()

    def _physics_process(self, delta: float) -> None:
        for star in self.stars:
            if star.position.distance_to(self.ship.position) < 32:
                star.position = self.random_place(margin=80)
                self.score += 1
                self.show_score()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("quit"):
            self.get_tree().change_scene_to_file("title.yaml")

    def _exit_tree(self) -> None:  # on the way to the title screen, or as the window closes
        saves = self.get_tree().service(fw.Saves)
        if self.score > saves.load(default={"best": 0})["best"]:
            saves.save({"best": self.score})

    def _draw(self) -> None:
        for index, place in enumerate(self.dust):
            self.draw_circle(place, 1 + index % 3 / 3, fw.Color(1, 1, 1, 0.12 + index % 5 / 12))

    def show_score(self) -> None:
        self.score_label.text = self.tr("Stars: {count}").format(count=self.score)

    def show_controls(self) -> None:
        label = self.input.get_action_label
        self.hint.text = self.tr("{move} to fly, {dash} to dash").format(move=label("move"), dash=label("dash"))

    def random_place(self, margin: float) -> fw.Vector2:
        """Somewhere in view, and away from where the ship starts."""
        size, random = self.get_viewport().size, self.get_tree().random
        place = fw.Vector2(random.uniform(margin, size.x - margin), random.uniform(margin, size.y - margin))
        return place if place.distance_to(size / 2) > margin else self.random_place(margin)


def points(*pairs: tuple[float, float]) -> list[fw.Vector2]:
    return [fw.Vector2(x, y) for x, y in pairs]
