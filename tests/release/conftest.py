import pytest

from tests.release.archive import RELEASE


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A folder with the release's docs and demos."""
    folder = tmp_path_factory.mktemp("released")
    RELEASE.extractall(folder)
    return folder
