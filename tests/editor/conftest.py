import os
import subprocess
import sys
from textwrap import dedent

import pytest

import framework as fw


class Folder:
    """A project to write files in, and to load them from."""

    def __init__(self, path):
        self.path = path
        self.write("project.yaml", "name: Trial\n")

    def write(self, name, text):
        (file := self.path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(dedent(text).encode() if isinstance(text, str) else text)
        return file

    def scene(self, body, name="scene.tscn"):
        """Writes a scene, whose body starts at line 2."""
        return self.write(name, "[gd_scene format=3]\n" + dedent(body).lstrip("\n"))

    def build(self, body):
        return fw.load_scene(self.scene(body)).instantiate()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return Folder(tmp_path)


@pytest.fixture
def command(folder):
    """Runs `framework` on the folder in a process of its own, which imports the game afresh."""

    def run(name, *options, **environment):
        arguments = [sys.executable, "-B", "-P", "-m", "framework", name, folder.path, *options]
        return subprocess.run(arguments, env=os.environ | environment, capture_output=True, text=True, timeout=300)

    return run
