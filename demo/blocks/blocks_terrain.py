"""The blocks as something to see and stand on."""

from itertools import product

import numpy as np
from blocks_art import COLUMNS, ROWS, atlas
from blocks_island import HEIGHT, SIDE, Cells, make_island
from blocks_kinds import Block

import framework as fw

CHUNK = 16
Cell = tuple[int, int, int]

# Each face's normal, and the ways that are right and down on it as seen from outside.
FACES = np.array(
    [
        [(0, 1, 0), (1, 0, 0), (0, 0, 1)],
        [(0, -1, 0), (1, 0, 0), (0, 0, -1)],
        [(0, 0, 1), (1, 0, 0), (0, -1, 0)],
        [(0, 0, -1), (-1, 0, 0), (0, -1, 0)],
        [(1, 0, 0), (0, 0, -1), (0, -1, 0)],
        [(-1, 0, 0), (0, 0, 1), (0, -1, 0)],
    ]
)
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # right and down: clockwise from the top left


def block_material() -> fw.StandardMaterial3D:
    return fw.StandardMaterial3D(albedo_texture=atlas(), nearest_filter=True)


def build_mesh(padded: Cells) -> fw.ArrayMesh:
    """The faces that show, of all but the outermost cells, darkened in corners and below other blocks."""
    is_opaque = (padded != Block.AIR) & (padded != Block.GLASS)
    is_covered = np.logical_or.accumulate(is_opaque[:, ::-1], axis=1)[:, ::-1]
    inner, shows = padded[1:-1, 1:-1, 1:-1], []
    for normal in FACES[:, 0]:
        beside = tuple(slice(1 + step, size - 1 + step) for step, size in zip(normal, padded.shape, strict=True))
        shows.append((inner != Block.AIR) & ~is_opaque[beside] & (padded[beside] != inner))
    faces, *places = np.nonzero(shows)
    cells = np.stack(places, axis=1)[:, None]
    normal, right, down = FACES[faces].transpose(1, 0, 2)[:, :, None]
    right, down = right * CORNERS[:, :1], down * CORNERS[:, 1:]

    front = cells + 1 + normal
    around = np.stack([front + 0 * right, front + right, front + down, front + right + down])
    neighbours = tuple(np.moveaxis(around, -1, 0))
    light = 1 - 0.11 * is_opaque[neighbours].sum(axis=0) - 0.055 * is_covered[neighbours].sum(axis=0)
    tiles = np.stack([inner[tuple(places)], faces > 1], axis=1)[:, None]
    # Splitting each face along its more evenly lit diagonal keeps the shading symmetric.
    is_flipped = light[:, 0] + light[:, 2] < light[:, 1] + light[:, 3]
    triangles = np.where(is_flipped[:, None], (1, 2, 3, 1, 3, 0), (0, 1, 2, 0, 2, 3))
    return fw.ArrayMesh(
        vertices=(cells + 0.5 + (normal + right + down) / 2).reshape(-1, 3),
        indices=triangles + 4 * np.arange(len(faces))[:, None],
        normals=np.repeat(normal, 4, axis=1).reshape(-1, 3),
        uvs=((tiles + 0.5 + CORNERS * 0.495) / (COLUMNS, ROWS)).reshape(-1, 2),
        colors=np.repeat(light.reshape(-1, 1), 3, axis=1),
    )


def cell_at(point: fw.Vector3) -> Cell:
    x, y, z = map(int, point.floor())
    return x, y, z


def center_of(cell: Cell) -> fw.Vector3:
    return fw.Vector3(*cell) + fw.Vector3.ONE / 2


class Terrain(fw.StaticBody3D):
    """One array is both what is drawn, a chunk at a time, and what is solid."""

    block_broken = fw.Signal[Cell, Block]()

    def __init__(self) -> None:
        self.padded = np.pad(make_island(), 1)
        self.padded[:, 0] = Block.STONE  # so that the underside of the world has no faces
        self.cells = self.padded[1:-1, 1:-1, 1:-1]
        super().__init__(fw.VoxelShape3D(cells=self.cells), name="Terrain")
        material = block_material()
        self.chunks = {
            (x, z): self.add_child(fw.MeshInstance3D(position=(x, 0, z), material_override=material))
            for x, z in product(range(0, SIDE, CHUNK), repeat=2)
        }
        self.stale = set(self.chunks)
        self._process(0)

    def _process(self, delta: float) -> None:
        while self.stale:
            x, z = self.stale.pop()
            self.chunks[x, z].mesh = build_mesh(self.padded[x : x + CHUNK + 2, :, z : z + CHUNK + 2])

    def holds(self, cell: Cell) -> bool:
        """Whether a cell can be changed. The bottom layer cannot."""
        x, y, z = cell
        return 0 <= x < SIDE and 0 < y < HEIGHT and 0 <= z < SIDE

    def get_block(self, cell: Cell) -> Block:
        return Block(self.cells[cell]) if self.holds(cell) else Block.AIR

    def set_block(self, cell: Cell, block: Block) -> None:
        before, self.cells[cell] = self.get_block(cell), block
        for x, z in product((cell[0] - 1, cell[0] + 1), (cell[2] - 1, cell[2] + 1)):
            self.stale |= {(x // CHUNK * CHUNK, z // CHUNK * CHUNK)} & self.chunks.keys()
        if before and not block:
            self.block_broken.emit(cell, before)

    def ground_at(self, x: int, z: int) -> fw.Vector3:
        """The middle of the top of a column."""
        return fw.Vector3(x + 0.5, int(np.flatnonzero(self.cells[x, :, z])[-1]) + 1, z + 0.5)
