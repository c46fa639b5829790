import gc
import signal

import platformdirs
import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

import framework as fw
from framework.platform.errors import GraphicsError
from tests.support.backends import require
from tests.support.config import move_config
from tests.support.display import display  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis also draws on the literals of whichever modules happen to be loaded, which would unseed every test.
providers._get_local_constants = lambda: providers._local_constants

# A background job or nohup ignores these, and so would each game that a test starts and then tells to stop.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Any test may take a screenshot, so this is the one place that allows for a machine with no OpenGL."""
    try:
        return (yield)
    except GraphicsError as error:
        require(False, f"OpenGL: {error}")


@pytest.fixture(autouse=True, scope="session")
def private_config_folder(tmp_path_factory):
    """Keeps the games that tests start away from the real saved bindings."""
    with pytest.MonkeyPatch.context() as patch:
        move_config(patch, folder := tmp_path_factory.mktemp("config"))
        if platformdirs.user_config_path() != folder:
            pytest.exit("these tests would use your own config folder: run pip install --upgrade platformdirs")
        yield


@pytest.fixture
def small_heap():
    """For tests that collect garbage. Going through all that earlier tests have left takes a second each time."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture
def tree():
    return fw.SceneTree()


@pytest.fixture
def driver(tree):
    return fw.Driver(tree)
