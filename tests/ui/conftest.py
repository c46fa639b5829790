import pytest

from tests.support.ui import add_game


@pytest.fixture
def game(tree):
    return add_game(tree)


@pytest.fixture
def root(tree):
    return tree.root
