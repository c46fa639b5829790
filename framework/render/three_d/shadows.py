"""The shadow of one sun: how far its light gets, over the ground round the camera."""

from __future__ import annotations

from pyglet import gl

from framework.core import Transform3D, Vector3
from framework.render.gl import Framebuffer, Texture, generate, get_integers
from framework.spatial import DirectionalLight3D, Projection, World3D

SIDE = 2048
_STEPS = 16  # the map follows the camera in this many steps of whole texels across, so edges do not crawl
_DEPTH = 4  # casters this many radii towards the sun still count


def shadowing_sun(world: World3D) -> DirectionalLight3D | None:
    suns = (light for light in world.lights if isinstance(light, DirectionalLight3D))
    casters = (sun for sun in suns if sun.shadow_enabled and sun._fw.is_shown and sun.light_energy)
    # One that is scaled flat has no direction.
    return next((sun for sun in casters if abs(sun.global_basis.orthonormalized().determinant()) > 0.5), None)


def sun_view(sun: DirectionalLight3D, eye: Vector3) -> tuple[Transform3D, Projection]:
    basis, radius = sun.global_basis.orthonormalized(), sun.directional_shadow_max_distance
    center = basis * (basis.transposed() * eye).snapped(Vector3.ONE * (2 * radius / _STEPS))
    return Transform3D(basis, center), Projection(-radius, radius, -radius, radius, -_DEPTH * radius, radius, True)


class ShadowMap(Framebuffer):
    """A framebuffer whose texture holds depth, and answers with how much of a spot is lit."""

    def __init__(self) -> None:
        self.id, self.size, self.texture = generate(gl.glGenFramebuffers), (SIDE, SIDE), Texture()
        self.drawn: object = None
        """What it was last drawn from."""
        depth = gl.GL_DEPTH_COMPONENT
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_DEPTH_COMPONENT24, SIDE, SIDE, 0, depth, gl.GL_FLOAT, None)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
        with self.bound():
            target = gl.GL_DRAW_FRAMEBUFFER
            gl.glFramebufferTexture2D(target, gl.GL_DEPTH_ATTACHMENT, gl.GL_TEXTURE_2D, self.texture.id, 0)
            gl.glDrawBuffer(gl.GL_NONE)
        (reading,) = get_integers(gl.GL_READ_FRAMEBUFFER_BINDING)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glReadBuffer(gl.GL_NONE)  # OpenGL 3.3 finds it incomplete otherwise
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, reading)
