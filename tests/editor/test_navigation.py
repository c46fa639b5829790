"""Navigation that Godot baked and saved: see builders/navigation.gd."""

import re
import shutil
from pathlib import Path

import pytest

import framework as fw
from tests.editor.test_classes import CLASSES, SHARED, has, load

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def copy(folder):
    shutil.copytree(SAVED / "tiles", folder.path / "tiles")
    return Path(shutil.copytree(SAVED / "navigation", folder.path / "navigation"))


def test_an_agent_crosses_a_region_a_link_and_tiles(copy, tree, caplog):
    agent = tree.root.add_child(fw.load_scene(copy / "level.tscn").instantiate()).get_node("Walker/Agent")
    agent.simplify_path, agent.target_position = True, (376, 104)
    assert agent.is_target_reachable() and not caplog.messages
    assert agent.get_current_navigation_path() == [(20, 100), (70, 110), (130, 110), (180, 100), (328, 104), (376, 104)]
    agent.navigation_layers = 1
    assert not agent.is_target_reachable()


@pytest.mark.parametrize("name", ["mesh.res", "compressed.res"])
def test_a_binary_resource_is_the_same_as_its_text(copy, caplog, name):
    binary, text = fw.load_resource(copy / name), fw.load_resource(copy / "mesh.tres")
    for setting in "vertices", "polygons", "filter_baking_aabb", "geometry_source_group_name":
        assert getattr(binary, setting) == getattr(text, setting) != getattr(fw.NavigationMesh(), setting)
    assert not caplog.messages


@pytest.mark.parametrize("name", ["mesh.res", "compressed.res"])
def test_a_damaged_one_loads_or_is_refused_by_name(copy, name):
    data = (copy / name).read_bytes()
    for at in range(0, len(data), len(data) // 40):
        (cut := copy / f"cut{at}.res").write_bytes(data[: max(at - 8, 0)])
        with pytest.raises(fw.ProjectError, match=cut.name):
            fw.load_resource(cut)
        (changed := copy / f"changed{at}.res").write_bytes(data[:at] + b"\xff" + data[at + 1 :])
        try:
            assert isinstance(fw.load_resource(changed), fw.NavigationMesh)
        except fw.ProjectError as error:
            assert changed.name in str(error)


@pytest.mark.parametrize("kind", [name for name in SHARED if name.startswith("Navigation")])
def test_each_number_that_godot_saves_is_read(folder, kind):
    numbers = [
        name for name, (text, *_) in CLASSES[kind].items() if re.fullmatch(r"[\d-]+\.\d+", text) and has(kind, name)
    ]
    made, _ = load(folder, kind, "\n".join(f"{name} = 0.75" for name in numbers))
    assert [getattr(made, name) for name in numbers] == [0.75] * len(numbers)


def test_the_names_of_godot_4_0(folder, caplog):
    region = folder.build("""
        [sub_resource type="NavigationPolygon" id="1"]
        vertices = PackedVector2Array(0, 0, 9, 0, 9, 9)
        polygons = [PackedInt32Array(0, 1, 2)]
        [node name="A" type="NavigationRegion2D"]
        navpoly = SubResource("1")
        [node name="B" type="NavigationAgent2D" parent="."]
        time_horizon = 3.0
    """)
    assert region.navigation_polygon.polygons == ((0, 1, 2),) and region.get_node("B").time_horizon_agents == 3
    assert not caplog.messages
