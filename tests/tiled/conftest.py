import pytest
from PIL import Image

import framework as fw
from tests.canvas.pictures import BLUE, GREEN, RED, quarters
from tests.tiled.maps import sheet, tag, thing, tile, tileset


@pytest.fixture
def tree():
    tree = fw.SceneTree(size=(320, 80))
    tree.root.clear_color, tree.root.pixel_art = fw.Color.BLACK, True
    return tree


@pytest.fixture
def paint(tmp_path):
    """Saves a picture of upright stripes."""

    def paint(name, width, height, *colors):
        image = Image.new("RGB", (len(colors), 1))
        image.putdata(colors)
        image.resize((width, height), Image.Resampling.NEAREST).save(tmp_path / f"{name}.png")

    return paint


@pytest.fixture
def show(tree, tmp_path, paint):
    """Adds a map of 16-pixel cells to the tree."""
    for name, color in {"red": RED, "green": GREEN, "blue": BLUE}.items():
        paint(name, 16, 16, color)
    quarters(8).image.save(tmp_path / "quarters.png")

    def show(*body, classes=None, **attributes):
        attributes = {"width": 4, "height": 4, "tilewidth": 16, "tileheight": 16} | attributes
        (tmp_path / "map.tmx").write_text(tag("map", "".join(body), **attributes))
        return tree.root.add_child(fw.load_tiled_map(tmp_path / "map.tmx", classes))

    return show


@pytest.fixture(params=["cell", "object", "template"])
def place(request, show, tmp_path):
    """Shows a tileset's first tile, standing on (16, 48), in each of the ways that a map can."""

    def place(tiles, flips=0):
        gid = 1 | flips
        if request.param == "cell":
            return show(tiles, tag("layer", tag("data", str(gid), encoding="csv"), x=1, y=2, width=1, height=1))
        if request.param == "object":
            return show(tiles, tag("objectgroup", thing(gid=gid, x=16, y=48)))
        (tmp_path / "tiles.tsx").write_text(tiles)
        (tmp_path / "a.tx").write_text(
            tag("template", tag("tileset", firstgid=7, source="tiles.tsx") + thing(gid=gid + 6))
        )
        return show(sheet("blue"), tag("group", tag("objectgroup", thing(template="a.tx", x=16, y=48))))

    return place


@pytest.fixture(params=["sheet", "collection", "parts of an image"])
def tiles_of(request, tmp_path):
    """A tileset of each kind, given pictures of one size, and what its first tile holds."""

    def tiles_of(*names, inside="", extra=""):
        images = [Image.open(tmp_path / f"{name}.png").convert("RGB") for name in names]
        (width, height), insides = images[0].size, [inside, *[""] * len(names)]
        whole, lefts = Image.new("RGB", (len(images) * (width + 1) + 3, height + 4)), range(2, 999, width + 1)
        for image, left in zip(images, lefts, strict=False):
            whole.paste(image, (left, 2))
        whole.save(tmp_path / "whole.png")
        if request.param == "sheet":
            return sheet("whole", extra + tile(0, inside), tilewidth=width, tileheight=height, margin=2, spacing=1)
        if request.param == "collection":
            return tileset(extra + "".join(tile(n, insides[n], name) for n, name in enumerate(names)))
        parts = (tile(n, insides[n], "whole", x=lefts[n], y=2, width=width, height=height) for n in range(len(names)))
        return tileset(extra + "".join(parts))

    return tiles_of
