"""`SpatialRenderer`: draws a tree's 3D world."""

from __future__ import annotations

from ctypes import POINTER, c_void_p
from itertools import compress
from typing import TYPE_CHECKING

from pyglet import gl

from framework.core import Transform3D
from framework.render.gl import Buffer, BufferTexture, Program
from framework.render.three_d import shaders
from framework.render.three_d.looks import OPAQUE, Look
from framework.render.three_d.plan import SEVERAL, Plan, Run, make_plan
from framework.render.three_d.table import Table
from framework.render.three_d.view import pack_view, world_to_clip
from framework.scene import SceneTree
from framework.spatial import CullMode, Projection, World3D

if TYPE_CHECKING:
    from framework.render.renderer import Renderer

_FEATURES = ("TEXTURED", "CUT", "LIT", "FOGGY", "BLENDED", "CROWD")


class SpatialRenderer:
    """Draws into the bound framebuffer, which needs a depth buffer. An unchanged node costs it no Python."""

    def __init__(self, tree: SceneTree, renderer: Renderer) -> None:
        self.draw_calls = 0
        """How many the last view took, the sky aside."""
        self._tree, self._renderer, self._world = tree, renderer, tree.service(World3D)
        self._table = Table(self._world)
        self._view, self._lookup = Buffer(gl.GL_UNIFORM_BUFFER), BufferTexture(gl.GL_R32I)
        self._sky = shaders.build(shaders.SKY)
        self._programs: dict[tuple[bool, ...], Program] = {}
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
        for each in (self._table, self._view, self._lookup, self._sky, *self._programs.values()):
            each.close()

    def _draw(self, camera: Transform3D, projection: Projection, area: tuple[int, int, int, int]) -> None:
        table, to_clip = self._table, world_to_clip(camera, projection)
        table.sync()
        table.meshes.bind()
        if self._planned is None or self._planned[0] != (table.version, camera, projection):
            self._planned = (table.version, camera, projection), make_plan(table, to_clip, camera.origin)
            self._lookup.write(self._planned[1].lookup)
        plan = self._planned[1]
        looks = {run.look: table.looks.keys[run.look] for run in plan.runs}
        viewports = {number: look.viewport for number, look in looks.items()}
        shown = {number: self._renderer.texture_of(each) for number, each in viewports.items() if each is not None}

        self._begin(area)
        self._view.write(pack_view(self._world, camera, projection, to_clip))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, shaders.VIEW_BINDING, self._view.id)
        opaque = sum(run.stage == OPAQUE for run in plan.runs)
        self._draw_runs(plan, plan.runs[:opaque], shown)
        self._draw_sky()
        self._draw_runs(plan, plan.runs[opaque:], shown)
        self._end()
        self.draw_calls = len(plan.runs)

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

    def _draw_runs(self, plan: Plan, runs: list[Run], shown: dict[int, int]) -> None:
        table, state, finder = self._table, None, 0
        for run in runs:
            crowd = table.crowds.get(run.row)
            if state != (state := (run.look, run.is_mirrored, crowd is not None)):
                finder = self._use(table.looks.keys[run.look], shown.get(run.look), crowd is not None)["finder"]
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

    def _use(self, look: Look, viewport_texture: int | None, is_crowd: bool) -> Program:
        picture = self._table.looks.pictures.get(look.source)
        if picture is not None:
            picture.bind(look.nearest_filter)
        elif viewport_texture is not None:
            gl.glActiveTexture(gl.GL_TEXTURE0)
            gl.glBindTexture(gl.GL_TEXTURE_2D, viewport_texture)
        has_holes = viewport_texture is not None or (picture is not None and picture.has_holes)
        features = (
            picture is not None or viewport_texture is not None,
            look.cuts or (look.cuts_holes and has_holes),
            not look.unshaded,
            bool(self._world.environment.fog_enabled) and not look.disable_fog,
            look.blends,
            is_crowd,
        )
        if features not in self._programs:
            self._programs[features] = shaders.build(shaders.SURFACE, tuple(compress(_FEATURES, features)))
        self._programs[features].use()

        camera = self._tree.root.camera_3d
        is_wireframe = look.wireframe or (camera is not None and camera.wireframe)
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_LINE if is_wireframe else gl.GL_FILL)
        gl.glCullFace(gl.GL_FRONT if look.cull_mode == CullMode.FRONT else gl.GL_BACK)
        gl.glDepthMask(not look.blends)
        _switch(gl.GL_CULL_FACE, look.cull_mode != CullMode.DISABLED)
        _switch(gl.GL_DEPTH_TEST, not look.no_depth_test)
        _switch(gl.GL_BLEND, look.blends)
        return self._programs[features]


def _switch(capability: int, is_on: bool) -> None:
    (gl.glEnable if is_on else gl.glDisable)(capability)
