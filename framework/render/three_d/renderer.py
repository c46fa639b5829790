"""`SpatialRenderer`: draws a tree's 3D world."""

from __future__ import annotations

from ctypes import POINTER, c_void_p
from functools import cached_property
from typing import TYPE_CHECKING

from pyglet import gl

from framework.core import Transform3D
from framework.render.gl import Buffer, BufferTexture, Program
from framework.render.three_d import shaders
from framework.render.three_d.materials import OPAQUE, MaterialKey
from framework.render.three_d.plan import SEVERAL, Plan, Run, make_plan
from framework.render.three_d.shadows import ShadowMap, shadowing_sun, sun_view
from framework.render.three_d.table import Table
from framework.render.three_d.view import pack_view, world_to_clip
from framework.scene import SceneTree
from framework.spatial import CullMode, Projection, World3D

if TYPE_CHECKING:
    from framework.render.renderer import Renderer

Features = tuple[str, ...]


class SpatialRenderer:
    """Draws into the bound framebuffer, which needs a depth buffer. An unchanged node costs it no Python."""

    def __init__(self, tree: SceneTree, renderer: Renderer) -> None:
        self.draw_calls = 0
        """How many the last view took, the sky aside."""
        self._tree, self._renderer, self._world = tree, renderer, tree.service(World3D)
        self._table = Table(self._world)
        self._view, self._lookup = Buffer(gl.GL_UNIFORM_BUFFER), BufferTexture(gl.GL_R32I)
        self._sky = shaders.build(shaders.SKY)
        self._programs: dict[Features, Program] = {}
        self._planned: tuple[object, Plan] | None = None

    def draw(self, x: int, y: int, width: int, height: int) -> None:
        """Draws what the current camera sees into a rectangle, whose `y` counts from the bottom."""
        camera = self._tree.root.camera_3d
        self._draw(camera.get_camera_transform(), camera.get_camera_projection(), (x, y, width, height))

    def draw_view(self, camera_transform: Transform3D, projection: Projection, width: int, height: int) -> None:
        """Draws from any viewpoint, such as one eye of a headset, into the whole of the target."""
        self._draw(camera_transform, projection, (0, 0, width, height))

    def close(self) -> None:
        """Releases every GL object that it made."""
        self._table.close()
        self._view.close()
        self._lookup.close()
        for program in (self._sky, *self._programs.values()):
            program.close()
        if "_shadow_map" in vars(self):
            self._shadow_map.close()

    def _draw(self, camera: Transform3D, projection: Projection, area: tuple[int, int, int, int]) -> None:
        table, sun = self._table, shadowing_sun(self._world)
        table.sync()
        table.meshes.bind()
        to_clip, from_sun = world_to_clip(camera, projection), sun and sun_view(sun, camera.origin)
        to_sun = world_to_clip(*from_sun) if from_sun else to_clip
        if self._planned is None or self._planned[0] != (table.version, camera, projection):
            self._planned = (table.version, camera, projection), make_plan(table, to_clip, camera.origin)
            self._lookup.write(self._planned[1].lookup)
        plan = self._planned[1]
        viewports = {run.material: table.materials.keys[run.material].viewport for run in plan.runs}
        shown = {number: self._renderer.texture_of(each) for number, each in viewports.items() if each is not None}

        self._view.write(pack_view(self._world, camera, projection, to_clip, to_sun))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, shaders.VIEW_BINDING, self._view.id)
        if from_sun and self._shadow_map.drawn != (table.version, from_sun):
            self._shadow_map.drawn = table.version, from_sun
            self._cast_shadows(make_plan(table, to_sun, camera.origin, among="casts_shadow"))
            self._lookup.write(plan.lookup)
        if from_sun:
            self._shadow_map.texture.bind(shaders.SHADOW_UNIT)
        features = ("SHADOWED",) * bool(sun) + ("FOGGY",) * bool(self._world.environment.fog_enabled)
        opaque = sum(run.stage == OPAQUE for run in plan.runs)
        self._begin(area)
        self._draw_runs(plan, plan.runs[:opaque], shown, features)
        self._draw_sky()
        self._draw_runs(plan, plan.runs[opaque:], shown, features)
        self._end()
        self.draw_calls = len(plan.runs)

    @cached_property
    def _shadow_map(self) -> ShadowMap:
        return ShadowMap()

    def _cast_shadows(self, plan: Plan) -> None:
        self._lookup.write(plan.lookup)
        with self._shadow_map.bound():
            self._begin((0, 0, *self._shadow_map.size))
            self._draw_runs(plan, plan.runs, {}, ("CASTING",))

    def _begin(self, area: tuple[int, int, int, int]) -> None:
        gl.glViewport(*area)
        gl.glScissor(*area)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glDisable(gl.GL_FRAMEBUFFER_SRGB)
        gl.glDepthMask(True)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._table.meshes.bind()
        self._table.buffer.texture.bind(shaders.TABLE_UNIT)
        self._lookup.texture.bind(shaders.LOOKUP_UNIT)

    def _end(self) -> None:
        for capability in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST, gl.GL_BLEND):
            gl.glDisable(capability)
        gl.glDepthMask(True)
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_FILL)
        gl.glFrontFace(gl.GL_CCW)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindVertexArray(0)

    def _draw_sky(self) -> None:
        """After the opaque nodes, so that only what they have left is shaded."""
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_BLEND)
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_FILL)
        self._sky.use()
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)

    def _draw_runs(self, plan: Plan, runs: list[Run], shown: dict[int, int], features: Features) -> None:
        table, state, finder = self._table, None, 0
        for run in runs:
            crowd = table.crowds.get(run.row)
            if state != (state := (run.material, run.is_mirrored, crowd is not None)):
                key = table.materials.keys[run.material]
                finder = self._use(key, shown.get(run.material), crowd is not None, features)["finder"]
                gl.glFrontFace(gl.GL_CCW if run.is_mirrored else gl.GL_CW)
            if run.mesh == SEVERAL:
                gl.glUniform3i(finder, len(plan.counts), 0, 1)
                gl.glMultiDrawElementsBaseVertex(
                    gl.GL_TRIANGLES,
                    plan.counts[run.start :].ctypes.data_as(POINTER(gl.GLsizei)),
                    gl.GL_UNSIGNED_INT,
                    plan.offsets[run.start :].ctypes.data_as(POINTER(c_void_p)),
                    run.end - run.start,
                    plan.bases[run.start :].ctypes.data_as(POINTER(gl.GLint)),
                )
                continue
            if crowd is not None:
                crowd.texture.bind(shaders.CROWD_UNIT)
            gl.glUniform3i(finder, run.start, crowd is None, 0)
            count, offset, base = table.meshes.spans.item(run.mesh)
            copies = run.end - run.start if crowd is None else crowd.count
            gl.glDrawElementsInstancedBaseVertex(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_INT, offset, copies, base)

    def _use(self, key: MaterialKey, viewport_texture: int | None, is_crowd: bool, wanted: Features) -> Program:
        texture = self._table.materials.textures.get(key.source)
        if texture is not None:
            texture.bind(key.nearest_filter)
        elif viewport_texture is not None:
            gl.glActiveTexture(gl.GL_TEXTURE0)
            gl.glBindTexture(gl.GL_TEXTURE_2D, viewport_texture)
        has_holes = viewport_texture is not None or (texture is not None and texture.has_holes)
        is_casting = "CASTING" in wanted
        switches = {
            "TEXTURED": texture is not None or viewport_texture is not None,
            "CUT": key.cuts or (key.cuts_holes and has_holes),
            "LIT": not key.unshaded and not is_casting,
            "BLENDED": key.blends,
            "CROWD": is_crowd,
        }
        features = (
            *(name for name, is_on in switches.items() if is_on),
            *(name for name in wanted if name != "FOGGY" or not key.disable_fog),
        )
        if features not in self._programs:
            self._programs[features] = shaders.build(shaders.SURFACE, features)
        self._programs[features].use()

        camera = self._tree.root.camera_3d
        is_wireframe = key.wireframe or (camera is not None and camera.wireframe and not is_casting)
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_LINE if is_wireframe else gl.GL_FILL)
        gl.glCullFace(gl.GL_FRONT if key.cull_mode == CullMode.FRONT else gl.GL_BACK)
        gl.glDepthMask(not key.blends)
        _switch(gl.GL_CULL_FACE, key.cull_mode != CullMode.DISABLED and not is_casting)
        _switch(gl.GL_DEPTH_TEST, not key.no_depth_test)
        _switch(gl.GL_BLEND, key.blends)
        return self._programs[features]


def _switch(capability: int, is_on: bool) -> None:
    (gl.glEnable if is_on else gl.glDisable)(capability)
