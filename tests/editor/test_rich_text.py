"""RichTextLabel and TextEdit in Godot's scenes."""

from PIL import Image

import framework as fw


def test_a_label_has_godots_habits_and_the_pictures_of_its_project(folder, caplog):
    Image.new("RGB", (40, 60)).save(folder.path / "coin.png")
    label = folder.build("""
        [node name="Words" type="RichTextLabel"]
        offset_right = 200.0
        offset_bottom = 100.0
        theme_override_font_sizes/normal_font_size = 20
        theme_override_colors/default_color = Color(1, 0, 0, 1)
        bbcode_enabled = true
        text = "[center][img]res://coin.png[/img][url]ab"
        threaded = true
        justification_flags = 3
        visible_characters = 2
        visible_ratio = 0.666
    """)
    fw.SceneTree().root.add_child(label)
    assert (label.get_parsed_text(), label.get_content_height(), label.visible_characters) == (" ab", 60, 2)
    assert label.focus_mode is fw.FocusMode.NONE and not caplog.messages


def test_a_text_edit_types_tabs(folder, caplog):
    edit = folder.build("""
        [node name="Notes" type="TextEdit"]
        text = "one"
        wrap_mode = 1
        scroll_smooth = true
        scroll_fit_content_height = true
    """)
    assert edit.tab_input_mode and not edit.has_undo() and edit.wrap_mode is fw.LineWrappingMode.BOUNDARY
    assert len(caplog.messages) == 1 and "scroll_smooth" in caplog.text


def test_a_custom_effect_comes_from_its_script(folder, caplog):
    folder.write("ghost.gd", "extends RichTextEffect\n")
    folder.write("ghost.py", "import framework as fw\n\nclass Ghost(fw.RichTextEffect):\n    bbcode = 'ghost'\n")
    label = folder.build("""
        [ext_resource type="Script" path="res://ghost.gd" id="1"]
        [sub_resource type="RichTextEffect" id="2"]
        script = ExtResource("1")
        [node name="Words" type="RichTextLabel"]
        bbcode_enabled = true
        text = "[ghost]boo[/ghost]"
        custom_effects = [SubResource("2")]
    """)
    assert label.get_parsed_text() == "boo" and not caplog.messages
