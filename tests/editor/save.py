"""Has real Godot save the tests' scenes again: python tests/editor/save.py [BUILDER...]. It needs root.

Each script in builders/ runs in the project in saved/, and saves what it builds there.
"""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent.resolve()
SAVED = HERE / "saved"


def run_godot(*arguments):
    command = [HERE.parent / "godot" / "godot-box", "godot", "--headless", "--path", "saved", *arguments]
    subprocess.run(command, cwd=HERE, check=True, timeout=300)


if __name__ == "__main__":
    try:
        run_godot("--import")
        for name in sys.argv[1:] or sorted(each.stem for each in (HERE / "builders").glob("*.gd")):
            run_godot("--script", HERE / "builders" / f"{name}.gd")
    finally:
        shutil.rmtree(SAVED / ".godot", ignore_errors=True)
