"""`Resource3D`."""

from framework.core import Resource


class Resource3D(Resource):
    """The base of meshes, materials, 3D shapes and environments."""
