import pytest

import framework as fw
from tests.support.backends import require_offscreen_drawing


@pytest.fixture(autouse=True)
def opengl():
    require_offscreen_drawing()


@pytest.fixture
def tree():
    tree = fw.SceneTree(size=(100, 80), seed=1)
    tree.root.clear_color = fw.Color.BLACK
    return tree


@pytest.fixture
def add(tree):
    return tree.root.add_child
