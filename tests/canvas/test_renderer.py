"""One renderer that lives for many frames, as a window's does."""

import gc
import sys
from contextlib import closing

import pytest
from PIL import Image

import framework as fw
from framework.platform.context import use_offscreen_context
from framework.render.two_d.render_tree import RenderTree
from tests.canvas.pictures import RED, painting, solid, square


@pytest.fixture
def show(tree):
    use_offscreen_context()
    from pyglet import gl

    from framework.render.gl import Framebuffer
    from framework.render.renderer import Renderer

    def show():
        tree.step()
        with target.bound():
            renderer.draw(0, 0, 100, 80)
        pixels = (gl.GLubyte * (100 * 80 * 4))()
        target.texture.bind()
        gl.glGetTexImage(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        assert gl.glGetError() == 0
        return Image.frombytes("RGB", (100, 80), bytes(pixels), "raw", "RGBX", 0, -1)

    with closing(Renderer(tree)) as renderer, closing(Framebuffer(100, 80)) as target:
        yield show


def gl_census():
    """Yields how many GL objects exist. After one wide search, it asks only about live, low and nearby names."""
    from pyglet import gl

    kinds = gl.glIsTexture, gl.glIsBuffer, gl.glIsFramebuffer, gl.glIsVertexArray, gl.glIsProgram
    suspects = [range(1, 50_000)] * len(kinds)
    while True:
        alive = [set(filter(exists, names)) for exists, names in zip(kinds, suspects, strict=True)]
        yield sum(map(len, alive))
        suspects = [{*names, *range(1, 100), *range(top := max(names, default=1), top + 100)} for names in alive]


def level(number):
    scene = fw.Node2D()
    viewport = scene.add_child(fw.SubViewport(size=(8, 8)))
    scene.add_child(fw.Sprite2D(texture=fw.ViewportTexture(viewport)))
    scene.add_child(
        fw.Sprite2D(texture=solid((number % 256, 0, 0), 1100 if number % 2 else 200, 30), position=(50, 70))
    )
    scene.add_child(painting(lambda self: self.draw_string(fw.Font.default(), (0, 20), str(number))))
    scene.add_child(fw.Camera2D(position=(50, 40))).add_child(fw.VisibleOnScreenNotifier2D())
    scene.add_child(fw.Parallax2D())
    return scene


def test_changing_scene_1000_times_leaves_memory_and_gl_objects_flat(tree, show):
    objects, names, census = [], [], gl_census()
    for number in range(1000):
        tree.change_scene_to_node(level(number))
        assert show().getpixel((50, 70)) == (number % 256, 0, 0)
        names.append(next(census))
        if number % 250 == 249:
            gc.collect()
            objects.append(len(gc.get_objects()))
    peaks = [max(names[start : start + 250]) for start in range(0, 1000, 250)]  # unused images go in batches
    assert max(objects) - min(objects) < 500
    assert max(peaks) - min(peaks) < 5


def test_a_screenshot_leaves_no_gl_objects(tree, driver):
    tree.change_scene_to_node(level(1))
    driver.screenshot()
    before = next(gl_census())
    driver.screenshot()
    assert next(gl_census()) == before


def test_a_long_lived_renderer_shows_what_a_fresh_tree_does(tree, add, show):
    def build(parent, frame):
        parent.add_child(square(RED, (80, 60)))
        return parent.add_child(fw.Label(text=f"Frame {frame}")), parent.add_child(fw.Sprite2D(position=(30, 60)))

    def change(label, sprite, frame):
        label.text, label.scale = f"Frame {frame} " * 9, (1 + frame / 40, 1 + frame / 40)
        sprite.texture, sprite.scale = solid((0, frame, 0), 400 + frame), (0.05, 0.05)

    nodes = build(tree.root, 0)
    for frame in range(60):
        change(*nodes, frame)
        show()
        if frame % 12 == 11:
            picture = show()  # text is stretched while its scale changes, and sharp once that rests
            fresh = fw.Driver(fw.SceneTree((100, 80)))
            fresh.tree.root.clear_color = fw.Color.BLACK
            change(*build(fresh.tree.root, frame), frame)
            assert picture == fresh.screenshot()


def test_an_unchanged_scene_costs_no_python_work_for_each_node(tree, add, show):
    def lines_run():
        for _ in range(24):
            show()
        events = []
        sys.settrace(trace := lambda *_: events.append(None) or trace)
        show()
        sys.settrace(None)
        return len(events)

    texture = solid(RED)
    add(fw.Sprite2D(texture=texture))
    few = lines_run()
    sprites = [add(fw.Sprite2D(texture=texture, position=(-50, 0))) for _ in range(500)]
    show()
    for sprite in sprites:
        sprite.translate(fw.Vector2(1, 1))
    assert lines_run() <= few + 20


def test_a_small_scene_after_a_large_one_does_not_pay_for_it(tree, add, show):
    add(square(RED))
    crowd = add(fw.Node2D())
    for _ in range(3000):
        crowd.add_child(fw.Node2D())
    before = show()
    crowd.free()
    assert show() == before
    assert len(tree.service(RenderTree).table) < 100


def test_a_renderer_that_misses_frames_catches_up(add, driver, show):
    sprites = [add(square(RED, (x * 10 + 5, 20))) for x in range(10)]
    show()
    for count in (1, 40):
        for index in range(count):
            sprites[index % 10].position += (0, 3)
            sprites[index % 7].modulate = (index / 40, 1, 1)
            picture = driver.screenshot()
        assert show() == picture


def test_the_picture_is_right_again_after_an_error_in_drawing(add, show):
    gone = add(square(RED))
    show()
    gone.free()
    add(square(RED, (50, 50)))
    line = add(fw.Line2D(points=[(0, 0), (9, 0)], width_curve=fw.Curve()))
    with pytest.raises(ValueError, match="no points"):
        show()
    line.free()
    assert show().getbbox() == (45, 45, 55, 55)
