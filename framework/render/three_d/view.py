"""What every shader knows about one view: the camera, the lights, the sky and the fog."""

from __future__ import annotations

from heapq import nsmallest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.core import Color, Transform3D, Vector3
from framework.render.three_d.shadows import shadowing_sun
from framework.spatial import Light3D, OmniLight3D, Projection, World3D
from framework.spatial.lights import MAX_LIGHTS
from framework.spatial.multimesh import transform_rows

_DEFAULT_SUN = (*Vector3(0.35, 0.8, 0.5).normalized(), 0, 0.75, 0.75, 0.75, 0)


def world_to_clip(camera: Transform3D, projection: Projection) -> NDArray[Any]:
    view = np.array((*transform_rows(camera.affine_inverse()), 0, 0, 0, 1)).reshape(4, 4)
    return np.array(projection.get_rows()) @ view  # type: ignore[no-any-return]


def pack_view(
    world: World3D, camera: Transform3D, projection: Projection, to_clip: NDArray[Any], to_sun: NDArray[Any]
) -> NDArray[Any]:
    """The numbers of the shaders' `View` block."""
    environment, (basis, eye) = world.environment, camera
    sky = environment.sky_top_color, environment.sky_horizon_color, environment.ground_color
    if environment.background_color is not None:
        sky = (environment.background_color,) * 3
    fog = Color(0, 0, 0, 0) if environment.fog_light_color is None else environment.fog_light_color.with_alpha(1)
    fog_end = max(environment.fog_depth_end, environment.fog_depth_begin + 1e-3)
    lights = _lights(world, eye)
    left, right, bottom, top = projection[:4]
    rows = (
        *to_clip.T.tolist(),
        *to_sun.T.tolist(),
        (*eye, len(lights)),
        (*(basis * Vector3((left + right) / 2, (bottom + top) / 2, -1)), 0),
        (*(basis.x * ((right - left) / 2 * (not projection.is_orthogonal))), 0),
        (*(basis.y * ((top - bottom) / 2 * (not projection.is_orthogonal))), 0),
        *sky,
        (*_linear(environment.ambient_light_color, environment.ambient_light_energy), 0),
        fog,
        (environment.fog_depth_begin, fog_end, 0, 0),
        *lights,
        (0,) * 8 * (MAX_LIGHTS - len(lights)),
    )
    return np.array([number for row in rows for number in row], np.float32)


def _lights(world: World3D, eye: Vector3) -> list[tuple[float, ...]]:
    if not world.lights and not world.environments:
        return [_DEFAULT_SUN]

    sun = shadowing_sun(world)

    def remoteness(light: Light3D) -> float:
        if isinstance(light, OmniLight3D):
            return light.global_position.distance_to(eye)
        return -2 if light is sun else -1  # the shaders take the first light for the one with shadows

    shining = [light for light in world.lights if light._fw.is_shown and light.light_energy]
    return [_light(light) for light in nsmallest(MAX_LIGHTS, shining, key=remoteness)]


def _light(light: Light3D) -> tuple[float, ...]:
    """A lamp's place and range, or the way to a sun and 0; and then its colour."""
    basis, origin = light.get_global_transform_interpolated()
    place = (*origin, max(light.omni_range, 1e-6)) if isinstance(light, OmniLight3D) else (*basis.z.normalized(), 0)
    return *place, *_linear(light.light_color, light.light_energy), 0


def _linear(color: Color, energy: float) -> list[float]:
    return [energy * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4) for c in color[:3]]
