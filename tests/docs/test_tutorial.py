"""Follows the tutorial as a reader would: its files, its edits and its commands, in order."""

import os
import shlex
import subprocess
import sys

import pytest
from PIL import Image

import framework as fw
from tests.demos.pixels import colours_of
from tests.docs.pages import BLOCK, FILE_NAME
from tests.docs.test_pages import ROOT
from tests.support.backends import require_freezing

BLOCKS = BLOCK.findall((ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8"))
SHIPPING = next(index for index, (_, text) in enumerate(BLOCKS) if "framework freeze" in text)
EXTRAS = ("xr", "OpenGL", "aioquic", "cryptography")  # a reader would not have these, and they are slow to freeze


class Reader:
    def __init__(self, folder):
        self.folder = folder
        self.output = {}

    def follow(self, blocks):
        for language, text in blocks:
            if language == "sh":
                for line in text.splitlines():
                    self.run(*shlex.split(line))
            elif language == "diff":
                self.edit(*text.splitlines(keepends=True))
            else:
                (self.folder / FILE_NAME.match(text)[1]).write_text(text, encoding="utf-8")

    def edit(self, header, *lines):
        file = self.folder / header.removeprefix("---").strip()
        before, after = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        text = file.read_text(encoding="utf-8")
        assert text.count(before) == 1, before
        file.write_text(text.replace(before, after), encoding="utf-8")

    def run(self, program, *arguments):
        if program == "cd":
            self.folder /= arguments[0]
        elif program != "pip":  # the dev extra has installed it all
            command = [self.folder / program] if "/" in program else [sys.executable, "-P", "-m", program]
            if arguments == ("run",) or "/" in program:
                command += [*arguments, "--headless", "--frames", "120"]
            elif arguments == ("freeze",):
                command += [*arguments, *(f"--pyinstaller=--exclude-module={name}" for name in EXTRAS)]
            else:
                command += arguments
            environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
            done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stdout + done.stderr
            self.output[program, *arguments] = done.stdout


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    reader = Reader(tmp_path_factory.mktemp("tutorial"))
    reader.follow(BLOCKS[:SHIPPING])
    return reader


def test_the_game_plays_as_the_page_says(reader):
    assert "2 passed" in reader.output["pytest",] and "e, pad/x" in reader.output["framework", "check"]
    driver = fw.Driver(fw.load_project(reader.folder).create_tree(seed=2))
    game = driver.scene
    driver.tap("space")
    assert game.star.position == (480, 270)
    driver.tap("e")
    assert game.star.position != (480, 270) and game.hero.movement == game.rival.movement
    assert "E warps the star" in [prompt.text for prompt in game.find_children(kind=fw.ActionPrompt)]

    while not driver.tree.paused:
        driver.tilt("pad/right_trigger", 1)
        driver.tilt("pad/left_stick", *game.hero.position.direction_to(game.star.position))
        assert driver.tree.time < 60
    assert game.star.get_node("Chime").playing
    assert "You win!" in [label.text for label in game.find_children(kind=fw.Label)]
    driver.click(game.find_children(kind=fw.Button)[0])
    assert driver.scene is not game and not driver.tree.paused


def test_the_frozen_game_plays(reader, tmp_path):
    require_freezing()
    reader.follow(BLOCKS[SHIPPING:])
    reader.run("dist/comet/comet", "--screenshot", tmp_path / "shot.png")
    colours = colours_of(Image.open(tmp_path / "shot.png"))
    assert {"#6ee7f5", "#ff8a5b", "#ffd166"} <= colours  # both ships, and the star
