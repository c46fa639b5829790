"""Cuts concave outlines into convex pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from framework.canvas.polygons import triangulate
from framework.core.vector2 import vector
from framework.physics.hull import Hull, Point, hull_of, turn


def convex_pieces(outline: Iterable[Iterable[float]]) -> tuple[Hull, ...]:
    """Hulls that together fill an outline, which may run either way round and repeat its points."""
    given = [(float(x), float(y)) for x, y in outline]
    corners = [point for index, point in enumerate(given) if point != given[index - 1]]
    if len(corners) < 3:
        return (hull_of(given),) if given else ()
    _refuse_crossings(corners)
    if sum(turn(corners[0], corners[index - 1], point) for index, point in enumerate(corners)) < 0:
        corners.reverse()
    if all(turn(corners[index - 2], corners[index - 1], point) >= 0 for index, point in enumerate(corners)):
        return (hull_of(corners),)
    triangles = [list(each) for each in triangulate([vector(x, y) for x, y in corners])]
    return tuple(hull_of(corners[index] for index in piece) for piece in merge_triangles(corners, triangles))


def _refuse_crossings(corners: list[Point]) -> None:
    edges = sorted(sorted((corners[index - 1], point)) for index, point in enumerate(corners))
    open_edges: list[list[Point]] = []
    for a, b in edges:
        open_edges = [edge for edge in open_edges if edge[1] > a]
        for c, d in open_edges:
            if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
                raise ValueError(f"a polygon's edges must not cross, and {a} to {b} crosses {c} to {d}")
        open_edges.append([a, b])


def merge_triangles(
    corners: list[Point], triangles: list[list[int]], order: Callable[[tuple[int, int]], float] = lambda edge: 0
) -> list[list[int]]:
    """Joins neighbours wherever the result is still convex, by the order of the edges between them."""
    owners = {(piece[at - 1], index): piece for piece in triangles for at, index in enumerate(piece)}
    for a, b in sorted(owners, key=order):
        if a > b or (b, a) not in owners:
            continue
        one, other = owners[a, b], owners[b, a]
        first = one[one.index(b) :] + one[: one.index(b)]  # from b round to a
        second = other[other.index(a) :] + other[: other.index(a)]
        joints = (first[-2], a, second[1]), (second[-2], b, first[1])
        if one is not other and all(i != k and turn(corners[i], corners[j], corners[k]) >= 0 for i, j, k in joints):
            one[:] = first + second[1:-1]
            owners.update({(one[at - 1], index): one for at, index in enumerate(one)})
            other.clear()
    return [piece for piece in triangles if piece]
