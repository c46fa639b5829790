import sys
from textwrap import dedent

import pytest

import framework as fw
from tests.support.config import move_config


@pytest.fixture(autouse=True)
def private_config_and_path(tmp_path, monkeypatch):
    move_config(monkeypatch, tmp_path / "config")
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return file

    return write


@pytest.fixture
def load(write):
    return lambda content: fw.load_project(write("project.yaml", content))
