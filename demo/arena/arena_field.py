"""The floor and the walls, which are the same on every peer and so are never sent."""

import framework as fw

BOUNDS = fw.Rect2(20, 64, 1000, 540)
CENTRE = BOUNDS.get_center()
BLOCKS = [
    fw.Rect2(CENTRE + fw.Vector2(x, y) * side - fw.Vector2(width, height) / 2, fw.Vector2(width, height))
    for x, y, width, height in (
        (0, 150, 160, 28),
        (330, 0, 28, 140),
        (200, 130, 48, 48),
        (200, -130, 48, 48),
        (90, 0, 28, 60),
    )
    for side in (1, -1)
]
STARTS = [
    CENTRE + fw.Vector2(x, y) for x, y in ((-430, 200), (430, -200), (430, 200), (-430, -200), (0, 225), (0, -225))
]
PADS = [CENTRE + fw.Vector2(x, 0) for x in (0, -425, 425)]

_FLOOR, _GRID = fw.Color("#141a2e"), fw.Color("#1b2340")
_BLOCK, _EDGE = fw.Color("#27315a"), fw.Color("#5568b8")


def is_free(point: fw.Vector2, margin: float = 0.0) -> bool:
    """Whether a point is at least `margin` from every wall."""
    x, y = point.x, point.y
    (left, top), (width, height) = BOUNDS
    if not (left + margin < x < left + width - margin and top + margin < y < top + height - margin):
        return False
    return not any(
        -margin < x - corner.x < size.x + margin and -margin < y - corner.y < size.y + margin for corner, size in BLOCKS
    )


class Field(fw.StaticBody2D):
    def _ready(self) -> None:
        outer = BOUNDS.grow(40)
        across, down = fw.Vector2(outer.size.x, 40), fw.Vector2(40, outer.size.y)
        rim = [fw.Rect2(corner, size) for size in (across, down) for corner in (outer.position, outer.end - size)]
        for rect in (*rim, *BLOCKS):
            self.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=rect.size), position=rect.get_center()))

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
        for block in BLOCKS:
            self.draw_rounded_rect(fw.Rect2(block.position + fw.Vector2(0, 6), block.size), fw.Color(0, 0, 0, 0.35), 6)
            self.draw_rounded_rect(block, _BLOCK, 6, 2, _EDGE)
