import gc
import subprocess
import sys

import pytest

import framework as fw

GAME = """
import collections, gc, sys
import framework as fw

class Hoarder(fw.Node):
    kept = collections.deque(maxlen=20_000)

    def _process(self, delta):
        for _ in range(1000):
            self.kept.append(knot := [])
            if is_leaky:
                knot.append(knot)
        if self.get_tree().frames % 300 == 0:
            burst = [[] for _ in range(200_000)]
        if self.get_tree().frames % 30 == 0:
            self.kept.clear()

is_leaky, tree, full, most = sys.argv[1] == "leaky", fw.SceneTree(), [], 0
for kind in [fw.Node] * 2000 + [Hoarder]:
    tree.root.add_child(kind())
gc.callbacks.append(lambda phase, facts: phase == "stop" and facts["generation"] == 2 and full.append(1))
for _ in range(1500):
    tree.step()
    most = max(most, sys.getallocatedblocks())
print(len(full), most)
"""


def play(style):
    return tuple(map(int, subprocess.check_output([sys.executable, "-c", GAME, style]).split()))


def test_a_large_game_has_full_collections_only_if_it_leaves_old_cycles():
    assert play("tidy")[0] == 0
    full_collections, most_blocks = play("leaky")
    assert full_collections > 0 and most_blocks < 1_000_000  # of the 3,000,000 that it leaves


@pytest.mark.parametrize("is_enabled", [True, False])
def test_the_collectors_settings_are_left_alone(tree, is_enabled):
    thresholds = gc.get_threshold()
    for _ in range(1500):
        tree.root.add_child(fw.Node())
    (gc.enable if is_enabled else gc.disable)()
    try:
        fw.Driver(tree).step(20)
        assert (gc.isenabled(), gc.get_threshold()) == (is_enabled, thresholds)
    finally:
        gc.enable()
