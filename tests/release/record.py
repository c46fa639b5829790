"""Records the 2D demos, and a game with a little of everything, under seeded input.

    python -m tests.release.record FOLDER

Run it in a checkout of a release, to make the recordings that later releases must replay.
"""

import sys
from pathlib import Path
from random import Random

import framework as fw

DEMOS_2D = {"platformer": "."} | {name: f"demo/{name}" for name in ("couch", "dodge", "gallery", "learn", "paddles")}
MEDLEY = Path(__file__).with_name("medley")


def record(project_folder, file, frames, seed=1):
    project, random = fw.load_project(project_folder), Random(seed)
    tree = project.create_empty_tree()
    tree.seed = seed
    with fw.Recorder(tree, file, checksum_ticks=10):
        project.start(tree)
        driver, actions, held = fw.Driver(tree), tree.input_map, {}
        controls = {str(each) for slot in actions.get_slots() for each in actions.get_bindings(slot)}
        controls = [*sorted(controls - {"escape", "pad/start"}), "mouse/left"]
        while tree.frames < frames and tree.exit_code is None:
            with driver.together():
                if random.random() < 0.2 and (control := random.choice(controls)) not in held:
                    held[control] = tree.frames + random.choice([2, 10, 60])
                    driver.press(control)
                if random.random() < 0.05:
                    driver.move_mouse((random.uniform(0, tree.root.size.x), random.uniform(0, tree.root.size.y)))
                for control in [each for each, due in held.items() if due <= tree.frames]:
                    del held[control]
                    driver.release(control)


if __name__ == "__main__":
    for name, folder in (DEMOS_2D | {"medley": MEDLEY}).items():
        record(folder, Path(sys.argv[1], f"{name}.rec"), frames=1200)
