import pytest

import framework as fw


@pytest.fixture
def tree():
    tree = fw.SceneTree(size=(100, 80), seed=1)
    tree.root.clear_color = fw.Color.BLACK
    return tree


@pytest.fixture
def add(tree):
    return tree.root.add_child
