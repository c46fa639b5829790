from tests.project.conftest import load, private_config_and_path, write  # noqa: F401
