"""Widgets that Godot saves in a way of its own, and those that another class stands in for."""

import pytest
from PIL import Image

import framework as fw


@pytest.mark.parametrize(
    ("kind", "base"), [("GraphEdit", "Control"), ("GraphNode", "Container"), ("FileDialog", "ConfirmationDialog")]
)
def test_a_class_for_tools_loads_as_its_base_with_one_message(folder, caplog, kind, base):
    top = folder.build(f"""
        [node name="Top" type="Control"]
        [node name="Tool" type="{kind}" parent="."]
        tooltip_text = "Kept"
        minimap_size = Vector2(72, 72)
        [node name="Inner" type="Label" parent="Tool"]
        [node name="Other" type="{kind}" parent="."]
        [connection signal="file_selected" from="Tool" to="." method="hide"]
    """)
    assert (
        type(top.get_node("Tool")).__name__ == base and top.get_node("Tool/Inner").get_parent().tooltip_text == "Kept"
    )
    assert caplog.messages == [f"scene.tscn:3: the node class {kind} is not supported, and a {base} takes its place"]


def test_a_click_mask_that_is_saved_in_the_scene(folder):
    mask = folder.build("""
        [sub_resource type="BitMap" id="1"]
        data = {"data": PackedByteArray(2, 1), "size": Vector2i(3, 3)}
        [node name="A" type="TextureButton"]
        texture_click_mask = SubResource("1")
    """).texture_click_mask
    assert mask.get_bit(1, 0) and mask.get_bit(2, 2) and mask.get_true_bit_count() == 2


@pytest.mark.parametrize(("create_from", "bits"), [(0, [False, True]), (1, [True, False])])
def test_a_click_mask_that_is_imported_from_an_image(folder, create_from, bits):
    Image.frombytes("LA", (2, 1), bytes((0, 255, 255, 0))).save(folder.path / "mask.png")
    folder.write("mask.png.import", f"[params]\ncreate_from={create_from}\nthreshold=0.5\n")
    mask = fw.load_resource(folder.path / "mask.png")
    assert [mask.get_bit(x, 0) for x in (0, 1)] == bits


def test_a_dialog_keeps_its_place_in_a_mirrored_scene(folder, tree):
    dialog = folder.build("""
        [node name="A" type="AcceptDialog"]
        position = Vector2i(100, 60)
        layout_direction = 3
    """)
    assert tree.root.add_child(dialog).position == (100, 60)
