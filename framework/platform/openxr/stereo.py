"""Draws the scene once for each eye, into the runtime's own images."""

from __future__ import annotations

import ctypes
import sys
from typing import TYPE_CHECKING, Any

import xr
from pyglet import gl

from framework.platform.openxr.runtime import STEREO, Runtime
from framework.scene import SceneTree
from framework.spatial import Projection
from framework.xr import XRUnavailableError, find_xr_rig
from framework.xr.pose import from_raw

if TYPE_CHECKING:
    from framework.render.renderer import Renderer

# The renderer writes sRGB values itself. This format tells the runtime so, and GL leaves them alone.
_FORMAT = gl.GL_SRGB8_ALPHA8
_VALID = xr.ViewStateFlags.ORIENTATION_VALID_BIT | xr.ViewStateFlags.POSITION_VALID_BIT


class Eye:
    """A swapchain, and the multisampled picture that is resolved into it."""

    def __init__(self, session: Any, width: int, height: int, samples: int) -> None:
        self.size = width, height
        usage = xr.SwapchainUsageFlags.COLOR_ATTACHMENT_BIT | xr.SwapchainUsageFlags.TRANSFER_DST_BIT
        self._swapchain = xr.create_swapchain(
            session,
            xr.SwapchainCreateInfo(
                usage_flags=usage,
                format=_FORMAT,
                sample_count=1,
                width=width,
                height=height,
                face_count=1,
                array_size=1,
                mip_count=1,
            ),
        )
        self._images = xr.enumerate_swapchain_images(self._swapchain, xr.SwapchainImageOpenGLKHR)
        self.sub_image = xr.SwapchainSubImage(self._swapchain, xr.Rect2Di(xr.Offset2Di(), xr.Extent2Di(width, height)))
        self._framebuffers, self._buffers = (gl.GLuint * 2)(), (gl.GLuint * 2)()
        gl.glGenFramebuffers(2, self._framebuffers)
        gl.glGenRenderbuffers(2, self._buffers)
        self.bind()
        attachments = {gl.GL_COLOR_ATTACHMENT0: _FORMAT, gl.GL_DEPTH_ATTACHMENT: gl.GL_DEPTH_COMPONENT24}
        for buffer, attachment in zip(self._buffers, attachments, strict=True):
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
            gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, attachments[attachment], width, height)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, buffer)

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffers[0])

    def submit(self) -> None:
        image = self._images[xr.acquire_swapchain_image(self._swapchain)].image
        xr.wait_swapchain_image(self._swapchain, xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION))
        self.bind()
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self._framebuffers[1])
        gl.glFramebufferTexture(gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, image, 0)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBlitFramebuffer(0, 0, *self.size, 0, 0, *self.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        xr.release_swapchain_image(self._swapchain)

    def close(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glDeleteFramebuffers(2, self._framebuffers)
        gl.glDeleteRenderbuffers(2, self._buffers)


class Stereo:
    """The graphics half of a session. The pyglet window's GL context must be current whenever it is used."""

    def __init__(self, window: Any, renderer: Renderer, scale: float = 1.0, samples: int = 4) -> None:
        self.eyes: list[Eye] = []
        self._window, self._renderer, self._scale, self._samples = window, renderer, scale, samples

    def graphics_binding(self, runtime: Runtime) -> Any:
        xr.get_opengl_graphics_requirements_khr(runtime.instance, runtime.system)  # the runtime insists on being asked
        window, context = self._window, self._window.context
        if sys.platform == "win32":
            kind, numbers = xr.GraphicsBindingOpenGLWin32KHR, {}
            handles = {"h_dc": context.canvas.hdc, "h_glrc": context._context}
        else:
            kind = xr.GraphicsBindingOpenGLXlibKHR
            numbers = {"visualid": window.config.get_visual_info().visualid, "glx_drawable": context.glx_window}
            handles = {
                "x_display": context.x_display,
                "glx_fbconfig": window.config.fbconfig,
                "glx_context": context.glx_context,
            }
        types = dict(kind._fields_)  # the same handles, under PyOpenGL's names for them
        return kind(**numbers, **{name: ctypes.cast(handle, types[name]) for name, handle in handles.items()})

    def open(self, runtime: Runtime, session: Any) -> None:
        self._session = session
        if _FORMAT not in xr.enumerate_swapchain_formats(session):
            raise XRUnavailableError("The OpenXR runtime takes no 8-bit sRGB images: update it, or use --xr-sim.")
        most = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_SAMPLES, most)
        for view in xr.enumerate_view_configuration_views(runtime.instance, runtime.system, STEREO):
            width = min(round(view.recommended_image_rect_width * self._scale), view.max_image_rect_width)
            height = min(round(view.recommended_image_rect_height * self._scale), view.max_image_rect_height)
            self.eyes.append(Eye(session, width, height, min(self._samples, most.value)))

    def draw(self, tree: SceneTree, stage: Any, time: int) -> list[Any]:
        """Returns the frame's layers: none while there is no rig, no camera or no tracking."""
        camera = tree.root.camera_3d
        rig = camera and find_xr_rig(camera)
        state, views = xr.locate_views(self._session, xr.ViewLocateInfo(STEREO, time, stage))
        if rig is None or state.view_state_flags & _VALID != _VALID:
            return []
        placed, drawn = rig.get_global_transform_interpolated(), []
        scale = placed.basis.z.length()  # or a tiny player could not see their own hands
        for eye, view in zip(self.eyes, views, strict=True):
            fov, pose = view.fov, from_raw((*view.pose.orientation, *view.pose.position))
            angles = fov.angle_left, fov.angle_right, fov.angle_down, fov.angle_up
            eye.bind()
            self._renderer.spatial.draw_view(
                (placed * pose.transform).orthonormalized(),
                Projection.from_angles(*angles, camera.near * scale, camera.far * scale),
                *eye.size,
            )
            eye.submit()
            drawn.append(xr.CompositionLayerProjectionView(view.pose, fov, eye.sub_image))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        return [ctypes.byref(xr.CompositionLayerProjection(space=stage, views=drawn))]

    def close(self) -> None:
        while self.eyes:
            self.eyes.pop().close()
