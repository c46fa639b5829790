"""Tile sets and cells that are given whole, as properties."""

import pytest
from PIL import Image

import framework as fw


def sheet(**properties):
    return fw.TileSetAtlasSource(texture=fw.Texture2D(Image.new("RGB", (16, 8))), **properties)


def test_a_tile_set_takes_its_sources_whichever_property_comes_first():
    lava = fw.TileData(custom_data={"damage": 3})
    frames = [((0, 0), 0.5), ((1, 0), 0.25)]
    tile_set = fw.TileSet(sources=[sheet(tiles={(1, 0): lava}, animations={(0, 0): frames})], tile_size=(8, 8))
    source = tile_set.sources[0]
    assert source.get_atlas_grid_size() == (2, 1)
    assert source.get_tile_data((1, 0)).get_custom_data("damage") == 3
    assert (source.tiles, source.animations) == ({(1, 0): lava}, {(0, 0): frames})
    changes = []
    tile_set.changed.connect(lambda: changes.append(True))
    lava.one_way = True
    assert changes


@pytest.mark.parametrize("given", [{"tiles": {(2, 0): fw.TileData()}}, {"animations": {(0, 0): [((2, 0), 1)]}}])
def test_a_tile_outside_the_sheet_is_refused(given):
    with pytest.raises(ValueError, match=r"no tile \(2, 0\) in an atlas of 2 columns"):
        fw.TileSet(tile_size=(8, 8), sources={4: sheet(**given)})


def test_cells_are_drawn_as_text_or_listed():
    cells = fw.TileCells({(5, 5): (0, 0, 0, 4096)}, legend={"#": (0, 1, 0)}, rows=["#.#", " #"], origin=(-1, 0))
    layer = fw.TileMapLayer(tile_set=fw.TileSet(tile_size=(8, 8), sources=[sheet()]))
    layer.set_cell((9, 9), 0, (0, 0))
    layer.tile_map_data = cells
    assert layer.get_used_cells_by_id(0, (1, 0)) == [(-1, 0), (1, 0), (0, 1)]
    assert layer.get_cell_alternative_tile((5, 5)) == 4096
    assert layer.duplicate().tile_map_data.get_cells() == cells.get_cells()


def test_wrong_cells_are_refused():
    with pytest.raises(fw.UnknownNameError, match='legend "x"'):
        fw.TileCells(legend={"#": (0, 1, 0)}, rows="#x")
    with pytest.raises(ValueError, match="source, column, row"):
        fw.TileCells({(0, 0): (1, 0)})
