import gc
import sys
import weakref

import pytest
import soundfile
from PIL import Image

import framework as fw
from tests.support.garbage import leaving_no_cycles

ACTORS = """
    from __future__ import annotations
    from dataclasses import dataclass, field
    from subprocess import Popen
    import framework as fw

    @dataclass
    class Loot:
        coins: int = 0
        tint: fw.Color = fw.Color.WHITE

    class Hero(fw.Node2D):
        hit = fw.Signal[int]()
        speed = 200
        title = "hero"
        target: fw.Node2D | None = None
        route: list[fw.Vector2]
        loot: Loot | None = None
        spawn: fw.PackedScene | None = None
        helper: Popen | None = None
        extra = None

        def __init__(self):
            self.facing = fw.Vector2.RIGHT
            self.heard = []

        def hear(self, *what):
            self.heard.append(what)

    class Stats(fw.Resource):
        health = 10
        drops: list[fw.Vector2i] = []

    class Armoured(Stats):
        plates = fw.Property(0, int)

        def __init__(self, metal: str = "tin"):
            self.metal = metal

    class Tower(fw.Node2D):
        cell = fw.Vector2i.ZERO
        voxel: fw.Vector3i | None = None
        reach: fw.Rect2i
        aim = fw.NodePath()
        stats: Stats | None = None
        anything: fw.Resource | None = None

    class Tagged(fw.Node):
        metadata = ""

    @dataclass
    class Slime(fw.Node2D):
        health: int
        child: fw.PackedScene | None = None
        tags: list[str] = field(default_factory=list)

        def __post_init__(self):
            self.full_health = self.health

    class Needy(fw.Node):
        def __init__(self, thing): ...
    """
HERO = """
    type: actors:Hero
    speed: 150
    groups: heroes
    connections: {hit: hear}
    children:
      Sprite: {type: Sprite2D, position: [0, -8]}
    """


@pytest.fixture
def scene(write):
    write("project.yaml", "")
    write("actors.py", ACTORS)
    write("hero.yaml", HERO)
    return lambda text: fw.load_scene(write("levels/one.yaml", text))


def test_properties_take_their_declared_types(scene):
    hero = scene("""
        Type: actors:Hero
        position: [3, 4]
        scale: {x: 2, y: 1}
        Modulate: "#ff000080"
        visible: No
        process_mode: When_Paused
        speed: 2.5
        title: 007
        facing: [0, 1]
        route: [[0, 0], [5, 5]]
        loot: {coins: 3, tint: gold}
        extra: {a: [1, 2.5, "3", true, on, null]}
        """).instantiate(fw.Node2D)
    assert (hero.name, hero.position, hero.scale, hero.visible) == ("one", (3, 4), (2, 1), False)
    assert (hero.modulate, hero.process_mode) == (fw.Color("#ff000080"), fw.ProcessMode.WHEN_PAUSED)
    assert (hero.speed, hero.title, hero.facing.y, hero.route[1].x) == (2.5, "007", 1, 5)
    assert (hero.loot.coins, hero.loot.tint) == (3, fw.Color.GOLD)
    assert hero.extra == {"a": [1, 2.5, "3", True, "on", None]}


def test_resources_resolve_against_the_project(scene, tmp_path, monkeypatch, tree):
    Image.new("RGBA", (8, 4)).save(tmp_path / "hero.png")
    soundfile.write(tmp_path / "jump.wav", [0.0] * 800, 8000)
    monkeypatch.chdir("/")
    root = scene("""
        type: Pawn2D
        movement: {type: PlatformerMovement, speed: 90}
        controls: InputController
        motion_mode: floating
        collision_layer: 4
        children:
          Sprite: {type: Sprite2D, texture: res://hero.png}
          Part: {type: Sprite2D, texture: {type: AtlasTexture, atlas: hero.png, region: [0, 0, 2, 2]}}
          Shape: {type: CollisionShape2D, shape: {type: RectangleShape2D, size: [16, 24]}}
          Jump: {type: AudioStreamPlayer, stream: jump.wav}
          Music: {type: AudioStreamPlayer2D, stream: {path: jump.wav, loop: true}}
          Player:
            type: AnimationPlayer
            autoplay: bob
            animations:
              bob: {loop_mode: linear, tracks: {"Sprite:position": {0: [0, 0], 1: [0, 60]}}}
        """).instantiate()
    assert (root.movement.speed, root.motion_mode, root.collision_layer) == (90, fw.MotionMode.FLOATING, 4)
    assert [root.get_node(name).texture.get_size() for name in ("Sprite", "Part")] == [(8, 4), (2, 2)]
    assert type(root.controls) is fw.InputController
    assert root.get_node("Shape").shape.size == (16, 24)
    assert (root.get_node("Jump").stream.get_length(), root.get_node("Music").stream.loop) == (0.1, True)
    tree.root.add_child(root).get_node("Player").advance(0.5)
    assert root.get_node("Sprite").position == (0, 30)


def test_ui_and_3d_nodes(scene, tmp_path):
    Image.new("RGBA", (8, 4)).save(tmp_path / "wall.png")
    button, box = (
        scene("""
        type: Node
        children:
          Button: {type: Button, text: 1.50, size_flags_horizontal: [fill, expand], shortcut: ctrl+s}
          Box:
            type: MeshInstance3D
            position: [1, 2, 3]
            mesh: {type: BoxMesh, size: [2, 2, 2], material: {albedo_color: red, albedo_texture: wall.png}}
        """)
        .instantiate()
        .get_children()
    )
    assert (button.text, button.size_flags_horizontal) == ("1.50", fw.SizeFlags.EXPAND_FILL)
    assert isinstance(button.shortcut, fw.Shortcut)
    assert (box.position.z, box.mesh.size.x, box.mesh.material.albedo_texture.get_size()) == (3, 2, (8, 4))


def test_a_ramp_a_curve_or_frames_are_written_as_in_code(write, tmp_path):
    Image.new("RGB", (3, 2)).save(tmp_path / "step.png")
    scene = """
        type: CPUParticles2D
        color_ramp: [red, "#00f"]
        color_initial_ramp: {colors: [blue]}
        scale_amount_curve: {0: 1, 0.5: 3}
        children:
          Way: {type: Path2D, curve: [[0, 0], [30, 40]]}
          Walker: {type: AnimatedSprite2D, sprite_frames: {walk: [step.png, step.png]}}
        """
    root = fw.load_scene(write("sparks.yaml", scene)).instantiate()
    assert (root.color_ramp.sample(1), root.color_initial_ramp.sample(0)) == (fw.Color.BLUE, fw.Color.BLUE)
    assert root.scale_amount_curve.sample(0.5) == 3
    assert root.get_node("Way").curve.get_baked_length() == pytest.approx(50)
    assert root.get_node("Walker").sprite_frames.get_frame_count("walk") == 2


def test_instances_with_overrides_groups_and_connections(scene, tree):
    level = scene("""
        type: Node
        name: Level
        children:
          Plain: {instance: hero.yaml}
          Red:
            instance: hero.yaml
            speed: 9
            target: Plain/Sprite
            groups: [red]
            connections: {hit: [Plain:hear]}
            children:
              Sprite: {modulate: red}
              Hat: {type: Node2D}
        """).instantiate()
    plain, red = tree.root.add_child(level).get_children()
    assert (level.name, plain.speed, red.speed, red.target) == ("Level", 150, 9, plain.get_node("Sprite"))
    assert [each.get_node("Sprite").modulate for each in (plain, red)] == [fw.Color.WHITE, fw.Color.RED]
    assert [child.name for child in red.get_children()] == ["Sprite", "Hat"]
    assert (tree.get_nodes_in_group("heroes"), tree.get_nodes_in_group("red")) == ([plain, red], [red])
    red.hit.emit(5)
    assert red.heard == plain.heard == [(5,)]


def test_whole_vectors_paths_colours_and_resources_of_the_game(scene):
    packed = scene("""
        type: actors:Tower
        cell: [3, -4]
        voxel: {x: 1, y: 2, z: 3}
        reach: [0, 0, 5, 6]
        aim: "%Hero:position"
        modulate: Rebecca Purple
        stats: {type: actors:Armoured, metal: gold, plates: 2, drops: [[1, 2]], resource_local_to_scene: true}
        anything: {type: actors:Stats, health: 4}
        """)
    tower = packed.instantiate()
    values = [tower.cell, tower.voxel, tower.reach, tower.aim, tower.stats.drops[0]]
    assert values == [(3, -4), (1, 2, 3), ((0, 0), (5, 6)), "%Hero:position", (1, 2)]
    assert [type(each) for each in values] == [fw.Vector2i, fw.Vector3i, fw.Rect2i, fw.NodePath, fw.Vector2i]
    assert (tower.modulate, tower.stats.metal, tower.stats.plates) == (fw.Color.REBECCA_PURPLE, "gold", 2)
    assert tower.anything.health == 4 and packed.instantiate().anything is not tower.anything
    assert tower.duplicate().anything is tower.anything and tower.duplicate().stats is not tower.stats
    assert isinstance(packed, fw.Resource)
    assert scene("type: actors:Tower\nanything: actors:Stats").instantiate().anything.health == 10


def test_dataclass_nodes(scene):
    slime = scene("""
        type: actors:Slime
        health: 9
        child: levels/one.yaml
        children:
          A: {type: actors:Slime, health: 3, tags: [small], position: [1, 2]}
          B: {type: actors:Slime, health: 3, tags: [small]}
        """).instantiate()
    first, second = slime.child.instantiate().get_children()
    assert first == second and first is not second and first.tags is not second.tags
    assert (slime.full_health, first.full_health, first.position, second.get_index()) == (9, 3, (1, 2), 1)


LEVEL = """
    type: actors:Hero
    target: "%Red"
    metadata: {par: 30, doors: [a, b]}
    children:
      Crowd:
        type: Node
        children:
          Red:
            instance: armed.yaml
            unique_name_in_owner: true
            connections: {hit: [hear, "%Blue:hear"]}
            children:
              "%Gun": {visible: false, children: {Sight: {type: Node2D}}}
          Blue: {instance: armed.yaml, unique_name_in_owner: true}
    """
ARMED = "instance: hero.yaml\nchildren:\n  Gun: {type: Node2D, unique_name_in_owner: true}"


def test_owners_unique_names_metadata_and_file_paths(scene, write):
    write("armed.yaml", ARMED)
    level = (packed := scene(LEVEL)).instantiate()
    red, blue = level.get_node("Crowd").get_children()
    gun = red.get_node("%Gun")
    assert (level.owner, red.owner, gun.owner, gun.get_child(0).owner) == (None, level, red, level)
    assert (level.target, red.get_node("%Blue"), level.has_node("%Gun"), gun.visible) == (red, blue, False, False)
    assert [each.scene_file_path for each in (level, red, gun)] == ["res://levels/one.yaml", "res://armed.yaml", ""]
    level.get_meta("doors").clear()
    assert (level.get_meta("par"), packed.instantiate().get_meta("doors")) == (30, ["a", "b"])
    assert scene("type: actors:Tagged\nmetadata: mine").instantiate().metadata == "mine"


def test_a_duplicate_has_the_connections_of_its_scene(scene, write):
    write("armed.yaml", ARMED)
    level = scene(LEVEL).instantiate()
    red, blue = level.get_node("Crowd").get_children()
    blue.hit.connect(red.hear)  # made in code
    red.hit.disconnect(red.hear)
    twin = level.duplicate().duplicate()
    twin.target.hit.emit(1)
    twin.get_node("%Blue").hit.emit(2)
    assert (twin.heard, twin.target.heard, twin.get_node("%Blue").heard) == ([(1,)], [], [(1,), (2,)])
    assert level.heard == blue.heard == [] and twin.scene_file_path == level.scene_file_path
    red.duplicate().hit.emit(3)  # those that leave the branch go where they did
    assert level.heard == blue.heard == [(3,)]


def test_a_freed_instance_leaves_no_cycles(scene, write, tree):
    write("armed.yaml", ARMED)
    packed = scene(LEVEL)
    packed.instantiate().duplicate().free()
    with leaving_no_cycles():
        for make in packed.instantiate, (kept := packed.instantiate()).duplicate:
            gone = weakref.ref(tree.root.add_child(make()))
            gone().free()
            assert gone() is None and kept.target.name == "Red"


def test_changing_to_a_packed_scene(scene, tree):
    tree.change_scene_to_packed(scene("instance: hero.yaml\nspeed: 1"))
    old, old.speed = tree.current_scene, 2
    tree.reload_current_scene()
    assert (tree.current_scene.speed, tree.current_scene.scene_file_path) == (1, "res://levels/one.yaml")
    assert tree.root.get_children() == [tree.current_scene] and not fw.is_instance_valid(old)
    with pytest.raises(TypeError, match="load_scene"):
        tree.change_scene_to_packed("hero.yaml")


def test_instances_share_nothing_that_can_change(scene):
    packed = scene("instance: hero.yaml\nroute: [[1, 1]]\nloot: {coins: 1}")
    first, second = packed.instantiate(), packed.instantiate()
    first.route.clear()
    first.loot.coins = 9
    assert (second.route, second.loot.coins, second.speed) == ([(1, 1)], 1, 150)


def test_each_instance_has_a_shape_of_its_own(scene, tree):
    packed = scene("type: Area2D\nchildren: {A: {type: CollisionShape2D, shape: {type: CircleShape2D, radius: 3}}}")
    areas = []
    for radius in 3, 50, 3, 50:
        areas.append(area := tree.root.add_child(packed.instantiate()))
        assert area.get_child(0).shape.radius == 3
        area.get_child(0).shape.radius = radius
    query = fw.PhysicsPointQueryParameters2D(position=(40, 0), collide_with_areas=True)
    found = area.get_world_2d().direct_space_state.intersect_point(query)
    assert {each["collider"] for each in found} == {areas[1], areas[3]}


def test_a_property_may_name_the_scene_that_it_is_in(scene):
    rock = scene("type: actors:Hero\nspawn: levels/one.yaml").instantiate()
    assert type(rock.spawn.instantiate().spawn.instantiate()) is type(rock)


def test_a_node_may_be_a_tiled_map(scene, write, load):
    write(
        "cave.tmx",
        """
        <map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down" width="2" height="2"
             tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="2">
         <objectgroup id="1" name="Things">
          <object id="1" name="Start" type="hero" x="5" y="6"><point/></object>
         </objectgroup>
        </map>
        """,
    )
    level = scene("""
        type: Node
        children:
          Cave:
            instance: cave.tmx
            classes: {hero: actors:Hero}
            children: {Things/Start: {speed: 3}}
        """).instantiate()
    start = level.get_node("Cave/Things/Start")
    assert (type(start).__name__, start.position, start.speed) == ("Hero", (5, 6), 3)
    assert isinstance(load("main_scene: cave.tmx").create_tree().current_scene, fw.TiledMap)


def test_a_module_may_load_scenes_as_it_is_imported(scene, write):
    write("rocks.py", "import framework as fw\nclass Rock(fw.Node): pass\nPAIR = fw.load_scene('pair.yaml')")
    write("pair.yaml", "type: Node\nchildren: {A: {instance: levels/one.yaml}, B: {instance: levels/one.yaml}}")
    rock = scene("type: rocks:Rock").instantiate()
    assert [type(each) for each in sys.modules["rocks"].PAIR.instantiate().get_children()] == [type(rock)] * 2


def test_a_long_chain_of_levels_is_read_one_at_a_time(scene, write):
    for number in range(200):
        write(f"{number}.yaml", f"type: actors:Hero\nspeed: {number}\nspawn: {(number + 1) % 200}.yaml")
    assert scene("instance: 0.yaml").instantiate().spawn.instantiate().speed == 1


def test_changing_and_reloading_scenes(scene, load):
    scene("instance: hero.yaml\nspeed: 1")
    tree = load("main_scene: hero.yaml").create_tree()
    old = weakref.ref(tree.current_scene)
    tree.change_scene_to_file("res://levels/one.yaml")
    tree.current_scene.speed = 2
    tree.reload_current_scene()
    tree.step()
    gc.collect()
    assert (tree.current_scene.speed, tree.current_scene.has_node("Sprite"), old()) == (1, True, None)
    with pytest.raises(fw.AssetError, match=r'did you mean "levels/one\.yaml"'):
        tree.change_scene_to_file("level/one.yaml")


def test_a_scene_is_read_again_only_when_a_file_changes(scene, write):
    packed = scene("instance: hero.yaml")
    assert fw.load_scene(packed.path) is packed
    write("hero.yaml", HERO.replace("150", "7"))
    assert fw.load_scene(packed.path).instantiate().speed == 7


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, 'starts with its root\'s "type"'),
        ("tpye: Node", 1, 'did you mean "type"?'),
        ("type: Label\ntext: Score: 0", 2, "needs quotes"),
        ("type: Node\nchildren:\n  - {type: Node}", 3, "no dashes"),
        ("type: framework.canvas:Sprit2D", 1, 'did you mean "Sprite2D"?'),
        ("type: Sprit2D", 1, 'did you mean "Sprite2D"?'),
        ("type: Node2D\npostion: [1, 2]", 2, 'unknown Node2D property "postion"; did you mean "position"?'),
        ("type: Node2D\nchildern: {}", 2, 'did you mean "children"?'),
        ("type: Node2D\nposition: 3", 2, "expected [x, y]"),
        ("type: Node2D\nposition: [1, 2, 3]", 2, "a list of 3"),
        ("type: Node2D\nmodulate: rde", 2, 'did you mean "red"?'),
        ("type: Node\nprocess_mode: alway", 2, 'did you mean "always"?'),
        ("type: Timer\nwait_time: -1", 2, "above 0"),
        ("type: Sprite2D\ntexture: hero.yml", 2, 'did you mean "hero.yaml"?'),
        ("type: Sprite2D\ntexture: hero.yaml", 2, "hero.yaml"),
        ("type: CollisionShape2D\nshape: {type: CircleShape2D, radus: 1}", 2, 'did you mean "radius"?'),
        ("type: Node\ninstance: hero.yaml", 2, "not both"),
        ("type: Node\nchildren: [a]", 2, "but found a list"),
        ("type: Node\nchildren:\n  a/b: {type: Node}", 3, 'no "/"'),
        ("type: actors:Needy", 1, "no arguments"),
        ("type: actors:Slime", 1, "missing a required argument: 'health'"),
        ("type: actors:Slime\nhealth: lots", 2, "expected a whole number"),
        ("type: actors:Tower\ncell: [1.5, 2]", 2, "expected a whole number"),
        ("type: actors:Tower\nstats: {helth: 1}", 2, 'did you mean "health"?'),
        ("type: Node\nmetdata: {a: 1}", 2, 'did you mean "metadata"?'),
        ("instance: hero.yaml\ntarget: %Sprite", 2, 'needs quotes, as in "%Health"'),
        ("instance: hero.yaml\nconnections: {hit: %Sprite:hide}", 2, 'needs quotes, as in "%Health"'),
        ("instance: hero.yaml\ntarget: '%Sprite'", 2, 'unknown unique name "%Sprite"'),
        ("instance: hero.yaml\ntarget: Sprite:position", 2, 'no node at "Sprite:position"'),
        ("instance: hero.yaml\nchildren:\n  Sprite:: {visible: no}", 3, 'did you mean "Sprite"?'),
        ("instance: heor.yaml", 1, 'did you mean "hero.yaml"?'),
        ("instance: hero.yaml\nspeed: fast", 2, "expected a number"),
        ("instance: hero.yaml\ntarget: Sprit", 2, 'did you mean "Sprite"?'),
        ("instance: hero.yaml\nchildren:\n  Sprit: {visible: no}", 3, 'did you mean "Sprite"?'),
        ("instance: hero.yaml\nchildren:\n  Sprite: {type: Node}", 3, 'already a child "Sprite"'),
        ("instance: hero.yaml\nconnections:\n  hti: hear", 3, 'did you mean "hit"?'),
        ("instance: hero.yaml\nconnections:\n  hit: haer", 3, 'did you mean "hear"?'),
        ("instance: levels/one.yaml", 1, "includes itself: levels/one.yaml -> levels/one.yaml"),
        # A scene can call nothing but nodes and the resources that they declare.
        ("type: SceneTree", 1, "not a Node subclass"),
        ("type: os:getcwd", 1, "not a Node subclass"),
        ("type: actors:Popen", 1, "not a Node subclass"),
        ("type: this:Node", 1, 'unknown module "this"'),
        ("type: CollisionShape2D\nshape: {type: actors:Popen}", 2, "not a Shape2D subclass"),
        ("instance: hero.yaml\nhelper: {args: x}", 2, "cannot make a Popen"),
        ("type: Node\n__class__: x", 2, "unknown Node property"),
        ("type: Node\nfree: x", 2, "unknown Node property"),
        ("type: Node\nready: x", 2, "unknown Node property"),
        ("type: Node\nconnections: {ready: __init__}", 2, "unknown Node method"),
    ],
)
def test_a_mistake_names_its_file_line_and_cause(scene, text, line, cause):
    with pytest.raises(fw.ProjectError) as raised:
        scene(text).instantiate()
    assert str(raised.value).startswith(f"levels/one.yaml:{line}: ")
    assert cause in str(raised.value)
    assert isinstance(raised.value, fw.AssetError)
    assert "this" not in sys.modules


def test_a_mistake_in_an_inner_scene_names_that_file(scene, write):
    write("a.yaml", "type: Node\nchildren:\n  B: {instance: levels/../levels/one.yaml}")
    with pytest.raises(fw.ProjectError, match=r"^a\.yaml:3: .* levels/one\.yaml -> a\.yaml -> levels/one\.yaml"):
        scene("instance: a.yaml")


@pytest.mark.parametrize(("copies", "cause"), [(10, "too large"), (1, "too deep")])
def test_runaway_instances_are_refused(scene, write, copies, cause):
    write("0.yaml", "type: Node")
    for level in range(1, 21):
        children = "".join(f"  n{each}: {{instance: {level - 1}.yaml}}\n" for each in range(copies))
        write(f"{level}.yaml", f"type: Node\nchildren:\n{children}")
    with pytest.raises(fw.ProjectError, match=cause):
        scene(f"instance: {8 if copies > 1 else 20}.yaml")
