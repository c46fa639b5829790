"""The `draw_*` methods of `CanvasItem`, which work in its own coordinates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import ceil, hypot, sqrt, tau
from typing import TYPE_CHECKING, Any

from framework.canvas import quads
from framework.canvas.polygons import fill, fill_with_texture
from framework.canvas.quads import WHOLE, Frame, Source
from framework.canvas.ramps import Gradient
from framework.canvas.strokes import Pen, stroke
from framework.core import Color, Rect2, Transform2D, Vector2, clamp
from framework.core.color import as_color
from framework.core.rect2 import as_rect
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.graphics.texture import Region, Texture2D

if TYPE_CHECKING:
    from framework.canvas.item import CanvasItem
    from framework.canvas.redraws import Drawing

_ELLIPSE_POINTS = 64


def draw_set_transform(
    self: CanvasItem, position: Vector2Like, rotation: float = 0.0, scale: Vector2Like = (1, 1)
) -> None:
    """Moves, turns and scales what is drawn after it."""
    self.draw_set_transform_matrix(Transform2D.compose(as_vector(position), rotation, as_vector(scale)))


def draw_set_transform_matrix(self: CanvasItem, transform: Transform2D) -> None:
    """`draw_set_transform` with a whole transform."""
    drawing_of(self).transform = transform


def draw_rect(
    self: CanvasItem, rect: Rect2, color: Color, filled: bool = True, width: float = 1.0, antialiased: bool = False
) -> None:
    """A rectangle, or an outline that is centred on its edge."""
    if not filled:
        self.draw_rounded_rect(as_rect(rect).abs().grow(abs(width) / 2), Color.TRANSPARENT, 0, abs(width), color)
    elif antialiased:
        _add_box(self, _frame_of(self, rect), color, 0, 0, color, snaps=False)
    else:
        add_rows(self, quads.image(_frame_of(self, rect), as_color(color)))


def draw_rounded_rect(
    self: CanvasItem,
    rect: Rect2,
    color: Color,
    radius: float = 0.0,
    border_width: float = 0.0,
    border_color: Color = Color.TRANSPARENT,
) -> None:
    """A rectangle with round corners. The border lies inside it, and straight edges are crisp at any scale."""
    _add_box(self, _frame_of(self, rect), color, radius, border_width, border_color, snaps=True)


def draw_circle(
    self: CanvasItem,
    position: Vector2Like,
    radius: float,
    color: Color,
    filled: bool = True,
    width: float = 1.0,
    antialiased: bool = True,
) -> None:
    """A disc, or a ring that is centred on its edge."""
    border = 0 if filled else abs(width)
    (x, y), reach = position, radius + border / 2
    frame = placed_frame(self, x - reach, y - reach, 2 * reach, 0, 0, 2 * reach)
    _add_box(self, frame, color if filled else Color.TRANSPARENT, reach, border, color, snaps=False)


def draw_ellipse(
    self: CanvasItem,
    position: Vector2Like,
    major: float,
    minor: float,
    color: Color,
    filled: bool = True,
    width: float = 1.0,
    antialiased: bool = True,
) -> None:
    """An ellipse that reaches `major` to each side, and `minor` up and down."""
    rim = _arc(position, vector(major, minor), 0, tau, _ELLIPSE_POINTS + 1)
    if filled:
        self.draw_colored_polygon(rim[:-1], color)
    else:
        self.draw_polyline(rim, color, width)


def draw_arc(
    self: CanvasItem,
    center: Vector2Like,
    radius: float,
    start_angle: float,
    end_angle: float,
    point_count: int,
    color: Color,
    width: float = 1.0,
    antialiased: bool = True,
) -> None:
    """A part of a circle, as a line through `point_count` points. Angles are radians, clockwise from the x axis."""
    self.draw_polyline(_arc(center, vector(radius, radius), start_angle, end_angle, point_count), color, width)


def draw_line(
    self: CanvasItem, start: Vector2Like, end: Vector2Like, color: Color, width: float = 1.0, antialiased: bool = True
) -> None:
    """A straight line."""
    a, b = as_vector(start), as_vector(end)
    dx, dy = b.x - a.x, b.y - a.y
    ratio = width / (hypot(dx, dy) or 1)
    frame = placed_frame(self, a.x - dy * ratio / 2, a.y + dx * ratio / 2, dx, dy, dy * ratio, -dx * ratio)
    _add_box(self, frame, color, 0, 0, color, snaps=True)


def draw_dashed_line(
    self: CanvasItem,
    start: Vector2Like,
    end: Vector2Like,
    color: Color,
    width: float = 1.0,
    dash: float = 2.0,
    aligned: bool = True,
    antialiased: bool = True,
) -> None:
    """Dashes and gaps that are `dash` long. If `aligned`, they stretch so that it ends with a whole dash."""
    if not dash > 0:
        raise ValueError(f"a dash is longer than zero, and cannot be {dash}")
    a, b = as_vector(start), as_vector(end)
    parts = a.distance_to(b) / dash
    parts = int(parts) | 1 if aligned else parts
    for part in range(0, ceil(parts), 2):
        self.draw_line(a.lerp(b, part / parts), a.lerp(b, min((part + 1) / parts, 1)), color, width)


def draw_multiline(
    self: CanvasItem, points: Sequence[Vector2Like], color: Color, width: float = 1.0, antialiased: bool = True
) -> None:
    """A separate line for each pair of points."""
    self.draw_multiline_colors(points, [color], width)


def draw_multiline_colors(
    self: CanvasItem,
    points: Sequence[Vector2Like],
    colors: Sequence[Color],
    width: float = 1.0,
    antialiased: bool = True,
) -> None:
    """`draw_multiline` with a colour for each line."""
    if len(points) % 2:
        raise ValueError(f"lines take their points in pairs, and {len(points)} is odd")
    for index, color in enumerate(_one_each(colors, len(points) // 2, "line")):
        self.draw_line(points[2 * index], points[2 * index + 1], color, width)


def draw_polyline(
    self: CanvasItem, points: Sequence[Vector2Like], color: Color, width: float = 1.0, antialiased: bool = True
) -> None:
    """One line through all the points. If it ends where it began, it is joined there."""
    ink = as_color(color)
    _add_stroke(self, _placed_points(self, points), width, lambda _: ink)


def draw_polyline_colors(
    self: CanvasItem,
    points: Sequence[Vector2Like],
    colors: Sequence[Color],
    width: float = 1.0,
    antialiased: bool = True,
) -> None:
    """`draw_polyline` with a colour for each point."""
    path, ramp = _placed_points(self, points), Gradient(())
    offsets = list(accumulate((a.distance_to(b) for a, b in pairwise(path)), initial=0.0))
    for offset, color in zip(offsets, _one_each(colors, len(path), "point"), strict=False):
        ramp.add_point(offset, color)
    _add_stroke(self, path, width, lambda along: ramp.sample(along * offsets[-1]))


def draw_colored_polygon(
    self: CanvasItem,
    points: Sequence[Vector2Like],
    color: Color,
    uvs: Sequence[Vector2Like] = (),
    texture: Texture2D | None = None,
    *,
    antialiased: bool = True,
) -> None:
    """A polygon, which may be concave. Turn `antialiased` off for polygons that must meet with no seam."""
    self.draw_polygon(points, [color], uvs, texture, antialiased=antialiased)


def draw_polygon(
    self: CanvasItem,
    points: Sequence[Vector2Like],
    colors: Sequence[Color],
    uvs: Sequence[Vector2Like] = (),
    texture: Texture2D | None = None,
    *,
    antialiased: bool = True,
) -> None:
    """A polygon with one colour, or one for each point. `uvs` are each point's place in a texture, from 0 to 1."""
    path, inks = _placed_points(self, points), _one_each(colors, len(points), "point")
    if texture is None:
        add_rows(self, fill(path, inks, antialiased))
    elif len(uvs) != len(path):
        raise ValueError(f"a textured polygon of {len(path)} points takes that many uvs, not {len(uvs)}")
    else:
        add_texture_rows(self, texture, texture._fw_whole, fill_with_texture(path, inks, uvs))


def draw_texture(self: CanvasItem, texture: Texture2D, position: Vector2Like, modulate: Color = Color.WHITE) -> None:
    """A texture at its own size. `position` is its top left corner."""
    corner, size = as_vector(position), _checked(texture).get_size()
    add_image(self, texture, corner.x, corner.y, size.x, size.y, texture._fw_area, as_color(modulate))


def draw_texture_rect(
    self: CanvasItem,
    texture: Texture2D,
    rect: Rect2,
    tile: bool = False,
    modulate: Color = Color.WHITE,
    transpose: bool = False,
) -> None:
    """A texture stretched over a rectangle, or repeated. A negative size mirrors it in place."""
    area, (corner, size) = _checked(texture)._fw_area, as_rect(rect)
    span = (0, 0, abs(size.x) / (area[2] or 1), abs(size.y) / (area[3] or 1)) if tile else WHOLE
    add_image(self, texture, corner.x, corner.y, size.x, size.y, area, as_color(modulate), transpose, span)


def draw_texture_rect_region(
    self: CanvasItem,
    texture: Texture2D,
    rect: Rect2,
    src_rect: Rect2,
    modulate: Color = Color.WHITE,
    transpose: bool = False,
) -> None:
    """A part of a texture stretched over a rectangle. A negative size mirrors it in place."""
    (left, top, _, _), (corner, size), (start, extent) = _checked(texture)._fw_area, as_rect(rect), as_rect(src_rect)
    area = left + start.x, top + start.y, extent.x, extent.y
    add_image(self, texture, corner.x, corner.y, size.x, size.y, area, as_color(modulate), transpose)


def draw_style_box(self: CanvasItem, style_box: Any, rect: Rect2) -> None:
    """A `StyleBox`, as a Panel draws it."""
    style_box.draw(self, as_rect(rect))


def _add_box(
    self: CanvasItem, frame: Frame, color: Color, radius: float, border: float, edge: Color, snaps: bool
) -> None:
    scale = _draw_scale(self)
    add_rows(self, quads.box(frame, as_color(color), radius * scale, border * scale, as_color(edge), snaps))


def _frame_of(self: CanvasItem, rect: Rect2) -> Frame:
    corner, size = as_rect(rect)
    return placed_frame(self, corner.x, corner.y, size.x, 0.0, 0.0, size.y)


def add_image(
    self: CanvasItem,
    texture: Texture2D,
    x: float,
    y: float,
    width: float,
    height: float,
    area: Region,
    color: Color,
    transpose: bool = False,
    span: Region = WHOLE,
) -> None:
    """A negative size mirrors it in place."""
    shift_x, shift_y = width if width < 0 else 0.0, height if height < 0 else 0.0
    if transpose:
        frame = placed_frame(self, x - shift_y, y - shift_x, 0.0, width, height, 0.0)
    else:
        frame = placed_frame(self, x - shift_x, y - shift_y, width, 0.0, 0.0, height)
    add_texture_rows(self, texture, texture._fw_source, quads.image(frame, color, area, span, span is not WHOLE))


def _add_stroke(self: CanvasItem, path: list[Vector2], width: float, color: Callable[[float], Color]) -> None:
    width, is_loop = abs(width) * _draw_scale(self), len(path) > 3 and path[0].distance_to(path[-1]) < 1e-6
    add_rows(self, stroke(path[:-1] if is_loop else path, Pen(lambda _: width, color), is_loop))


def placed_frame(self: CanvasItem, x: float, y: float, ux: float, uy: float, vx: float, vy: float) -> Frame:
    transform = drawing_of(self).transform
    if transform is None:
        return x, y, ux, uy, vx, vy
    u, v, corner = transform * Transform2D(vector(ux, uy), vector(vx, vy), vector(x, y))
    return corner.x, corner.y, u.x, u.y, v.x, v.y


def _placed_points(self: CanvasItem, points: Sequence[Vector2Like]) -> list[Vector2]:
    path, transform = list(map(as_vector, points)), drawing_of(self).transform
    return path if transform is None else [transform * point for point in path]


def _draw_scale(self: CanvasItem) -> float:
    transform = drawing_of(self).transform
    return 1.0 if transform is None else sqrt(abs(transform.determinant()))


def drawing_of(self: CanvasItem) -> Drawing:
    if self._fw_open_drawing is None:
        raise RuntimeError(f"{self!r} can draw only inside its _draw: call queue_redraw() to have that run again")
    return self._fw_open_drawing


def add_rows(self: CanvasItem, rows: bytes) -> None:
    drawing_of(self).append((None, rows))


def add_texture_rows(self: CanvasItem, texture: Texture2D, source: Source, rows: bytes) -> None:
    drawing = drawing_of(self)
    drawing.append((source, rows))
    if texture._fw_can_change:
        drawing.textures = drawing.textures or set()
        drawing.textures |= {texture}


def _checked(texture: Texture2D) -> Texture2D:
    if not isinstance(texture, Texture2D):
        raise TypeError(f"{texture!r} is not a texture: make a Texture2D once, outside _draw")
    return texture


def _one_each(colors: Sequence[Color], count: int, part: str) -> list[Color]:
    if len(colors) not in (1, count):
        raise ValueError(f"give one colour, or one for each {part} ({count}), and not {len(colors)}")
    return list(map(as_color, colors)) * (count if len(colors) == 1 else 1)


def _arc(center: Vector2Like, radii: Vector2, start: float, end: float, count: int) -> list[Vector2]:
    middle, step = as_vector(center), clamp(end - start, -tau, tau) / max(count - 1, 1)
    return [middle + Vector2.from_angle(start + step * index) * radii for index in range(count)]
