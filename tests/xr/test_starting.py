"""What `--xr` says when it cannot start. None of this needs a runtime."""

import subprocess
import sys

import pytest

RUN = "from framework.cli import main; raise SystemExit(main(['run', 'demo/xr', '--headless', '--xr']))"
NO_HEADSET = """
from framework.platform.openxr import require_openxr
require_openxr()
import xr
from framework.platform.openxr import runtime
def refuse(self): raise xr.FormFactorUnavailableError
runtime.Runtime.__init__ = runtime.Runtime.close = lambda *_, **__: None
runtime.Runtime.find_headset = refuse
"""


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("import sys; sys.modules['xr'] = None", 'This needs the "xr" extra'),
        ("import os; os.environ['XR_RUNTIME_JSON'] = 'missing.json'", "No OpenXR runtime was found"),
        (NO_HEADSET, "No headset was found"),
        ("import framework.platform.openxr as m, types; m.sys = types.SimpleNamespace(platform='darwin')", "only on"),
        ("import platform; platform.system, platform.machine = lambda: 'Linux', lambda: 'riscv64'", "only on"),
    ],
    ids=["no extra", "no runtime", "no headset", "macOS", "no loader"],
)
def test_each_fault_gets_one_sentence(setting, advice):
    result = subprocess.run([sys.executable, "-c", f"{setting}\n{RUN}"], capture_output=True, text=True, timeout=60)
    [sentence] = result.stderr.splitlines()
    assert advice in sentence
    assert result.returncode == 2


def test_the_rig_and_the_simulator_do_without_pyopenxr():
    check = (
        "import sys; from framework.cli import main; main(['run', 'demo/xr', '--headless', '--frames=2', '--xr-sim'])"
    )
    subprocess.run([sys.executable, "-c", f"{check}; assert 'xr' not in sys.modules"], check=True, timeout=60)
