"""Finding a way: navigation meshes, agents, avoidance and graphs of points, in 2D and 3D."""

__all__: list[str] = []
