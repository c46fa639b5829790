"""The part of `CanvasItem` that is about drawing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot, sqrt, tau
from typing import TYPE_CHECKING, Any

from framework.canvas import quads
from framework.canvas.font import DEFAULT_FONT_SIZE, Font
from framework.canvas.mirror import Mirrored
from framework.canvas.polygons import fill
from framework.canvas.quads import Command, Frame, Source, Text
from framework.canvas.strokes import Pen, stroke
from framework.canvas.texture import Texture2D
from framework.canvas.tracked import as_color
from framework.core import Color, Rect2, Signal, Transform2D, Vector2, clamp
from framework.core.vector2 import Vector2Like, as_vector, vector

if TYPE_CHECKING:
    from framework.scene import SceneTree


class Redraws:
    """Calls a tree's pending `_draw` methods as each frame ends, with or without a window."""

    def __init__(self, tree: SceneTree) -> None:
        self.pending: dict[Painter, None] = {}
        self.flushing = Signal[()]()
        """For nodes that follow the camera. It is also emitted before a screenshot between frames."""
        tree.frame_pre_draw.connect(self.flush)

    def flush(self) -> None:
        if self.flushing._listeners:
            self.flushing.emit()
        if self.pending:
            pending, self.pending = self.pending, {}
            for item in pending:
                if item._is_inside_tree:
                    item._run_draw()


class Painter(Mirrored):
    """The `draw_*` methods, which work in the node's own coordinates."""

    _has_own_drawing = False
    _own_drawing: Sequence[Command] = ()
    _missed_draw = False
    _draw_signal: Signal[()] | None = None
    _open_drawing: list[Command] | None = None
    _draw_transform: Transform2D | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._has_own_drawing = cls._draw is not Painter._draw

    @property
    def draw(self) -> Signal[()]:
        """Emitted just before `_draw`. Listeners may call the `draw_*` methods of this node."""
        if self._draw_signal is None:
            self._draw_signal, self._has_own_drawing = Signal[()](), True
            self._on_free(self._draw_signal, self._draw_signal.disconnect_all)
            self.queue_redraw()
        return self._draw_signal

    def queue_redraw(self) -> None:
        """Has `_draw` called before the next picture."""
        if self._open_drawing is not None:
            return
        if self._mirror is not None:
            self._mirror.redrawn.add(self)
        if self._has_own_drawing and self._is_inside_tree:
            self.get_tree().service(Redraws).pending[self] = None

    def is_visible_in_tree(self) -> bool:
        """Whether it would be drawn."""
        raise NotImplementedError

    def _draw(self) -> Any:
        """Override this and call the `draw_*` methods. The result is kept until `queue_redraw`."""

    def _internal_draw(self) -> None:
        """The framework's own nodes draw here, below whatever `_draw` adds. Only a renderer calls it."""

    def draw_set_transform(self, position: Vector2Like, rotation: float = 0.0, scale: Vector2Like = (1, 1)) -> None:
        """Moves, turns and scales what is drawn after it."""
        self.draw_set_transform_matrix(Transform2D.compose(as_vector(position), rotation, as_vector(scale)))

    def draw_set_transform_matrix(self, transform: Transform2D) -> None:
        """`draw_set_transform` with a whole transform."""
        self._draw_transform = transform

    def draw_rect(self, rect: Rect2, color: Color, filled: bool = True, width: float = 1.0) -> None:
        """A rectangle, or an outline that is centred on its edge."""
        if filled:
            self._add_rows(None, quads.image(self._frame_of(rect), as_color(color)))
        else:
            self.draw_rounded_rect(rect.abs().grow(abs(width) / 2), Color.TRANSPARENT, 0, abs(width), color)

    def draw_rounded_rect(
        self,
        rect: Rect2,
        color: Color,
        radius: float = 0.0,
        border_width: float = 0.0,
        border_color: Color = Color.TRANSPARENT,
    ) -> None:
        """A rectangle with round corners. The border lies inside it, and straight edges are crisp at any scale."""
        self._add_box(self._frame_of(rect), color, radius, border_width, border_color, snaps=True)

    def draw_circle(
        self, position: Vector2Like, radius: float, color: Color, filled: bool = True, width: float = 1.0
    ) -> None:
        """A disc, or a ring that is centred on its edge."""
        border = 0 if filled else abs(width)
        (x, y), reach = position, radius + border / 2
        frame = self._placed_frame(x - reach, y - reach, 2 * reach, 0, 0, 2 * reach)
        self._add_box(frame, color if filled else Color.TRANSPARENT, reach, border, color, snaps=False)

    def draw_arc(
        self,
        center: Vector2Like,
        radius: float,
        start_angle: float,
        end_angle: float,
        point_count: int,
        color: Color,
        width: float = 1.0,
    ) -> None:
        """A part of a circle, as a line through `point_count` points. Angles are radians, clockwise from the x axis."""
        step = clamp(end_angle - start_angle, -tau, tau) / max(point_count - 1, 1)
        spokes = (Vector2.from_angle(start_angle + step * index) for index in range(point_count))
        self.draw_polyline([as_vector(center) + spoke * radius for spoke in spokes], color, width)

    def draw_line(self, start: Vector2Like, end: Vector2Like, color: Color, width: float = 1.0) -> None:
        """A straight line."""
        a, b = as_vector(start), as_vector(end)
        dx, dy = b.x - a.x, b.y - a.y
        ratio = width / (hypot(dx, dy) or 1)
        frame = self._placed_frame(a.x - dy * ratio / 2, a.y + dx * ratio / 2, dx, dy, dy * ratio, -dx * ratio)
        self._add_box(frame, color, 0, 0, color, snaps=True)

    def draw_dashed_line(
        self, start: Vector2Like, end: Vector2Like, color: Color, width: float = 1.0, dash: float = 2.0
    ) -> None:
        """A line that begins and ends with a dash. Dashes and gaps are about `dash` long."""
        a, b = as_vector(start), as_vector(end)
        parts = int(a.distance_to(b) / dash) | 1
        for part in range(0, parts, 2):
            self.draw_line(a.lerp(b, part / parts), a.lerp(b, (part + 1) / parts), color, width)

    def draw_multiline(self, points: Sequence[Vector2Like], color: Color, width: float = 1.0) -> None:
        """A separate line for each pair of points."""
        for start, end in zip(points[::2], points[1::2], strict=True):
            self.draw_line(start, end, color, width)

    def draw_polyline(self, points: Sequence[Vector2Like], color: Color, width: float = 1.0) -> None:
        """One line through all the points. If it ends where it began, it is joined there."""
        path, width = self._placed_points(points), abs(width) * self._draw_scale()
        ink = as_color(color)
        pen = Pen(lambda _: width, lambda _: ink)
        is_loop = len(path) > 3 and path[0].distance_to(path[-1]) < 1e-6
        self._add_rows(None, stroke(path[:-1] if is_loop else path, pen, is_loop))

    def draw_colored_polygon(self, points: Sequence[Vector2Like], color: Color, antialiased: bool = True) -> None:
        """A polygon, which may be concave. Turn `antialiased` off for polygons that must meet with no seam."""
        self.draw_polygon(points, [color], antialiased)

    def draw_polygon(self, points: Sequence[Vector2Like], colors: Sequence[Color], antialiased: bool = True) -> None:
        """A polygon with one colour, or one for each point."""
        if len(colors) not in (1, len(points)):
            raise ValueError(f"a polygon of {len(points)} points takes that many colours or one, not {len(colors)}")
        each = list(map(as_color, colors)) * (len(points) if len(colors) == 1 else 1)
        self._add_rows(None, fill(self._placed_points(points), each, antialiased))

    def draw_texture(self, texture: Texture2D, position: Vector2Like, modulate: Color = Color.WHITE) -> None:
        """A texture at its own size. `position` is its top left corner."""
        self.draw_texture_rect(texture, Rect2(position, texture.get_size()), False, modulate)

    def draw_texture_rect(
        self, texture: Texture2D, rect: Rect2, tile: bool = False, modulate: Color = Color.WHITE
    ) -> None:
        """A texture stretched over a rectangle, or repeated. A negative size mirrors it in place."""
        area = texture._area
        across, down = (abs(rect.size.x) / area[2], abs(rect.size.y) / area[3]) if tile else (1, 1)
        row = quads.image(self._mirrored(rect), as_color(modulate), area, (0, 0, across, down), tile)
        self._add_rows(texture._source, row)

    def draw_texture_rect_region(
        self, texture: Texture2D, rect: Rect2, region: Rect2, modulate: Color = Color.WHITE
    ) -> None:
        """A part of a texture stretched over a rectangle. A negative size mirrors it in place."""
        (x, y), (width, height) = region
        area = texture._area[0] + x, texture._area[1] + y, width, height
        self._add_rows(texture._source, quads.image(self._mirrored(rect), as_color(modulate), area))

    def draw_string(
        self,
        font: Font,
        position: Vector2Like,
        text: str,
        font_size: float = DEFAULT_FONT_SIZE,
        modulate: Color = Color.WHITE,
    ) -> None:
        """One line of text. `position` is the left end of its baseline."""
        self._add_text(font, position, text, font_size, 0.0, modulate)

    def draw_string_outline(
        self,
        font: Font,
        position: Vector2Like,
        text: str,
        font_size: float = DEFAULT_FONT_SIZE,
        size: float = 1.0,
        modulate: Color = Color.WHITE,
    ) -> None:
        """Text that is `size` pixels fatter on every side. Call `draw_string` after it for the letters themselves."""
        self._add_text(font, position, text, font_size, size, modulate)

    def _record(self, paint: Callable[[], object]) -> list[Command]:
        drawing = self._open_drawing = []
        try:
            paint()
        finally:
            self._open_drawing = None
            if self._draw_transform is not None:
                self._draw_transform = None
        return drawing

    def _run_draw(self) -> None:
        self._missed_draw = not self.is_visible_in_tree()
        if not self._missed_draw:
            self._own_drawing = self._record(self._emit_and_draw)
            if self._mirror is not None:
                self._mirror.redrawn.add(self)

    def _emit_and_draw(self) -> None:
        if self._draw_signal is not None:
            self._draw_signal.emit()
        self._draw()

    def _add_rows(self, source: Source, rows: bytes) -> None:
        if self._open_drawing is None:
            raise RuntimeError(f"{self!r} can draw only inside its _draw: call queue_redraw() to have that run again")
        self._open_drawing.append((source, rows))

    def _add_text(self, font: Font, at: Vector2Like, text: str, size: float, outline: float, color: Color) -> None:
        if not isinstance(text, str):
            raise TypeError(f"text is a string, and {text!r} is not: use str()")
        x, y = at
        row = quads.glyph(quads.GLYPH, *self._placed_frame(x, y, 1, 0, 0, 1), size, *as_color(color))
        if self._draw_transform is not None:
            size, outline = size * self._draw_scale(), outline * self._draw_scale()
        if size > 0:
            self._add_rows(tuple.__new__(Text, (font._typeface, size, outline, text)), row * len(text))

    def _add_box(self, frame: Frame, color: Color, radius: float, border: float, edge: Color, snaps: bool) -> None:
        scale = self._draw_scale()
        self._add_rows(None, quads.box(frame, as_color(color), radius * scale, border * scale, as_color(edge), snaps))

    def _frame_of(self, rect: Rect2) -> Frame:
        corner, size = rect
        return self._placed_frame(corner.x, corner.y, size.x, 0, 0, size.y)

    def _mirrored(self, rect: Rect2) -> Frame:
        (x, y), (width, height) = rect
        return self._placed_frame(x - min(width, 0), y - min(height, 0), width, 0, 0, height)

    def _placed_frame(self, x: float, y: float, ux: float, uy: float, vx: float, vy: float) -> Frame:
        transform = self._draw_transform
        if transform is None:
            return x, y, ux, uy, vx, vy
        u, v, corner = transform * Transform2D(vector(ux, uy), vector(vx, vy), vector(x, y))
        return corner.x, corner.y, u.x, u.y, v.x, v.y

    def _placed_points(self, points: Sequence[Vector2Like]) -> list[Vector2]:
        path, transform = list(map(as_vector, points)), self._draw_transform
        return path if transform is None else [transform * point for point in path]

    def _draw_scale(self) -> float:
        return 1.0 if self._draw_transform is None else sqrt(abs(self._draw_transform.determinant()))
