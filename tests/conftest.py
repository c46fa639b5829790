import pytest
from hypothesis import HealthCheck, settings

import framework as fw

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def tree():
    return fw.SceneTree()


@pytest.fixture
def driver(tree):
    return fw.Driver(tree)
