"""How soon a game starts, and what the loop adds to a frame."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from pathlib import Path

from tests.benchmarks.harness import best, workload
from tests.support.config import config_in

GAME = """\
import framework as fw

class Main(fw.Node):
    def _exit_tree(self):
        print(self.get_tree().frames)
"""
# What the `framework` script does, with a note of the time as the first frame is over, drawing included.
COMMAND = """\
import sys, time
from framework.cli import main
from framework.platform.runner import Runner
run = Runner.run
def timed(runner, start):
    runner.closing.connect(lambda: print(time.time_ns()))
    return run(runner, start)
Runner.run = timed
main(sys.argv[1:])
"""
SCRIPT = "import time, framework as fw; tree = fw.SceneTree(); tree.step(); print(time.time_ns(), tree.frames)"


def first_frame(source, *arguments, environment=os.environ):
    """Wall ns from starting Python to the end of the first frame: the best of seven, so with warm caches."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "project.yaml").write_text("main_scene: empty:Main\nwindow: {size: [640, 480]}\n")
        Path(folder, "empty.py").write_text(GAME)
        environment = {**environment, "PYTHONDONTWRITEBYTECODE": "", **config_in(folder)}

        def once():
            began = time.time_ns()
            output = subprocess.check_output([sys.executable, "-c", source, *arguments], cwd=folder, env=environment)
            ended, frames = map(int, output.split())
            assert frames == 1
            return ended - began

        return min(once() for _ in range(7))


@workload(1)
def startup(_):
    """`framework run --headless` of an empty project, from exec to the end of the first frame."""
    return first_frame(COMMAND, "run", "--headless", "--frames", "1")


@workload(1)
def startup_script(_):
    """The same for a script that makes a `SceneTree`, with no command line or project.yaml."""
    return first_frame(SCRIPT)


@workload(1)
def startup_window(_):
    """`framework run` of an empty project in a 640x480 window, to the end of the first drawn frame."""
    from tests.support.display import Display

    with nullcontext() if "DISPLAY" in os.environ else closing(Display()) as display:
        return first_frame(COMMAND, "run", "--frames", "1", environment=display.environment if display else os.environ)


@workload(16, 160)
def mouse_burst(size):
    """One frame with N raw movements of a captured or free mouse, as a 1,000 Hz mouse gives 16 of."""
    import framework as fw
    from framework.platform.pointer import Pointer

    tree, events = fw.SceneTree(), []
    pointer = Pointer(events, None, lambda: 0)

    def frame():
        for _ in range(size):
            pointer.move_by(1, 0)
        tree.input.parse_input_event(events.pop())
        tree.step()

    spent = best(frame)
    assert tree.input.get_mouse_delta().x == size
    return spent
