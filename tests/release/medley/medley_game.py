"""A little of everything that simulates. Release 0.1.0 recorded it, so it must go on behaving the same.

What a recording would not sum by itself, such as the order of signals, is kept in public numbers.
"""

from PIL import Image

import framework as fw
from framework import Vector2, Vector3

SHEET = fw.ImageTexture(Image.new("RGBA", (64, 16), "white"))


def shaped(body, shape):
    body.add_child((fw.CollisionShape2D if isinstance(shape, fw.Shape2D) else fw.CollisionShape3D)(shape=shape))
    return body


class Journal(fw.Node):
    """`order` changes with what happens, when, and in which order."""

    order = 0

    def note(self, event):
        self.order = (self.order * 31 + event + 7 * self.get_tree().physics_frames) % 1_000_003


class Clocks(Journal):
    def _ready(self):
        self.beat = self.add_child(fw.Timer(wait_time=0.35, autostart=True, one_shot=False))
        self.fuse = self.add_child(fw.Timer(one_shot=True, process_callback=fw.TimerProcessCallback.PHYSICS))
        self.beat.timeout.connect(self.on_beat)
        self.fuse.timeout.connect(lambda: self.note(1))
        self.mover = self.add_child(fw.Node2D(position=(10, 20), rotation=0))
        swing = fw.Animation(
            tracks={"Door:position": {0: (0, 0), 0.7: (0, -64), 1: (30, 5)}, "Door:rotation": {0: 0, 1: 2}},
            steps={"Door:z_index": {0.5: -1}},
            calls={".": {0.9: ("note", 2)}},
            loop_mode=fw.LoopMode.PINGPONG,
        )
        self.add_child(fw.Node2D(name="Door"))
        self.add_child(fw.AnimationPlayer(animations={"swing": swing}, autoplay="swing", speed_scale=2))
        self.start_coroutine(self.tick_tock())

    async def tick_tock(self):
        while True:
            await self.get_tree().create_timer(0.21).timeout
            self.note(3)

    def on_beat(self):
        self.note(4)
        random, tween = self.get_tree().random, self.create_tween()
        place = Vector2(random.randrange(300), random.randrange(300))
        tween.tween_property(self.mover, "position", place, 0.2).set_trans(random.choice(list(fw.TransitionType)))
        tween.parallel().tween_property(self.mover, "rotation", 1, 0.25).as_relative()
        tween.tween_callback(lambda: self.note(5))

    def _unhandled_input(self, event):
        if event.is_action_pressed("fire"):
            self.fuse.start(1)
        if event.is_action_pressed("hold"):
            self.beat.paused = not self.beat.paused


class Bullet(fw.Area2D):
    def _ready(self):
        self.owner, self.velocity = 2, Vector2(300, 0)
        shaped(self, fw.CircleShape2D(radius=3)).body_entered.connect(self.on_hit)
        self.get_tree().create_timer(1).timeout.connect(self.queue_free)

    def _physics_process(self, delta):
        self.position += self.velocity * delta

    def on_hit(self, body):
        self.get_parent().note(6)
        if isinstance(body, fw.RigidBody2D):
            body.apply_impulse(Vector2(60, -120), Vector2(1, 2))
            self.queue_free()


class Flatland(Journal):
    def _ready(self):
        atlas, tiles = fw.TileSetAtlasSource(texture=SHEET), fw.TileSet(tile_size=(16, 16))
        self.source = tiles.add_source(atlas)
        atlas.get_tile_data((0, 0)).collision_polygons = [[(-8, -8), (8, -8), (8, 8), (-8, 8)]]
        atlas.get_tile_data((1, 0)).collision_polygons = [[(-8, 8), (8, -8), (8, 8)]]
        self.ground = self.add_child(fw.TileMapLayer(tile_set=tiles))
        for x in range(40):
            for y in range(0 if x in (0, 39) else 12, 16):
                self.ground.set_cell((x, y), self.source, (0, 0))
        self.ground.set_cell((4, 11), self.source, (1, 0))
        self.hero = self.add_child(fw.Pawn2D(name="Hero", position=(120, 150), controls=fw.InputController()))
        shaped(self.hero, fw.RectangleShape2D(size=(12, 20)))
        self.camera = self.hero.add_child(fw.Camera2D(position_smoothing_enabled=True, limit_left=0, limit_top=-500))
        self.ray = self.hero.add_child(fw.RayCast2D(target_position=(200, 40), enabled=True))
        self.sprite = self.hero.add_child(fw.AnimatedSprite2D(sprite_frames=fw.SpriteFrames({"walk": SHEET.split(4)})))
        self.sprite.play("walk")
        self.sprite.frame_changed.connect(lambda: self.note(7))
        self.sparks = self.add_child(
            fw.CPUParticles2D(one_shot=True, lifetime=0.4, spread=45, angle_min=0, initial_velocity_max=80)
        )
        self.sparks.finished.connect(lambda: self.note(8))
        guard = fw.Pawn2D(position=(500, 150), controls=fw.PatrolControls(heading=-1))
        self.add_child(shaped(guard, fw.CircleShape2D(radius=7)))
        # Crates have a floor of their own: the release let them catch on the seams between tiles.
        self.add_child(shaped(fw.StaticBody2D(position=(0, 192), collision_layer=2), fw.WorldBoundaryShape2D()))
        self.hero.collision_layer = 3
        for number in range(8):
            shape = fw.CircleShape2D(radius=8) if number % 3 == 2 else fw.RectangleShape2D(size=(16, 16))
            crate = fw.RigidBody2D(position=(260 + number * 5, 170 - number * 18), can_sleep=True)
            crate.collision_layer, crate.collision_mask = 3, 2
            crate.add_collision_exception_with(guard)  # which the release let walk up the side of a ball
            crate.contact_monitor, crate.max_contacts_reported = True, 4
            self.add_child(shaped(crate, shape)).body_entered.connect(lambda _, number=number: self.note(20 + number))
        zone = self.add_child(shaped(fw.Area2D(position=(200, 170)), fw.RectangleShape2D(size=(120, 30))))
        zone.body_entered.connect(lambda _: self.note(9))
        zone.body_exited.connect(lambda _: self.note(10))
        zone.area_entered.connect(lambda _: self.note(11))
        self.grid = fw.AStarGrid2D.from_tile_map_layer(self.ground)

    def _physics_process(self, delta):
        self.cell = self.ground.local_to_map(self.hero.position)
        self.seen, self.view = self.ray.get_collision_point(), self.camera.get_screen_center_position()
        self.frame, self.progress = self.sprite.frame, self.sprite.frame_progress
        self.sprite.speed_scale = 2 if self.hero.velocity.x else 1
        if self.grid.is_in_boundsv(self.cell) and (path := self.grid.get_id_path(self.cell, (30, 3))):
            self.waypoint, self.distance = path[len(path) // 2], len(path)
            self.column = self.waypoint.x

    def _unhandled_input(self, event):
        if event.is_action_pressed("fire"):
            self.add_child(Bullet(position=self.hero.position + Vector2(12, 0)))
            self.sparks.restart()
        if event.is_action_pressed("dig"):
            random = self.get_tree().random
            self.ground.erase_cell((random.randrange(2, 38), 12))
            self.grid.set_point_solid((random.randrange(2, 28), random.randrange(8)))


class Walker(fw.CharacterBody3D):
    def _physics_process(self, delta):
        heading = self.input.get_vector("move_left", "move_right", "move_up", "move_down")
        self.velocity = Vector3(heading.x * 3, self.velocity.y - 10 * delta, heading.y * 3)
        self.move_and_slide()
        self.is_grounded = self.is_on_floor()


class Space(Journal):
    def _ready(self):
        for position, size in (((0, -1, 0), (90, 2, 90)), ((2, 0, 0), (1, 1, 6)), ((0, 0, -3), (6, 4, 1))):
            self.add_child(shaped(fw.StaticBody3D(position=position), fw.BoxShape3D(size=Vector3(*size))))
        self.walker = self.add_child(shaped(Walker(position=(0, 2, 0), max_slides=4), fw.SphereShape3D(radius=0.5)))
        self.ray = self.walker.add_child(fw.RayCast3D(target_position=(3, -1, 0), collision_mask=1))
        pawn = fw.Pawn3D(position=(-2, 1, 0), rotation=(0, 1, 0), controls=fw.InputController())
        self.add_child(shaped(pawn, fw.BoxShape3D())).head.add_child(fw.Camera3D(fov=60, near=0.05))
        zone = self.add_child(shaped(fw.Area3D(position=(-1, 0, 1)), fw.SphereShape3D(radius=1.5)))
        zone.body_entered.connect(lambda _: self.note(1))
        zone.body_exited.connect(lambda _: self.note(2))
        self.arm = self.add_child(fw.Node3D(position=(0, 3, 0), scale=(2, 2, 2)))
        self.hand = self.arm.add_child(fw.OmniLight3D(position=(1, 0, 0), omni_range=5))
        self.eye = self.add_child(fw.Node3D(position=(5, 5, 5)))

    def _process(self, delta):
        self.arm.rotate_y(delta)
        self.arm.rotate_x(delta / 3)
        self.eye.look_at(self.walker.global_position)
        self.reach, self.seen = self.hand.global_position, self.ray.get_collision_point()


class Main(fw.Node):
    def _ready(self):
        for kind in (Clocks, Flatland, Space):
            self.add_child(kind())
