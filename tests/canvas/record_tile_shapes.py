"""Records where Godot has cells of each shape and layout: python -m tests.canvas.record_tile_shapes SEED FILE."""

import sys
from itertools import product
from random import Random

import framework as fw
from tests.canvas.record_cameras import record
from tests.godot.scenarios import MOUNT, xy


def grid(rng, shape, layout, axis):
    settings = {"tile_size": xy(64, 48), "tile_shape": shape, "tile_layout": layout, "tile_offset_axis": axis}
    x, y = rng.randint(-9, 9), rng.randint(-9, 9)
    reads = [["top", name, xy(x + n, y + n)] for n in (0, 1) for name in ("map_to_local", "get_surrounding_cells")]
    corners = {0: (3, 7, 11, 15), 1: (1, 5, 9, 13)}.get(shape, (8 + 4 * axis,))
    reads += [["top", "get_neighbor_cell", xy(x, y), way] for way in corners]
    reads += [["top", "local_to_map", xy(*(round(rng.uniform(-200, 200), 2) for _ in "xy"))] for _ in range(10)]
    return {
        "name": f"{fw.TileShape(shape).name}-{fw.TileLayout(layout).name}-{fw.TileOffsetAxis(axis).name}",
        "nodes": [{"name": "top", "class": "TileMapLayer", "props": {"tile_set": {"new": "TileSet"} | settings}}],
        "steps": [{"do": MOUNT["do"], "read": reads}],
    }


def main(seed, file):
    rng = Random(seed)
    record([grid(rng, *each) for each in [(0, 5, 1), *product((1, 2, 3), range(6), (0, 1))]], file)


if __name__ == "__main__":
    main(*sys.argv[1:])
