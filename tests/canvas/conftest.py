import sys
from ctypes.util import find_library

import pytest

import framework as fw
from tests.support.backends import require

CAN_DRAW = sys.platform != "linux" or find_library("EGL")


@pytest.fixture(autouse=True)
def opengl():
    require(CAN_DRAW, "the EGL library")


@pytest.fixture
def tree():
    tree = fw.SceneTree(size=(100, 80), seed=1)
    tree.root.clear_color = fw.Color.BLACK
    return tree


@pytest.fixture
def add(tree):
    return tree.root.add_child
