"""Plays every demo under seeded random abuse: python -m tests.demos.endurance [FRAMES] [DEMO...]"""

import gc
import sys
import time
from array import array
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import framework as fw

ROOT = Path(__file__).parents[2]
DEMOS = {"platformer": ROOT} | {file.parent.name: file.parent for file in sorted(ROOT.glob("demo/*/project.yaml"))}


class Report(NamedTuple):
    median_ms: float
    p99_ms: float
    worst_ms: float
    blocks: list[int]
    """Allocated memory blocks at each quarter of the run, each time with a fresh scene."""


class Monkey:
    """Uses the game's own controls, and now and then does what a player should not."""

    def __init__(self, project, seed):
        self.project, self.random = project, Random(seed)
        self.driver = fw.Driver(project.create_tree(seed))
        self.tree, self.held = self.driver.tree, {}
        actions = self.tree.input_map
        self.controls = sorted({str(each) for slot in actions.get_slots() for each in actions.get_bindings(slot)})
        self.controls += ["mouse/left", "mouse/right"]

    def act(self):
        driver, random = self.driver, self.random
        chance = random.random()
        if chance < 0.1:
            control = random.choice(self.controls)
            device = random.randrange(3) if control.startswith("pad/") else 0
            self.held[control, device] = self.tree.frames + random.choice([0, 2, 10, 60])
            driver.press(control, device=device)
        elif chance < 0.15:
            driver.move_mouse((random.uniform(0, self.tree.root.size.x), random.uniform(0, self.tree.root.size.y)))
        elif chance < 0.155:
            random.choice([driver.scroll, lambda amount: driver.type("aé "[amount])])(random.choice([-1, 1]))
        elif chance < 0.158:
            random.choice([driver.plug, driver.plug, driver.unplug])(random.randrange(3))
        elif chance < 0.159:
            driver.lose_focus()
        elif chance < 0.16 or (self.tree.paused and chance < 0.17):
            self.tree.paused = not self.tree.paused
        elif chance < 0.1602:
            self.tree.reload_current_scene()
        self.let_go(self.tree.frames)

    def let_go(self, up_to_frame):
        for control, device in [each for each, due in self.held.items() if due <= up_to_frame]:
            del self.held[control, device]
            self.driver.release(control, device=device)

    def check_that_nothing_sticks(self):
        self.let_go(float("inf"))
        self.driver.step(2)
        actions = self.tree.input_map
        for player in range(5):
            seat = self.tree.input.for_player(player)
            held = filter(seat.is_action_pressed, actions.get_actions())
            stuck = [name for name in held if not actions.action_get_triggers(name).toggle]
            assert not stuck and not seat.is_anything_pressed(), stuck

    def blocks_after_a_restart(self):
        self.tree.paused = False
        self.tree.reload_current_scene()
        self.driver.step(2)
        gc.collect()
        return sys.getallocatedblocks()


def endure(folder, frames, seed=0):
    monkey, times, blocks = Monkey(fw.load_project(folder), seed), array("d"), []
    for _ in range(4):
        for _ in range(frames // 4):
            with monkey.driver.together():
                monkey.act()
                began = time.thread_time()
            times.append(1000 * (time.thread_time() - began))
        monkey.check_that_nothing_sticks()
        blocks.append(monkey.blocks_after_a_restart())
    return Report(median(times), quantiles(times, n=100)[-1], max(times), blocks)


if __name__ == "__main__":
    print("| Demo | Median | 99th percentile | Worst | Memory blocks at each quarter |\n|---|---|---|---|---|")
    for name in sys.argv[2:] or DEMOS:
        *milliseconds, counts = endure(DEMOS[name], int(sys.argv[1]) if sys.argv[1:] else 200_000)
        cells = [name, *(f"{each:.2f} ms" for each in milliseconds), ", ".join(f"{each // 1000}k" for each in counts)]
        print(f"| {' | '.join(cells)} |", flush=True)
