"""The field, and a grid of it for the bots."""

from math import tau

from couch_props import CELL, Apple, AppleTree, Crate, Hedge, Tractor
from couch_style import CREAM, GOLD, Band

import framework as fw
from framework import Color, Rect2, Vector2

FIELD = Rect2(0, 60, 960, 480)
COLUMNS, ROWS = 24, 12
HEDGES, TREES = ((6, 1), (6, 2), (2, 4), (3, 4), (11, 5)), ((9, 2), (7, 4))  # in one quarter, and mirrored
CRATES = {1: Vector2(60, 120), 2: Vector2(900, 120), 3: Vector2(60, 480), 4: Vector2(900, 480)}


class Lawn(fw.Node2D):
    def _ready(self) -> None:
        random = self.get_tree().random
        self.z_index = -2
        self.tufts = [FIELD.position + FIELD.size * Vector2(random.random(), random.random()) for _ in range(150)]

    def _draw(self) -> None:
        for column in range(0, COLUMNS, 2):
            self.draw_rect(Rect2(column * CELL + CELL / 2, 0, CELL, FIELD.end.y), Color("#83c159"))
        for path in (Rect2(440, -50, 80, 640), Rect2(380, 230, 200, 140)):
            self.draw_rounded_rect(path, Color("#d3b479"), 50)
        for index, tuft in enumerate(self.tufts):
            if index % 4:
                self.draw_polyline([tuft + Vector2(-3, -5), tuft, tuft + Vector2(3, -5)], Color("#63a346"), 1.5)
            else:
                self.draw_circle(tuft, 3.5, CREAM)
                self.draw_circle(tuft, 1.5, GOLD)


class Orchard(fw.Node2D):
    def __init__(self, band: Band, seats: list[int]) -> None:
        super().__init__(y_sort_enabled=True)
        self.band = band
        self.add_child(Lawn())
        self.grid = fw.AStarGrid2D(region=Rect2(0, 0, COLUMNS, ROWS), cell_size=(CELL, CELL))
        self.grid.offset = FIELD.position + Vector2(CELL, CELL) / 2
        self.grid.diagonal_mode = fw.DiagonalMode.ONLY_IF_NO_OBSTACLES
        for place in self.occupy(HEDGES):
            self.add_child(Hedge(position=place))
        self.trees = [self.add_child(AppleTree(position=place)) for place in self.occupy(TREES)]
        self.crates = {seat: self.add_child(Crate(seat, position=CRATES[seat])) for seat in seats}
        self.tractors = [self.add_child(Tractor(position=(480, y), rotation=tau / 4)) for y in (120, 480)]
        self.tractors[1].rotation *= -1
        self.apples: list[Apple] = []

        fence = self.add_child(fw.StaticBody2D())
        for corner, normals in ((FIELD.position + Vector2(0, 12), ((1, 0), (0, 1))), (FIELD.end, ((-1, 0), (0, -1)))):
            for normal in normals:
                fence.add_child(fw.CollisionShape2D(shape=fw.WorldBoundaryShape2D(normal=normal), position=corner))

    def occupy(self, quarter: tuple[tuple[int, int], ...]) -> list[Vector2]:
        """Closes these cells and their mirror images to the bots, and returns their centres."""
        cells = [(x, y) for a, b in quarter for x in (a, COLUMNS - 1 - a) for y in (b, ROWS - 1 - b)]
        for cell in cells:
            self.grid.set_point_solid(cell)
        return [self.grid.get_point_position(cell) for cell in cells]

    def is_open(self, place: Vector2) -> bool:
        return FIELD.grow(-12).has_point(place) and not self.grid.is_point_solid(self.grid.get_id_at(place))

    def scatter(self, count: int, around: Vector2) -> None:
        random = self.get_tree().random
        while count:
            place = around + Vector2.from_angle(random.uniform(0, tau)) * random.uniform(40, 75)
            if self.is_open(place):
                self.apples.append(self.add_child(Apple(position=around - Vector2(0, 25))))
                self.apples[-1].fall_to(place)
                count -= 1

    def shake(self, tree: AppleTree) -> None:
        self.scatter(tree.shake(), tree.position)
        self.band.play("shake")
