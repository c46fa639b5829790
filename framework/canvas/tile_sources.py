"""What a tile set's sources have in common, and the one whose tiles are scenes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from framework.canvas.tile_cells import as_coords
from framework.canvas.tile_lattice import Coords
from framework.core import Resource, Vector2i
from framework.core.vector2 import Vector2Like


class TileSetSource(Resource):
    """The base of a tile set's sources. A tile in one has atlas coordinates, and alternatives that are numbered."""

    def has_tile(self, atlas_coords: Vector2Like) -> bool:
        """Whether it has a tile at these coordinates."""
        return as_coords(atlas_coords) in self._fw_tile_ids()

    def get_tiles_count(self) -> int:
        """How many tiles it has."""
        return len(self._fw_tile_ids())

    def get_tile_id(self, index: int) -> Vector2i:
        """The coordinates of one of them. They are listed column by column."""
        return Vector2i(self._fw_tile_ids()[index])

    def has_alternative_tile(self, atlas_coords: Vector2Like, alternative_tile: int) -> bool:
        """Whether a tile has an alternative of this number."""
        return alternative_tile in self._fw_alternative_ids(as_coords(atlas_coords))

    def get_alternative_tiles_count(self, atlas_coords: Vector2Like) -> int:
        """How many alternatives a tile has, counting itself."""
        return len(self._fw_alternative_ids(as_coords(atlas_coords)))

    def get_alternative_tile_id(self, atlas_coords: Vector2Like, index: int) -> int:
        """The number of one of them."""
        return self._fw_alternative_ids(as_coords(atlas_coords))[index]

    def _fw_tile_ids(self) -> Sequence[Coords]:
        return ()

    def _fw_alternative_ids(self, coords: Coords) -> Sequence[int]:
        return ()


def _as_scene(scene: Any) -> Any:
    if scene is not None and not hasattr(scene, "instantiate"):
        raise TypeError(f"a scene tile takes what load_scene gives, and {scene!r:.80} is not that")
    return scene


class TileSetScenesCollectionSource(TileSetSource):
    """Tiles that are scenes. To place one, use the atlas coordinates (0, 0) and its id as the `alternative_tile`."""

    def __init__(self, **properties: Any) -> None:
        self._fw_scenes: dict[int, Any] = {}
        super().__init__(**properties)

    @property
    def scenes(self) -> Mapping[int, Any]:
        """Its scenes by id. Setting it replaces them."""
        return dict(self._fw_scenes)

    @scenes.setter
    def scenes(self, scenes: Mapping[int, PackedScene]) -> None:  # type: ignore[name-defined]  # noqa: F821
        self._fw_scenes = {scene_id: _as_scene(scene) for scene_id, scene in scenes.items()}
        self.emit_changed()

    def create_scene_tile(self, packed_scene: Any, id_override: int = -1) -> int:
        """Adds a scene under an id, by default the next from 1, and returns the id."""
        if id_override in self._fw_scenes:
            raise ValueError(f"there is already a scene tile {id_override}")
        scene_id = id_override if id_override >= 0 else max(self._fw_scenes, default=0) + 1
        self.set_scene_tile_scene(scene_id, packed_scene)
        return scene_id

    def has_scene_tile_id(self, id: int) -> bool:
        """Whether it has a scene with this id."""
        return id in self._fw_scenes

    def get_scene_tiles_count(self) -> int:
        """How many scenes it has."""
        return len(self._fw_scenes)

    def get_scene_tile_id(self, index: int) -> int:
        """The id of one of them."""
        return self.get_alternative_tile_id((0, 0), index)

    def get_scene_tile_scene(self, id: int) -> Any:
        """The scene with this id."""
        return self._fw_scenes[id]

    def set_scene_tile_scene(self, id: int, packed_scene: Any) -> None:
        """Replaces it, in the cells that show it too."""
        self._fw_scenes[id] = _as_scene(packed_scene)
        self.emit_changed()

    def _fw_tile_ids(self) -> Sequence[Coords]:
        return ((0, 0),)

    def _fw_alternative_ids(self, coords: Coords) -> Sequence[int]:
        return sorted(self._fw_scenes) if coords == (0, 0) else ()
