"""A replay never asks for rewards or observations, so what those change is not held against it."""

import pytest

import framework as fw

GameEnv = pytest.importorskip("framework.gym").GameEnv
pytestmark = pytest.mark.gym

GAME = """
import framework as fw

class Purse(fw.Node):
    earned = 0

    def _process(self, delta):
        self.earned += 1

class Game(fw.Node2D):
    def _ready(self):
        self.paid, self.score, self.purse = 0.0, 0, self.add_child(Purse())
        self.hero = self.add_child(fw.Pawn2D(movement=fw.TopDownMovement(), controls=fw.InputController()))

    def _process(self, delta):
        self.score += 1

    def get_observation(self):
        if not hasattr(self, "start"):
            self.start = [self.hero.position.x]
        return [self.hero.position.x]

    def get_reward(self):
        earned, self.paid, self.purse.earned = self.hero.position.x - self.paid, self.hero.position.x, 0
        return earned
"""


def note_asking(scene):
    scene.asked = [*getattr(scene, "asked", []), "again"]
    return False


@pytest.mark.parametrize("checksum_ticks", [1, 30])
def test_an_episode_replays_and_a_real_change_is_still_found(tmp_path, checksum_ticks):
    for folder, source in (("same", GAME), ("changed", GAME.replace("score += 1", "score += 2"))):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "project.yaml").write_text(
            "name: E\nmain_scene: earn:Game\ninput: {actions: {move_right: d}}"
        )
        (tmp_path / folder / "earn.py").write_text(source)
    env = GameEnv(tmp_path / "same", terminated=note_asking)
    env.reset(seed=1)
    with fw.Recorder(env.tree, tmp_path / "agent.rec", checksum_ticks=checksum_ticks):
        assert sum(env.step([1])[1] for _ in range(20)) > 0
    replayed = fw.play_recording(tmp_path / "agent.rec", tmp_path / "same")
    assert replayed.current_scene.hero.position == env.tree.current_scene.hero.position
    with pytest.raises(fw.DivergenceError, match="differs: score was"):
        fw.play_recording(tmp_path / "agent.rec", tmp_path / "changed")
