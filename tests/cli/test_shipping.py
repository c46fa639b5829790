"""Frozen games."""

import os
import shutil
import subprocess

from PIL import Image

from framework import kernel
from framework.cli import main
from tests.support.backends import require_freezing
from tests.support.config import config_in

PLUGIN = """
import sched  # nothing else imports it

import framework as fw


class Badge(fw.Sprite2D):
    def _ready(self):
        self.texture = fw.Texture2D("art/badge.png")
        self.add_child(fw.RigidBody2D())
        thai = fw.Label(text="\\u0e40\\u0e01\\u0e21" * 2, autowrap_mode=2, size=(30, 0), visible=False)
        assert self.add_child(thai).get_line_count() == 2  # which takes ICU's dictionary, and a built-in font
        server = self.get_tree().service(fw.TranslationServer)
        server.locale = "es"
        print(self.tr("Play"), server.get_locale_name("es", "es").isascii(), server.get_plural_rules("ru")[:10])
        print("badge", sched.scheduler().empty(), bool(fw.kernel.why_interpreted))
"""
FROM_GODOT = {
    "lift.tscn": """[gd_scene format=3]
[ext_resource type="Script" uid="uid://moved" path="res://old.gd" id="1"]
[ext_resource type="Script" path="res://my-parts/rope.gd" id="2"]
[ext_resource type="Texture2D" path="res://rope.svg" id="3"]
[node name="Lift" type="Node2D"]
script = ExtResource("1")
[node name="Rope" type="Sprite2D" parent="."]
visible = false
script = ExtResource("2")
texture = ExtResource("3")
[node name="Sign" type="Label" parent="."]
position = Vector2(300, 300)
text = "Up"
""",
    "platform.gd.uid": "uid://moved",
    "platform.py": """import colorsys  # nothing else imports it
import framework as fw
class Platform(fw.Node2D):
    def _ready(self):
        print("lift", int(self.get_node("Rope").texture.get_width()), self.get_node("Rope").is_taut)
""",
    "my-parts/rope.py": "import framework as fw\nclass Rope(fw.Sprite2D):\n    is_taut = True",
    "rope.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
}


def test_a_frozen_game_runs_with_no_python_and_no_sources(framework, tmp_path):
    require_freezing()
    game = tmp_path / "Star hop"
    main(["new", str(game)])
    for folder in ("art", "extras", "env"):
        (game / folder).mkdir()
    Image.new("RGB", (20, 20), "#00ff00").save(game / "art" / "badge.png")
    (game / "extras" / "badge.py").write_text(PLUGIN)
    for unwanted in (".env", "env/pyvenv.cfg"):
        (game / unwanted).touch()
    for name, text in FROM_GODOT.items():
        (game / name).parent.mkdir(exist_ok=True)
        (game / name).write_text(text)
    with (game / "project.yaml").open("a") as file:
        file.write("autoloads: {Badge: extras.badge:Badge, Lift: lift.tscn}\n")

    lean = (f"--pyinstaller=--exclude-module={name}" for name in ("xr", "OpenGL", "aioquic", "cryptography"))
    frozen = framework("freeze", game, "--output", "out", *lean)
    assert frozen.returncode == 0, frozen.stderr
    shutil.rmtree(game)

    build = tmp_path / "out" / "Star_hop"
    command = [build / "Star_hop", "--headless", "--frames", "5", "--screenshot", tmp_path / "shot.png"]
    bare = {name: os.environ[name] for name in os.environ.keys() & {"SYSTEMROOT"}} | config_in(tmp_path / "config")
    done = subprocess.run(command, env=bare, cwd=tmp_path.anchor, capture_output=True, text=True)
    printed = f"Jugar False nplurals=3\nbadge True {bool(kernel.why_interpreted)}\nlift 8 True\n"
    assert (done.returncode, done.stdout) == (0, printed), done.stderr
    assert not (build / "_internal" / "babel" / "locale-data" / "fr.dat").exists()
    picture = Image.open(tmp_path / "shot.png")
    assert picture.getpixel((2, 2)) == (0, 255, 0)
    assert picture.crop((300, 120, 660, 200)).convert("L").getextrema()[1] > 180  # the name, in the default font
    assert not {".env", "env", "test_game.py", "xr"} & {each.name for each in (build / "_internal").iterdir()}

    (tmp_path / "alsa.conf").touch()
    silent = {"PULSE_SERVER": f"unix:{tmp_path}/none", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    speakers = subprocess.run(command, env=bare | silent | {"FRAMEWORK_SPEAKERS": "1"}, input=b"", capture_output=True)
    assert (speakers.returncode, speakers.stdout.strip(), speakers.stderr) == (0, b"", b""), "it is its own speakers"


def test_freezing_replaces_only_its_own_builds(tmp_path, capsys):
    (tmp_path / "project.yaml").write_text("name: art")
    (tmp_path / "art").mkdir()
    assert main(["freeze", str(tmp_path), "--output", str(tmp_path)]) == 2
    assert "is not a frozen game" in capsys.readouterr().err


def test_private_keys_stay_at_home(tmp_path, monkeypatch, capsys):
    def note_the_assets(command, env):
        shipped.extend(each.name for each in command[-1].with_name("data").rglob("*.*"))
        return subprocess.CompletedProcess(command, 0)

    shipped, certificate = [], "-----BEGIN CERTIFICATE-----\n"
    (tmp_path / "project.yaml").write_text("name: Keys")
    (tmp_path / "server").mkdir()
    (tmp_path / "server" / "both.txt").write_text(f"{certificate}-----BEGIN EC PRIVATE KEY-----\n")
    (tmp_path / "signing.PFX").touch()
    (tmp_path / "public.pem").write_text(certificate)
    (tmp_path / "door.key").write_text("opens level 2")
    monkeypatch.setattr(subprocess, "run", note_the_assets)
    assert main(["freeze", str(tmp_path)]) == 0
    assert sorted(shipped) == ["door.key", "project.yaml", "public.pem"]
    assert capsys.readouterr().out.count("holds a private key") == 2
