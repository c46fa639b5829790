import pytest

from tests.support.sounds import Ear


@pytest.fixture
def listen(tree):
    return Ear(tree)
