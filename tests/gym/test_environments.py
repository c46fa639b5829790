import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

from demo.learn.train import compare
from framework import is_instance_valid
from framework.gym import GameEnv, ParallelGameEnv
from tests.support.backends import require_offscreen_drawing

pytestmark = pytest.mark.gym
COURSE = Path(__file__).parents[2] / "demo" / "learn"
RIGHT = np.array([0, 1, 0])

TUG = """
import framework as fw

class Tug(fw.Node):
    def _ready(self):
        self.pulls = {1: 0, 2: 0}
        for player in self.pulls:
            self.add_child(Puller(player=player))

    def get_observation(self, player):
        return [self.pulls[player]]

    def is_terminated(self, player):
        return self.pulls[player] >= 5 * player

class Puller(fw.Node):
    def _unhandled_input(self, event):
        self.get_parent().pulls[self.player] += event.is_action_pressed("pull")
"""


@pytest.fixture
def tug(tmp_path):
    (tmp_path / "tug.py").write_text(TUG)
    (tmp_path / "project.yaml").write_text("main_scene: tug:Tug\ninput: {actions: {pull: space}}")
    return ParallelGameEnv(tmp_path, players=2, max_steps=50)


def test_gymnasium_accepts_it():
    check_env(gymnasium.make("framework.gym:framework/Game-v0", project=COURSE).unwrapped, skip_render_check=True)


def test_pettingzoo_accepts_it(tug):
    parallel_api_test(tug, num_cycles=100)


def test_each_agent_drives_its_own_player(tug):
    tug.reset(seed=0)
    observations, *_ = tug.step({"player_1": [0], "player_2": [1]})
    assert [each[0] for each in observations.values()] == [0, 1]


def test_reset_leaves_no_input_behind_and_follows_the_seed():
    env = GameEnv(COURSE)
    first, _ = env.reset(seed=1)
    assert env.action_names == ["move_left", "move_right", "jump"]
    assert env.step(RIGHT)[1] > 0
    assert (env.reset(seed=1)[0] == first).all() and not env.tree.input.available()
    assert env.step([0, 0, 0])[1] == 0
    assert env.reset(seed=2)[0][0] != first[0]


def test_it_is_rebuilt_in_other_processes():
    here = pickle.loads(pickle.dumps(GameEnv(COURSE, frame_skip=9)))
    there = gymnasium.vector.AsyncVectorEnv([lambda: here] * 2, context="spawn")
    here.reset(seed=5)
    there.reset(seed=5)
    assert (there.step(np.array([RIGHT, RIGHT]))[0][0] == here.step(RIGHT)[0]).all()
    there.close()


@pytest.mark.window
def test_pixels_show_the_game():
    require_offscreen_drawing()
    env = GameEnv(COURSE, pixels=(96, 32), frame_skip=20)
    before, _ = env.reset(seed=0)
    after = env.step(RIGHT)[0]
    assert after in env.observation_space and (before != after).any()


FORKER = """
import sys, gymnasium
from framework import is_instance_valid
from framework.gym import GameEnv

here = GameEnv(sys.argv[1], pixels=(48, 16))
first = here.reset(seed=1)[0]
there = gymnasium.vector.AsyncVectorEnv([lambda: here], context="fork")
there.reset_async(seed=1)
assert (there.reset_wait(timeout=60)[0][0] == first).all() and (here.reset(seed=1)[0] == first).all()
there.close()
"""


@pytest.mark.window
@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_both_sides_of_a_fork_can_draw():
    require_offscreen_drawing()
    subprocess.run([sys.executable, "-c", FORKER, COURSE], check=True, timeout=120)


def test_a_mistyped_action_gets_the_nearest():
    with pytest.raises(KeyError, match='did you mean "jump"'):
        GameEnv(COURSE, actions=["jupm"])


def test_the_training_script_beats_a_random_agent():
    trained, random = compare(episodes=250)
    assert trained > 1.5 * random


def test_a_render_mode_that_it_lacks_is_refused():
    with pytest.raises(ValueError, match="rgb_array"):
        GameEnv(render_mode="human")


def test_each_agent_has_an_action_space_of_its_own(tug):
    first, second = (tug.action_space(agent) for agent in tug.possible_agents)
    assert first == second == gymnasium.spaces.MultiBinary(1) and first is not second


def test_every_node_leaves_at_the_end_of_an_episode_though_one_raises(tug):
    tug.reset(seed=1)
    scene, left = tug.tree.current_scene, []
    for node in scene.walk():
        node.tree_exiting.connect(lambda: left.append(scene.get_child_count()))
    scene.get_child(1).tree_exiting.connect(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tug.close()
    assert left == [2, 2, 2] and not is_instance_valid(scene)
