"""Short ways to build physics scenes."""

import framework as fw


def box(width, height):
    return fw.RectangleShape2D(size=(width, height))


def add(parent, body, at, shape, **shape_properties):
    """Gives a body a shape and a position, and adds it to a node or to a tree's root."""
    body.add_child(fw.CollisionShape2D(shape=shape, **shape_properties))
    body.position = at
    return getattr(parent, "root", parent).add_child(body)


def wall(parent, left, top, width, height, kind=fw.StaticBody2D, **shape_properties):
    """A box, given by its edges."""
    return add(parent, kind(), (left + width / 2, top + height / 2), box(width, height), **shape_properties)


def polygon(parent, points, kind=fw.StaticBody2D):
    body = kind()
    body.add_child(fw.CollisionPolygon2D(polygon=points))
    return getattr(parent, "root", parent).add_child(body)


class Runner(fw.CharacterBody2D):
    """Runs at a steady speed under gravity."""

    run = 0.0

    def _physics_process(self, delta):
        self.velocity = (self.run, self.velocity.y + 980 * delta)
        self.move_and_slide()


def heard(node, *signals):
    """A list that fills with `(signal name, *arguments)` as a node's signals fire."""
    log = []
    for name in signals:
        getattr(node, name).connect(lambda *arguments, name=name: log.append((name, *arguments)))
    return log
