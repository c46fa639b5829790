import gc
import sys
import weakref
from math import pi
from random import Random

import numpy as np
import pytest
from PIL import Image

import framework as fw
from framework import Color, Vector3
from tests.support.backends import require_offscreen_drawing

BLACK, RED, GREEN, BLUE, WHITE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SIDE = 64


class Stage:
    """One renderer for a whole test, as a window has, drawing into an sRGB target as a headset has."""

    def __init__(self):
        from pyglet import gl

        from framework.render.gl import Framebuffer, generate
        from framework.render.renderer import Renderer

        self.gl, self.tree = gl, fw.SceneTree(size=(SIDE, SIDE))
        self.environment = fw.Environment(background_color="black", ambient_light_energy=0)
        self.add(fw.WorldEnvironment(environment=self.environment))
        self.camera = self.add(fw.Camera3D(position=(0, 0, 4), fov=90))  # eight pixels to a metre at z = 0
        self.renderer, self.target = Renderer(self.tree), Framebuffer(SIDE, SIDE)
        self.target.texture.write(SIDE, SIDE, storage=gl.GL_SRGB8_ALPHA8)
        with self.target.bound():
            depth = generate(gl.glGenRenderbuffers)
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, depth)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_DEPTH_COMPONENT24, SIDE, SIDE)
            gl.glFramebufferRenderbuffer(gl.GL_DRAW_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_RENDERBUFFER, depth)

    def add(self, node):
        return self.tree.root.add_child(node)

    def show(self, mesh, position=(0, 0, 0), **material):
        material = fw.StandardMaterial3D(**{"unshaded": True} | material)
        return self.add(fw.MeshInstance3D(mesh=mesh, position=position, material_override=material))

    def draw(self, *view):
        self.tree.step()
        with self.target.bound():
            if view:
                self.renderer.spatial.draw_view(*view, SIDE, SIDE)
            else:
                self.renderer.draw(0, 0, SIDE, SIDE)

    def picture(self, *view):
        self.draw(*view)
        gl, pixels = self.gl, np.zeros((SIDE, SIDE, 4), np.uint8)
        self.target.texture.bind()
        gl.glGetTexImage(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        assert gl.glGetError() == gl.GL_NO_ERROR
        return pixels[::-1, :, :3]

    def at(self, *points):
        """The colours that show at points of the plane z = 0."""
        picture = self.picture()
        return [tuple(picture[int(32 - 8 * y), int(32 + 8 * x)].tolist()) for x, y in points or [(0, 0)]]


@pytest.fixture
def stage():

    from framework.platform.context import use_offscreen_context

    require_offscreen_drawing()
    use_offscreen_context()
    stage = Stage()
    yield stage
    stage.renderer.close()
    stage.target.close()


def near(*colors):
    return [pytest.approx(color, abs=2) for color in colors]


def test_colours_are_the_same_on_a_window_and_in_an_srgb_swapchain(stage):
    stage.show(fw.QuadMesh(size=(2, 2)), albedo_color="#4080c0")
    stage.gl.glEnable(stage.gl.GL_FRAMEBUFFER_SRGB)
    assert stage.at() == [(64, 128, 192)]
    assert fw.Driver(stage.tree).screenshot().getpixel((32, 32))[:3] == (64, 128, 192)


def test_light_adds_up_in_linear_space(stage):
    stage.show(fw.QuadMesh(size=(8, 8)), unshaded=False)
    assert stage.at() == [BLACK]
    sun = stage.add(fw.DirectionalLight3D(light_color="red", rotation=(0, pi / 3, 0)))
    assert stage.at() == near((188, 0, 0))  # half of full
    stage.environment.ambient_light_energy = 0.5
    assert stage.at() == near((255, 188, 188))
    sun.hide()
    stage.environment.ambient_light_energy = 0
    stage.add(fw.OmniLight3D(position=(2, 0, 0.5), omni_range=2))
    below, beyond = stage.at((2, 0), (-1, 0))
    assert below[0] > 230 and beyond == BLACK


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1), (1, 2, -0.5)])
@pytest.mark.parametrize("kind", [fw.BoxMesh, fw.SphereMesh, fw.CapsuleMesh, fw.CylinderMesh])
def test_solids_show_their_lit_outsides_even_when_mirrored(stage, kind, scale):
    stage.add(fw.DirectionalLight3D())
    stage.show(kind(), unshaded=False).scale = Vector3(*scale) * 2
    stage.show(fw.QuadMesh(size=(0.5, 0.5)), albedo_color="red")  # inside it
    assert min(stage.at()[0]) > 245


def test_a_sun_casts_shadows_that_follow_what_moves(stage):
    stage.show(fw.QuadMesh(size=(8, 8)), unshaded=False)
    sun = stage.add(fw.DirectionalLight3D(rotation=(0, pi / 4, 0), shadow_enabled=True))
    caster = stage.show(fw.BoxMesh(), (9, 0, 9))  # behind the camera
    lit = (219, 219, 219)
    assert stage.at((0, 0), (0, 2), (2, 0)) == near(BLACK, lit, lit)
    caster.translate(Vector3(0, 2, 0))
    assert stage.at((0, 0), (0, 2)) == near(lit, BLACK)
    caster.cast_shadow = False
    assert (abs(stage.picture().astype(int) - 219) <= 2).all()  # and nothing shades itself
    caster.cast_shadow, sun.shadow_enabled = True, False
    assert stage.at((0, 2)) == near(lit)


def test_shadows_end_at_their_max_distance(stage):
    stage.show(fw.QuadMesh(size=(8, 8)), unshaded=False)
    stage.show(fw.BoxMesh(), (9, 0, 9))
    sun = stage.add(fw.DirectionalLight3D(rotation=(0, pi / 4, 0), shadow_enabled=True))
    for distance, color in (8, BLACK), (1, (219, 219, 219)):
        sun.directional_shadow_max_distance = distance
        assert stage.at((0, 0)) == near(color)


def test_a_triangle_shows_from_where_it_runs_clockwise(stage):
    mesh = fw.ArrayMesh([(0, 2, 0), (2, -2, 0), (-2, -2, 0)], colors=[Color.GREEN] * 3)
    node = stage.show(mesh)
    assert stage.at() == [GREEN]
    node.rotate_y(pi)
    assert stage.at() == [BLACK]
    node.material_override.cull_mode = fw.CullMode.DISABLED
    assert stage.at() == [GREEN]
    stage.camera.wireframe = True
    assert stage.at() == [BLACK] and 40 < (stage.picture() == GREEN).all(axis=2).sum() < 130


def test_a_texture_is_upright_has_holes_and_can_change(stage):
    image = Image.new("RGBA", (2, 2))
    image.putdata([(*RED, 255), (*GREEN, 255), (*BLUE, 255), (*WHITE, 0)])
    texture, corners = fw.ImageTexture(image), [(-1, 1), (1, 1), (-1, -1), (1, -1)]
    node = stage.show(fw.QuadMesh(size=(4, 4)), albedo_texture=texture, nearest_filter=True)
    stage.show(fw.QuadMesh(size=(9, 9)), (0, 0, -1), albedo_color="yellow")
    assert stage.at(*corners) == [RED, GREEN, BLUE, (255, 255, 0)]
    texture.update(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    assert stage.at(*corners)[:2] == [GREEN, RED]
    node.material_override.albedo_texture = fw.AtlasTexture(texture, fw.Rect2(1, 1, 1, 1))
    assert stage.at(*corners) == [BLUE] * 4


def test_clear_things_blend_from_far_to_near(stage):
    stage.show(fw.BoxMesh(), (0, 0, 1), albedo_color=Color(1, 0, 0, 0.5))
    stage.show(fw.SphereMesh(), (0, 0, -1), albedo_color=Color(0, 0, 1, 0.5))
    assert stage.at() == near((128, 0, 64))
    stage.camera.look_at_from_position((0, 0, -4), (0, 0, 0))
    assert stage.at() == near((64, 0, 128))
    stage.show(fw.BoxMesh(), (0, 0, 9), albedo_color="green", no_depth_test=True)
    assert stage.at() == [GREEN]


def test_sky_and_fog(stage):
    environment = stage.environment
    environment.background_color = None
    environment.sky_top_color, environment.sky_horizon_color, environment.ground_color = "blue", "white", "green"
    stage.camera.rotation = (pi / 2, 0, 0)
    assert stage.at() == near(BLUE)
    stage.camera.rotation = (-pi / 2, 0, 0)
    stage.show(fw.PlaneMesh(), (0, -20, 4), albedo_color="red")
    assert stage.at((0, 0), (2, 2)) == [RED, GREEN]
    environment.fog_enabled, environment.fog_depth_end = True, 30
    assert stage.at() == near((127, 128, 0))


def test_a_multimesh_draws_each_instance(stage):
    crowd = fw.MultiMesh(mesh=fw.BoxMesh(size=(0.5, 0.5, 0.01), material=fw.StandardMaterial3D(unshaded=True)))
    crowd.set_instance_positions([(98, 0, 0), (100, 0, 0), (102, 0, 0)])
    crowd.set_instance_color(1, Color.RED)
    stage.add(fw.MultiMeshInstance3D(multimesh=crowd, position=(-100, 1, 0)))
    spots = (-2, 1), (0, 1), (2, 1), (1, 1)
    assert stage.at(*spots) == [WHITE, RED, WHITE, BLACK]
    crowd.visible_instance_count, crowd.mesh.material.albedo_color = 1, "blue"
    assert stage.at(*spots) == [BLUE, BLACK, BLACK, BLACK]


def test_a_multimesh_follows_its_instance_count(stage):
    crowd = fw.MultiMesh(mesh=fw.BoxMesh(material=fw.StandardMaterial3D(unshaded=True)))
    stage.add(fw.MultiMeshInstance3D(multimesh=crowd))
    assert stage.at() == [BLACK]
    crowd.instance_count = 1
    assert stage.at() == [WHITE]


def test_a_material_outlives_the_viewport_that_it_shows(stage):
    viewport = stage.add(fw.SubViewport(size=(8, 8)))
    stage.show(fw.BoxMesh(), albedo_texture=viewport, albedo_color="red")
    stage.draw()
    viewport.free()
    assert stage.at() == [RED]


def test_an_eye_with_an_asymmetric_view(stage):
    stage.show(fw.QuadMesh(size=(0.5, 0.5)))
    view = fw.Projection.from_angles(np.arctan(-0.5), np.arctan(1.5), np.arctan(-1.25), np.arctan(0.75))
    rows, columns = np.nonzero(stage.picture(fw.Transform3D(origin=(0, 0, 4)), view)[..., 0])
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == (16, 24)


@pytest.mark.parametrize("projection", fw.ProjectionType)
def test_things_show_where_the_camera_says(stage, projection):
    ball = stage.show(fw.SphereMesh(radius=0.2), (1, 2, -1))
    stage.camera.projection, stage.camera.size, stage.camera.rotation = projection, 8, (0.2, -0.1, 0.5)
    rows, columns = np.nonzero(stage.picture()[..., 0])
    expected = stage.camera.unproject_position(ball.position)
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx(tuple(expected), abs=0.6)


def test_a_panel_shows_its_controls_upright(stage):
    panel = stage.add(fw.Panel3D(width=4, resolution=(40, 20)))
    panel.viewport.clear_color = Color.BLUE
    patch = panel.viewport.add_child(fw.ColorRect(color="red", size=(20, 10)))
    assert stage.at((-1, 0.5), (1, 0.5), (-1, -0.5), (0, 1.5)) == [RED, BLUE, BLUE, BLACK]
    patch.color, panel.viewport.transparent_bg = Color(0, 1, 0, 0.5), True
    assert stage.at((-1, 0.5), (1, 0.5)) == near((0, 128, 0), BLACK)


def test_after_any_changes_the_picture_is_what_a_new_renderer_draws(stage):
    random, nodes = Random(5), [stage.add(fw.Node3D())]
    materials = [fw.StandardMaterial3D(albedo_color=Color.from_hsv(i / 4, 1, 1), unshaded=True) for i in range(4)]
    meshes = [fw.BoxMesh(), fw.SphereMesh(rings=4), fw.ArrayMesh(), fw.TorusMesh()]

    def spot():
        return Vector3(*(random.uniform(-1.5, 1.5) for _ in range(3)))

    def spawn(node):
        mesh = random.choice([*meshes, fw.ArrayMesh([spot() for _ in range(random.choice([3, 2400]))])])
        made = fw.MeshInstance3D(
            mesh=mesh, material_override=random.choice(materials), position=spot(), rotation=spot()
        )
        nodes.append(node.add_child(made))

    changes = [
        *[spawn] * 4,
        lambda node: node.set("position", spot()),
        lambda node: node.set("visible", random.random() < 0.6),
        lambda node: node is nodes[0] or node.free(),
        lambda node: node is nodes[0] or node.set("mesh", random.choice([*meshes, None])),
        lambda node: node is nodes[0] or node.reparent(nodes[0], False),
        lambda node: random.choice(materials).set("albedo_color", Color.from_hsv(random.random(), 1, 1)),
        lambda node: meshes[0].set("size", spot()),
        lambda node: meshes[2].set_arrays([spot() for _ in range(random.choice([0, 6]))]),
    ]
    lit = 0
    for _ in range(15):
        for _ in range(12):
            random.choice(changes)(random.choice([each for each in nodes if fw.is_instance_valid(each)]))
            stage.draw() if random.random() < 0.3 else None
        nodes[0].show()
        kept, renderer = stage.picture(), stage.renderer
        stage.renderer = type(renderer)(stage.tree)
        assert (stage.picture() == kept).all()
        stage.renderer.close()
        stage.renderer, lit = renderer, lit + kept.any()
    assert lit > 10


def test_an_empty_mesh_hides_nothing_else(stage):
    stage.show(fw.ArrayMesh(), (0, 0, 1))
    stage.show(fw.BoxMesh())
    assert stage.at() == [WHITE]


def count_calls(function):
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        function()
    finally:
        sys.setprofile(None)
    return len(calls)


def test_an_unchanged_node_costs_no_python_even_while_the_camera_moves(stage):
    def calls_with_more(count):
        for index in range(count):
            at = (index % 7 - 3, index % 5 - 2, -index / 100)
            stage.show(fw.BoxMesh(size=(1, 1, index + 1)), at, albedo_color=Color(index / count, 0, 0))
            stage.show(fw.ArrayMesh(np.eye(3) * (index + 1) / count), at)
            stage.show(fw.SphereMesh(rings=2), at, albedo_color=Color(1, 1, 1, 0.5))
        stage.draw(), stage.draw()
        stage.camera.translate(Vector3.BACK)
        gc.collect()
        return count_calls(stage.draw), stage.renderer.spatial.draw_calls

    few, many = calls_with_more(10), calls_with_more(200)
    assert few == many and many[1] == 3


def test_a_freed_node_is_collected_though_its_material_lives_on(stage):
    node = stage.show(fw.BoxMesh())
    material, gone = node.material_override, weakref.ref(node)
    stage.draw()
    node.free()
    del node
    gc.collect()
    material.albedo_color = "red"
    assert gone() is None and stage.at() == [BLACK]


def test_a_mesh_that_moves_in_a_tick_is_drawn_on_its_way(stage):
    arm = stage.add(fw.Node3D(position=(-2, 0, 0)))
    stage.show(fw.QuadMesh(), albedo_color="red").reparent(arm, keep_global_transform=False)
    stage.tree.step(0.5 / 60)
    stage.tree.physics_frame.connect(lambda: arm.set("position", (2, 0, 0)))
    assert stage.at((-2, 0), (0, 0), (2, 0)) == [BLACK, RED, BLACK]
    assert stage.at((-2, 0), (0, 0), (2, 0)) == [BLACK, BLACK, RED]


def test_a_branch_is_drawn_where_its_nodes_are_whatever_happens_to_it(stage):
    random, nodes = Random(5), [stage.add(fw.Node3D())]
    look = fw.StandardMaterial3D(unshaded=True)
    for _ in range(150):
        node, other = random.choice(nodes), random.choice(nodes)
        match random.randrange(8):
            case 0 | 1 | 2:
                mesh = fw.MeshInstance3D(mesh=fw.BoxMesh(size=(0.3, 0.3, 0.3)), material_override=look)
                nodes.append(nodes[-1].add_child(random.choice([mesh, fw.Node3D()])))
            case 3 if node is not nodes[0] and node is not other and not node.is_ancestor_of(other):
                node.reparent(other, keep_global_transform=False)
            case 4:
                node.top_level = not node.top_level
            case 5 if node is not nodes[0] and random.random() < 0.3:
                node.free()
                nodes = list(filter(fw.is_instance_valid, nodes))
            case _:
                node.position, node.visible = (random.uniform(-1, 1), random.uniform(-1, 1), 0), random.random() < 0.95
                node.rotate_z(1)
        stage.draw()
        table = stage.renderer.spatial._table
        drawn = table.boxes[table.facts["is_live"], :3]
        wanted = [
            each.global_position for each in nodes if isinstance(each, fw.MeshInstance3D) and each.is_visible_in_tree()
        ]
        assert len(drawn) == len(wanted)
        assert all(np.abs(drawn - tuple(each)).sum(axis=1).min() < 1e-4 for each in wanted)
