"""The PettingZoo environment."""

from __future__ import annotations

import os
from pathlib import Path
from random import Random
from typing import Any

from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import ParallelEnv

from framework.gym.episode import Episodes
from framework.scene import SceneTree

ByAgent = dict[str, Any]


class ParallelGameEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    """`GameEnv` for several local players, called `player_1` and so on. The scene's methods get the player's number."""

    metadata = {"name": "framework_game_v0", "render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self, project: str | os.PathLike[str] = ".", players: int = 2, render_mode: str | None = None, **options: Any
    ) -> None:
        EzPickle.__init__(self, Path(project).absolute(), players, render_mode, **options)
        self._episodes = episodes = Episodes(project, render_mode, **options)
        self._players = {f"player_{number}": number for number in range(1, players + 1)}
        self._random = Random()
        self.render_mode = render_mode
        self.action_names = episodes.actions
        self.possible_agents = list(self._players)
        self.agents: list[str] = []
        self.action_spaces = {agent: episodes.action_space() for agent in self._players}
        self.observation_spaces = {agent: episodes.observation_space(number) for agent, number in self._players.items()}

    @property
    def tree(self) -> SceneTree:
        """The current episode's tree."""
        return self._episodes.tree

    def action_space(self, agent: str) -> spaces.MultiBinary:
        """A 0 or 1 for each of `action_names`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Box:
        """The shape of that player's observation."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: ByAgent | None = None) -> tuple[ByAgent, ByAgent]:
        """Starts the game afresh."""
        if seed is not None:
            self._random.seed(int(seed))
        self._episodes.restart(self._random.getrandbits(62))
        self.agents = list(self.possible_agents)
        return self._each(self._episodes.observe), self._each(lambda _: {})

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Holds each player's actions for `frame_skip` ticks. A player who is out lets go of everything."""
        episodes = self._episodes
        for agent, number in self._players.items():
            episodes.hold(number, actions[agent] if agent in self.agents else [0] * len(self.action_names))
        episodes.advance([(self._players[agent],) for agent in self.agents])
        terminated, truncated = self._each(episodes.is_terminated), self._each(lambda _: episodes.is_truncated())
        result = (
            self._each(episodes.observe),
            self._each(episodes.reward),
            terminated,
            truncated,
            self._each(lambda _: {}),
        )
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        return result

    def render(self) -> Any:
        """The picture, if `render_mode` is `rgb_array`."""
        return self._episodes.picture() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Frees the game."""
        self._episodes.close()

    def _each(self, read: Any) -> ByAgent:
        return {agent: read(self._players[agent]) for agent in self.agents}
