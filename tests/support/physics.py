"""Short ways to build physics scenes."""

import framework as fw


def box(width, height):
    return fw.RectangleShape2D(size=(width, height))


def add(parent, body, at, shape, **shape_properties):
    """Gives a body a shape and a position, and adds it to a node or to a tree's root."""
    body.add_child(fw.CollisionShape2D(shape=shape, **shape_properties))
    body.position = at
    return getattr(parent, "root", parent).add_child(body)
