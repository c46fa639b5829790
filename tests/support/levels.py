"""Boxes and pawns for tests."""

import framework as fw


def block(parent, x, y, width, height):
    body = fw.StaticBody2D(position=(x + width / 2, y + height / 2))
    body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(width, height))))
    return parent.add_child(body)


def pawn(parent, x, y, **properties):
    """A 16 x 24 pawn with its feet at (x, y). Pawns pass through each other."""
    body = fw.Pawn2D(position=(x, y - 12.1), collision_layer=2, **properties)
    body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(16, 24))))
    return parent.add_child(body)
