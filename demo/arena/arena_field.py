"""The floor and the walls. Every peer builds them from the number of the layout, so only what moves is sent."""

from math import copysign, sin

import framework as fw

BOUNDS = fw.Rect2(20, 64, 1000, 540)
CENTRE = BOUNDS.get_center()
# Each is half of a field, as the middle and size of its blocks and shuttles. The other half is that, turned round.
LAYOUTS = [
    (((0, 150, 160, 28), (330, 0, 28, 140), (200, 130, 48, 48), (200, -130, 48, 48), (90, 0, 28, 60)), ()),
    (((360, 110, 90, 28), (360, -110, 90, 28), (0, 165, 48, 28)), ((160, 0, 28, 130),)),
]
STARTS = [
    CENTRE + fw.Vector2(x, y) for x, y in ((-430, 200), (430, -200), (430, 200), (-430, -200), (0, 225), (0, -225))
]
PADS = [CENTRE + fw.Vector2(x, 0) for x in (0, -425, 425)]

_FLOOR, _GRID = fw.Color("#141a2e"), fw.Color("#1b2340")
_BLOCK, _EDGE = fw.Color("#27315a"), fw.Color("#5568b8")
_MOVING_EDGE = fw.Color("#d9a441")


def _both_halves(half: tuple[tuple[int, int, int, int], ...]) -> list[fw.Rect2]:
    return [
        fw.Rect2(CENTRE + fw.Vector2(x, y) * side - fw.Vector2(width, height) / 2, fw.Vector2(width, height))
        for x, y, width, height in half
        for side in (1, -1)
    ]


def _add_box(body: fw.Node2D, rect: fw.Rect2) -> None:
    body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=rect.size), position=rect.get_center()))


def _draw_block(item: fw.Node2D, block: fw.Rect2, edge: fw.Color) -> None:
    item.draw_rounded_rect(fw.Rect2(block.position + fw.Vector2(0, 6), block.size), fw.Color(0, 0, 0, 0.35), 6)
    item.draw_rounded_rect(block, _BLOCK, 6, 2, edge)


class Shuttle(fw.AnimatableBody2D):
    """A wall that slides to and fro, and shoves fighters. The host moves it, and clients still predict each shove."""

    rect = fw.Rect2()
    _time = 0.0

    def _ready(self) -> None:
        _add_box(self, self.rect)
        self.add_child(fw.MultiplayerSynchronizer(interpolated=["position"]))

    def _physics_process(self, delta: float) -> None:
        if self.multiplayer.is_server():
            self._time += delta
            self.position = fw.Vector2(0, copysign(150, self.rect.position.x - CENTRE.x) * sin(1.1 * self._time))

    def _draw(self) -> None:
        _draw_block(self, self.rect, _MOVING_EDGE)


class Field(fw.StaticBody2D):
    layout = 0

    def _ready(self) -> None:
        self.blocks, moving = map(_both_halves, LAYOUTS[self.layout])
        self.shuttles = [self.add_child(Shuttle(rect=rect)) for rect in moving]
        outer = BOUNDS.grow(40)
        across, down = fw.Vector2(outer.size.x, 40), fw.Vector2(40, outer.size.y)
        rim = [fw.Rect2(corner, size) for size in (across, down) for corner in (outer.position, outer.end - size)]
        for rect in (*rim, *self.blocks):
            _add_box(self, rect)

    def is_free(self, point: fw.Vector2, margin: float = 0.0) -> bool:
        """Whether a point is at least `margin` from every wall."""
        return (
            BOUNDS.grow(-margin).has_point(point)
            and not any(each.grow(margin).has_point(point) for each in self.blocks)
            and not any(each.rect.grow(margin).has_point(point - each.position) for each in self.shuttles)
        )

    def is_clear(self, start: fw.Vector2, end: fw.Vector2) -> bool:
        """Whether no wall is between two points."""
        ray = fw.PhysicsRayQueryParameters2D.create(start, end, self.collision_layer)
        return not self.get_world_2d().direct_space_state.intersect_ray(ray)

    def _draw(self) -> None:
        self.draw_rounded_rect(BOUNDS.grow(4), _FLOOR, 14, 3, _EDGE)
        (left, top), (right, bottom) = BOUNDS.position, BOUNDS.end
        for x in range(int(left) + 20, int(right), 40):
            self.draw_rect(fw.Rect2(x, top, 1, bottom - top), _GRID)
        for y in range(int(top) + 30, int(bottom), 40):
            self.draw_rect(fw.Rect2(left, y, right - left, 1), _GRID)
        self.draw_circle(CENTRE, 230, _GRID, filled=False, width=3)
        for pad in PADS:
            self.draw_circle(pad, 22, _GRID)
            self.draw_circle(pad, 22, _BLOCK, filled=False, width=2)
        for block in self.blocks:
            _draw_block(self, block, _EDGE)
