"""Reads a map into a plan, layer by layer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial, reduce
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple
from weakref import finalize

from framework.canvas import BlendMode, Node2D, Sprite2D
from framework.core import AssetError, Color, Rect2i, Vector2, Vector2i
from framework.core.assets import resource_path_of
from framework.physics import TileMapLayer
from framework.project.tiled import document
from framework.project.tiled.cells import blocks_of, numbers_in
from framework.project.tiled.document import Raw, is_true, number, pair, whole
from framework.project.tiled.files import CELLS, PARTS, Files, has_image
from framework.project.tiled.grid import Grid
from framework.project.tiled.nodes import TiledMap
from framework.project.tiled.objects import Objects
from framework.project.tiled.pictures import MissingImage, RepeatingImage, TiledParallax
from framework.project.tiled.plans import node_name, plan_for
from framework.project.tiled.properties import Properties, switch
from framework.project.tiled.sources import TileSetMaker, flags_of
from framework.project.tiled.stand_ins import Drawn, ObjectPlan
from framework.project.tiled.tilesets import TILE_BITS, Tilesets
from framework.scene.plan import Assignment, NodePlan, Recipe, ScenePlan, Settings

_BLEND_MODES = {"add": BlendMode.ADD, "multiply": BlendMode.MUL}

_Node = tuple[Callable[[], Node2D], dict[str, Any]]
"""What makes a layer's node, and its properties."""


class _Branch(NamedTuple):
    """A layer, with what it has from the groups that it is in."""

    path: str = ""
    is_visible: bool = True
    is_solid: bool = False
    collides: bool = True
    collision_layer: int | None = None


def read_map(file: Path, folder: Path) -> tuple[ScenePlan, list[Path]]:
    """Its plan, and the other files that went into that."""
    files = Files(file)
    with document.blaming(file):
        root = _Reader(document.read(file, "map"), files, Properties(files, folder)).read()
    return ScenePlan(root, resource_path_of(file, folder)), list(files.found.values())


class _Reader:
    def __init__(self, top: Raw, files: Files, properties: Properties) -> None:
        self._top, self._files, self._properties, self._file = top, files, properties, files.map_file
        self._grid, self._source = Grid(top, self._file), document.source_of(self._file)
        self._count(top)
        self._tilesets = Tilesets(files, properties)
        self._numbering = self._tilesets.numbering(top.get("tilesets", []), self._file)
        self._objects = Objects(files, properties, self._tilesets, self._numbering, self._grid)
        self._maker = TileSetMaker(self._grid.tile_set)
        self._tile_set = Recipe(self._maker, {}, self._source)
        self._listed: list[tuple[str, str, dict[str, Any]]] = []  # each layer's name, path and properties
        self._painted: list[Rect2i] = []
        self._kinds: dict[int | str, tuple[Any, ...]] = {0: (), "0": ()}  # as `set_cell` takes them

    def read(self) -> NodePlan:
        top, layers = self._top, self._layers(self._top, _Branch())
        size = Vector2i(whole(top, "width", None), whole(top, "height", None))
        used = self._painted if is_true(top.get("infinite")) else []
        values = {
            "map_size": size,
            "tile_size": self._grid.tile_size,
            "_fw_rect": self._grid.area_of(reduce(Rect2i.merge, used or [Rect2i(Vector2i.ZERO, size)])),
            "parallax_origin": pair(top, "parallaxoriginx", "parallaxoriginy"),
            "properties": self._properties.of(top, self._file),
            "layer_properties": self._layer_properties(),
            "tileset_properties": self._tilesets.own_properties(),
        }
        if color := top.get("backgroundcolor"):
            values["background_color"] = document.color_of(color)
        self._maker.add(self._tilesets.readable)
        return self._plan(top, (TiledMap, values), node_name(self._file.stem, "TiledMap"), layers)

    def _count(self, top: Raw) -> None:
        """Refuses a map that is too large before any of it is decoded."""
        layers = list(top.get("layers", []))
        for each in layers:
            layers += each.get("layers", [])
        self._files.count(PARTS, sum(1 + len(each.get("objects", [])) for each in layers))
        blocks = [block for each in layers if each.get("type") == "tilelayer" for block in blocks_of(each, top)]
        self._files.count(CELLS, sum(block.width * block.height for block in blocks))

    def _layer_properties(self) -> dict[str, dict[str, Any]]:
        uses = Counter(name for name, _, _ in self._listed)
        by_name = {name: properties for name, _, properties in self._listed}
        unclear = (each for each in self._listed if uses[each[0]] > 1 or each[1].rpartition("/")[2] != each[0])
        return by_name | {path: properties for _, path, properties in unclear}

    def _layers(self, group: Raw, above: _Branch) -> list[NodePlan]:
        plans, names = [], Counter[str]()
        for raw in group.get("layers", []):
            name = wanted = node_name(raw.get("name"), "Layer")
            while name in names:  # as a node would be renamed
                names[wanted] += 1
                name = f"{wanted}{names[wanted]}"
            names[name] = 1
            self._files.count_text(len(above.path))
            properties = self._properties.of(raw, self._file)
            self._listed.append((str(raw.get("name") or ""), above.path + name, properties))
            if raw.get("type") != "imagelayer" or has_image(raw):
                plans.append(self._layer(raw, name, properties, above))
        return plans

    def _layer(self, raw: Raw, name: str, properties: dict[str, Any], above: _Branch) -> NodePlan:
        is_visible, blend_mode = is_true(raw.get("visible", True)), _BLEND_MODES.get(raw.get("mode", ""), BlendMode.MIX)
        branch = _Branch(
            f"{above.path}{name}/",
            above.is_visible and is_visible,
            above.is_solid or bool(switch(properties, "solid")),
            above.collides and switch(properties, "collision_enabled") is not False,
            whole(properties, "collision_layer") if "collision_layer" in properties else above.collision_layer,
        )
        tint = document.color_of(raw["tintcolor"]) if raw.get("tintcolor") else Color.WHITE
        values = {
            "visible": is_visible,
            "position": pair(raw, "offsetx", "offsety"),
            "modulate": tint.with_alpha(tint.a * number(raw, "opacity", 1.0)),
            "blend_mode": blend_mode,
            "z_index": whole(properties, "z_index"),
            "y_sort_enabled": bool(switch(properties, "y_sort_enabled")),
        }
        make: Callable[[], Node2D] = Node2D
        own: dict[str, Any] = {}
        if raw.get("type") == "tilelayer":
            make, own = self._tile_layer(raw, branch)
        elif raw.get("type") == "imagelayer":
            make, own = self._image_layer(raw, branch)
        children = [*self._layers(raw, branch), *self._object_plans(raw, branch, blend_mode)]
        plan = self._plan(raw, (make, values | own), name, children)
        scrolling: dict[str, Any] = {"scroll_scale": pair(raw, "parallaxx", "parallaxy", 1.0)}
        if make is RepeatingImage:  # which draws its own copies
            scrolling |= {"repeat_size": own["texture"].get_size() * _repeats(raw), "_fw_is_repeater": False}
        elif scrolling["scroll_scale"] == (1, 1):
            return plan
        return self._plan(raw, (TiledParallax, scrolling), name, [plan])

    def _plan(self, raw: Raw, node: _Node, name: str, children: list[NodePlan]) -> NodePlan:
        plan = plan_for(node[0], name, self._source, node[1], children)
        if raw.get("class") and isinstance(plan.settings, Settings):
            plan.settings = plan.settings._replace(metadata=[Assignment("class", raw["class"], self._source)])
        return plan

    def _object_plans(self, layer: Raw, branch: _Branch, blend_mode: BlendMode) -> list[NodePlan]:
        """Those that are drawn are in the order that Tiled draws them. The others keep their places."""
        placed = [self._objects.read(each, blend_mode) for each in layer.get("objects", [])]
        if layer.get("draworder") != "index":
            pictures = iter(sorted((each for each in placed if each[0].children), key=itemgetter(1)))
            placed = [next(pictures) if each[0].children else each for each in placed]
        collision_layer = branch.collision_layer if branch.collides else 0
        return [ObjectPlan(Drawn(plan, self._file, branch.is_solid, collision_layer), {}) for plan, _ in placed]

    def _image_layer(self, raw: Raw, branch: _Branch) -> _Node:
        values: dict[str, Any] = {"centered": False}
        if "offsetx" not in raw and "offsety" not in raw:  # as it was saved before Tiled 0.15
            values["position"] = pair(raw)
        try:
            values["texture"] = self._files.texture_of(raw, self._file)
        except AssetError as error:
            if branch.is_visible:
                raise
            return MissingImage, values | {"_fw_error": str(error)}
        return RepeatingImage if _repeats(raw) else Sprite2D, values

    def _tile_layer(self, raw: Raw, branch: _Branch) -> _Node:
        """Copying a node is far quicker than setting each of its cells again."""
        node: TileMapLayer = TileMapLayer()
        finalize(make := partial(node.duplicate), node.free)
        kinds = self._kinds
        for block in blocks_of(raw, self._top):
            left, top, width, _, _ = block
            for index, gid in enumerate(numbers_in(block, raw)):
                if kind := kinds[gid] if gid in kinds else kinds.setdefault(gid, self._kind_of(int(gid))):
                    node.set_cell((left + index % width, top + index // width), *kind)
        if node.get_used_rect().has_area():
            self._painted.append(node.get_used_rect())
        order = self._top.get("renderorder", "") if self._grid.tile_set._fw_lattice.is_square else ""
        return make, {
            "position": pair(raw, "offsetx", "offsety") + self._grid.corner,
            "tile_set": self._tile_set,
            "x_draw_order_reversed": order.startswith("left"),
            "y_draw_order_reversed": order.endswith("up"),
            "every_tile_collides": branch.is_solid,
            "collision_enabled": branch.collides,
            "collision_layer": 1 if branch.collision_layer is None else branch.collision_layer,
        }

    def _kind_of(self, gid: int) -> tuple[Any, ...]:
        if not gid & TILE_BITS:  # flips alone
            return ()
        tileset, tile_id = self._numbering.find(gid)
        tileset.tile(tile_id)  # a fault in it is found now, and not in the middle of a game
        return *tileset.place_of(tile_id), flags_of(gid, self._grid)


def _repeats(raw: Raw) -> Vector2:
    return Vector2(is_true(raw.get("repeatx")), is_true(raw.get("repeaty")))
