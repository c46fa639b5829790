"""Other spellings of 2D resources, and mistakes in them."""

import numpy as np
import pytest
import soundfile
from PIL import Image

import framework as fw
from tests.support.backends import require_offscreen_drawing


def resource(folder, kind, body):
    return fw.load_resource(folder.write("it.tres", f'[gd_resource type="{kind}" format=3]\n[resource]\n{body}\n'))


@pytest.mark.parametrize(
    ("kind", "body", "cause"),
    [
        ("Curve", "_data = [Vector2(0, 0), 0.0]", "five values"),
        ("Curve", '_data = [Vector2(0, 0), "steep", 0.0, 0, 0]', "float"),
        ("Curve", "_data = [Vector2(nan, 0), 0.0, 0.0, 0, 0]", "finite"),
        ("Gradient", "offsets = PackedFloat32Array(0)", "an offset for each"),
        ("Image", 'data = {"data": PackedByteArray(1), "format": "RGBA8", "width": 99999, "height": 99999}', "limit"),
        ("Image", 'data = {"data": PackedByteArray(1), "format": "RGBA8", "width": 2, "height": 2}', "not enough"),
        ("Image", 'data = {"data": PackedByteArray(1), "format": "DXT1 RGB8", "width": 2, "height": 2}', "PNG"),
        ("CompressedTexture2D", 'load_path = "res://.godot/imported/../../../x.png-00.ctex"', "0 files"),
        ("PlaceholderTexture2D", "size = Vector2(1e9, 1)", "pixels a side"),
    ],
)
def test_a_wrong_resource_is_refused_with_its_line(folder, kind, body, cause):
    with pytest.raises(fw.ProjectError, match=rf"it.tres:[23]: .*{cause}"):
        resource(folder, kind, body)


def test_a_curve_from_godot_4_0_loads(folder, caplog):
    curve = resource(
        folder,
        "Curve",
        "min_value = -2.0\nmax_value = 2.0\n_data = [Vector2(0, -2), 0.0, 0.0, 0, 0, Vector2(1, 2), 0.0, 0.0, 0, 0]",
    )
    assert (curve.sample(0.25), curve.get_point_position(1), caplog.messages) == (-1.375, (1, 2), [])


def test_a_player_may_loop_a_sound_that_does_not_and_a_song_loops_on_its_last_beat(folder):
    soundfile.write(folder.path / "song.ogg", np.zeros(16000), 8000)
    soundfile.write(folder.path / "hum.wav", np.zeros(80), 8000)
    folder.write("song.ogg.import", "[params]\nloop=true\nbpm=120.0\nbeat_count=3\n")
    assert fw.load_resource(folder.path / "song.ogg").get_loop_end() == 1.5
    player = folder.build("""
        [ext_resource type="AudioStream" path="res://hum.wav" id="1"]
        [node name="Hum" type="AudioStreamPlayer2D"]
        stream = ExtResource("1")
        autoplay = true
        parameters/looping = true
    """)
    (driver := fw.Driver()).tree.root.add_child(player)
    driver.wait(0.2)
    assert player.playing and not player.stream.loop


@pytest.mark.parametrize(("loops", "shade"), [("false", 250), ("true", 150)])
def test_particles_play_the_sheet_of_their_material(folder, loops, shade):
    require_offscreen_drawing()
    Image.frombytes("L", (4, 1), bytes([100, 150, 200, 250])).save(folder.path / "sheet.png")
    emitter = folder.build(f"""
        [ext_resource type="Texture2D" path="res://sheet.png" id="1"]
        [sub_resource type="CanvasItemMaterial" id="2"]
        particles_animation = true
        particles_anim_h_frames = 4
        particles_anim_v_frames = 1
        particles_anim_loop = {loops}
        [node name="Puff" type="CPUParticles2D"]
        material = SubResource("2")
        texture = ExtResource("1")
        amount = 1
        use_fixed_seed = true
        gravity = Vector2(0, 0)
        scale_amount_min = 20.0
        anim_speed_min = 2.0
        anim_offset_min = 0.3
    """)
    (driver := fw.Driver()).tree.root.add_child(emitter)
    driver.wait(0.5)
    assert driver.screenshot().getpixel((2, 2)) == (shade,) * 3
