"""Navigation nodes and meshes, with the names that the first releases of Godot 4 had for their properties."""

from __future__ import annotations

from framework.project.godot.properties import Properties

_MAX_POLYGONS = 4096
# They steer how Godot's baker cuts a floor into polygons, and not where the floor is.
_FOR_GODOTS_BAKER = (
    *("sample_partition_type", "region_merge_size", "edge_max_length", "detail_sample_distance"),
    *("vertices_per_polygon", "polygon_verts_per_poly", "filter_walkable_low_height_spans"),
)


def adapt_agent(given: Properties) -> None:
    given.default("path_search_max_polygons", _MAX_POLYGONS)
    given.rename("target_location", "target_position")
    given.rename("time_horizon", "time_horizon_agents")
    given.rename("agent_height_offset", "path_height_offset")


def adapt_link(given: Properties) -> None:
    given.rename("start_location", "start_position")
    given.rename("end_location", "end_position")


def adapt_mesh(given: Properties) -> None:
    given.drop(*_FOR_GODOTS_BAKER)


def adapt_obstacle(given: Properties) -> None:
    if given.peek("estimate_radius") is False:
        given.drop("estimate_radius")


def adapt_region(given: Properties) -> None:
    given.rename("navpoly", "navigation_polygon")
    given.rename("navmesh", "navigation_mesh")
