"""Keeps the graphics card's copy of a render tree up to date, sending only what has changed."""

from __future__ import annotations

from pyglet import gl

from framework.graphics.texture import ViewportPixels
from framework.render.gl import Buffer, BufferTexture, Texture
from framework.render.two_d.images import OWN_TEXTURE, PAGE, PAGE_SIDE, Images
from framework.render.two_d.render_tree import RenderTree
from framework.render.two_d.table import SHADER_COLUMNS, Array, WriteLog

SAMPLERS = ("own", "pages", "quads", "images", *SHADER_COLUMNS)
"""The shader's, by texture unit."""


class Uploads:
    def __init__(self) -> None:
        self.instances = Buffer()
        self.own_textures: dict[int, Texture] = {}
        """For the images that are too large for a page, by number."""
        self._pages = Texture(gl.GL_TEXTURE_2D_ARRAY)
        self._tables = {
            name: BufferTexture(gl.GL_RG32F if name == "origins" else gl.GL_RGBA32F) for name in SAMPLERS[2:]
        }
        self._writes_seen: dict[Buffer, int] = {}
        self._page_room = 0
        self._stamp = self._version = -1

    def update(self, tree: RenderTree) -> None:
        if tree.version != self._version:
            self._version = tree.version
            self._send(self.instances, tree.queue.instances, tree.queue.writes)
            self._send(self._tables["quads"], tree.pool.rows, tree.pool.writes)
            for name, writes in tree.table.writes.items():
                self._send(self._tables[name], getattr(tree.table, name), writes)
        if tree.images.stamp != self._stamp:
            self._send_images(tree.images)

    def bind(self) -> None:
        for unit, texture in enumerate([self._pages, *(table.texture for table in self._tables.values())], start=1):
            texture.bind(unit)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    def close(self) -> None:
        for buffer in (self.instances, *self._tables.values()):
            buffer.close()
        for texture in (self._pages, *self.own_textures.values()):
            texture.close()

    def _send(self, buffer: Buffer, array: Array, writes: WriteLog) -> None:
        missed, self._writes_seen[buffer] = writes.count - self._writes_seen.get(buffer, 0), writes.count
        if buffer.hold(array) or not missed:
            return
        spans = list(writes.spans)[-missed:]
        if missed > len(spans) or sum(end - start for start, end in spans) >= len(array) - 1:
            buffer.write(array)
            return
        for start, end in spans:
            buffer.write_at(start * array.strides[0], array[start:end])

    def _send_images(self, images: Images) -> None:
        self._tables["images"].write(images.table)
        self._pages.bind()
        pages = max(images.page_count, 1)
        if not self._page_room // 4 < pages <= self._page_room:
            self._page_room, self._stamp = pages + pages // 2, -1
            size = PAGE_SIDE, PAGE_SIDE, self._page_room
            gl.glTexImage3D(gl.GL_TEXTURE_2D_ARRAY, 0, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        for number in list(self.own_textures):
            if number not in images.entries or images.entries[number].stamp > self._stamp:
                self.own_textures.pop(number).close()
        for number, entry in images.entries.items():
            if entry.stamp > self._stamp and not isinstance(entry.content, ViewportPixels):
                x, y, width, height, page = map(int, images.table[number, : PAGE + 1])
                pixels = entry.content.convert("RGBa").tobytes()
                if page == OWN_TEXTURE:
                    self.own_textures[number] = Texture()
                    self.own_textures[number].write(width, height, pixels)
                else:
                    box = x, y, page, width, height, 1
                    gl.glTexSubImage3D(gl.GL_TEXTURE_2D_ARRAY, 0, *box, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        self._stamp = images.stamp
