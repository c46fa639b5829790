"""Pieces of TMX, and ways to look at what they become."""

import framework as fw

FLIP_H, FLIP_V, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def tag(name, inside="", /, **attributes):
    written = "".join(f' {key.removesuffix("_")}="{value}"' for key, value in attributes.items())
    return f"<{name}{written}>{inside}</{name}>"


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    listed = (tag("property", name=name, type=kinds[type(value)], value=value) for name, value in values.items())
    return tag("properties", "".join(listed))


def tileset(inside, **attributes):
    return tag("tileset", inside, **{"firstgid": 1, "tilewidth": 16, "tileheight": 16} | attributes)


def sheet(image, inside="", **attributes):
    return tileset(tag("image", source=f"{image}.png") + inside, name=image, **attributes)


def tile(number, inside="", image=None, **attributes):
    return tag("tile", (tag("image", source=f"{image}.png") if image else "") + inside, id=number, **attributes)


def animation(*frames):
    return tag("animation", "".join(tag("frame", tileid=number, duration=time) for number, time in frames))


def layer(cells, size=(4, 4), inside="", **attributes):
    numbers = ",".join(str(cells.get((x, y), 0)) for y in range(size[1]) for x in range(size[0]))
    attributes = {"name": "Tiles", "width": size[0], "height": size[1]} | attributes
    return tag("layer", inside + tag("data", numbers, encoding="csv"), **attributes)


def thing(inside="", **attributes):
    return tag("object", inside, **attributes)


def things(*inside, **attributes):
    return tag("objectgroup", "".join(inside), **{"name": "Things"} | attributes)


def image_layer(image, **attributes):
    return tag("imagelayer", tag("image", source=f"{image}.png"), **{"name": "Sky"} | attributes)


def surface(tree, x, from_below=False):
    """The height at which a ray along a column first meets anything."""
    ends = [(x, -500), (x, 500)]
    ray = fw.PhysicsRayQueryParameters2D.create(*(reversed(ends) if from_below else ends))
    return tree.service(fw.World2D).direct_space_state.intersect_ray(ray).get("position", (0, None))[1]
