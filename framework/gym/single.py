"""The Gymnasium environment."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from framework.gym.episode import Episodes
from framework.scene import SceneTree


class GameEnv(gymnasium.Env[NDArray[Any], NDArray[Any]], EzPickle):  # type: ignore[misc]
    """A project, played by one agent. It pickles as its arguments, so another process can rebuild it.

    An action is a 0 or 1 for each of `action_names`. The main scene supplies `get_observation()`, `get_reward()`
    (what was earned since it was last asked) and `is_terminated()`. With no observation, the agent sees pixels.
    `options` are `actions`, `observation`, `reward`, `terminated`, `pixels`, `frame_skip` and `max_steps`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 15}  # noqa: RUF012

    def __init__(self, project: str | os.PathLike[str] = ".", render_mode: str | None = None, **options: Any) -> None:
        EzPickle.__init__(self, Path(project).absolute(), render_mode, **options)
        self._episodes = episodes = Episodes(project, render_mode, **options)
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": episodes.tree.ticks_per_second / episodes.frame_skip}
        self.action_names = episodes.actions
        self.action_space = episodes.action_space()
        self.observation_space = episodes.observation_space()

    @property
    def tree(self) -> SceneTree:
        """The current episode's tree."""
        return self._episodes.tree

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts the game afresh, with `tree.random` seeded from this environment's generator."""
        super().reset(seed=seed)
        self._episodes.restart(int(self.np_random.integers(1 << 62)))
        return self._episodes.observe(), {}

    def step(self, action: NDArray[Any]) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Holds these actions, as player 1, for `frame_skip` ticks."""
        episodes = self._episodes
        episodes.hold(1, action)
        episodes.advance([()])
        return episodes.observe(), episodes.reward(), episodes.is_terminated(), episodes.is_truncated(), {}

    def render(self) -> Any:
        """The picture, if `render_mode` is `rgb_array`."""
        return self._episodes.picture() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Frees the game."""
        self._episodes.close()


gymnasium.register("framework/Game-v0", "framework.gym:GameEnv")
