"""Finding a way: navigation meshes, agents, avoidance and graphs of points, in 2D and 3D."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names

if TYPE_CHECKING:
    from framework.navigation.agents import NavigationAgent2D, NavigationAgent3D
    from framework.navigation.astar import AStar2D, AStar3D
    from framework.navigation.links import NavigationLink2D, NavigationLink3D
    from framework.navigation.meshes import (
        NavigationMesh,
        NavigationPolygon,
        ParsedGeometryType,
        SamplePartitionType,
        SourceGeometryMode,
    )
    from framework.navigation.obstacles import NavigationObstacle2D, NavigationObstacle3D
    from framework.navigation.queries import (
        NavigationPathQueryParameters2D,
        NavigationPathQueryParameters3D,
        NavigationPathQueryResult2D,
        NavigationPathQueryResult3D,
        PathfindingAlgorithm,
        PathMetadataFlags,
        PathPostProcessing,
        PathSegmentType,
    )
    from framework.navigation.regions import NavigationRegion2D, NavigationRegion3D
    from framework.navigation.server import NavigationServer2D, NavigationServer3D
    from framework.navigation.sources import NavigationMeshSourceGeometryData2D, NavigationMeshSourceGeometryData3D
else:
    __getattr__ = lazy_names(
        __name__, "astar", "meshes", "regions", "queries", "agents", "links", "obstacles", "sources", "server"
    )

__all__ = [
    "AStar2D",
    "AStar3D",
    "NavigationAgent2D",
    "NavigationAgent3D",
    "NavigationLink2D",
    "NavigationLink3D",
    "NavigationMesh",
    "NavigationMeshSourceGeometryData2D",
    "NavigationMeshSourceGeometryData3D",
    "NavigationObstacle2D",
    "NavigationObstacle3D",
    "NavigationPathQueryParameters2D",
    "NavigationPathQueryParameters3D",
    "NavigationPathQueryResult2D",
    "NavigationPathQueryResult3D",
    "NavigationPolygon",
    "NavigationRegion2D",
    "NavigationRegion3D",
    "NavigationServer2D",
    "NavigationServer3D",
    "ParsedGeometryType",
    "PathMetadataFlags",
    "PathPostProcessing",
    "PathSegmentType",
    "PathfindingAlgorithm",
    "SamplePartitionType",
    "SourceGeometryMode",
]
