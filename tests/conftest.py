import pytest
from hypothesis import HealthCheck, settings

import framework as fw
from tests.support.display import display  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_config_folder(tmp_path_factory):
    """Keeps the games that tests start away from the real saved bindings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture
def tree():
    return fw.SceneTree()


@pytest.fixture
def driver(tree):
    return fw.Driver(tree)
