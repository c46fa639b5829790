"""3D queries in one line each."""

import framework as fw


def ray_hit(space, start, end, **filters):
    return space.intersect_ray(fw.PhysicsRayQueryParameters3D(from_=start, to=end, **filters))


def holding(space, point):
    return [each["collider"] for each in space.intersect_point(fw.PhysicsPointQueryParameters3D(position=point))]


def overlapping(space, shape, at, **filters):
    query = fw.PhysicsShapeQueryParameters3D(shape=shape, transform=fw.Transform3D(origin=at), **filters)
    return [each["collider"] for each in space.intersect_shape(query, max_results=999)]
