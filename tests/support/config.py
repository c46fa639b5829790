"""Keeps the games that tests start away from the real user's saved bindings and logs."""


def config_in(folder):
    """The environment variables that move the config folder, on every system, also for other processes."""
    return dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def move_config(monkeypatch, folder):
    for name, value in config_in(folder).items():
        monkeypatch.setenv(name, value)
