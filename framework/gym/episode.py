"""What both kinds of environment share: a project, and one run of it at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from framework.core.errors import call_all
from framework.input import Input, InputMap
from framework.input.builtin_actions import is_builtin
from framework.input.input_map import axis_parts
from framework.net.replay.bookkeeping import Bookkeeping
from framework.project import load_project
from framework.scene import SceneTree

# Called with the current scene and, in a parallel environment, the player's number.
Reading = Callable[..., Any]

_OVERSAMPLING = 2  # a small picture is drawn this much larger and shrunk, so that thin things still show


class Episodes:
    def __init__(
        self,
        project: str | os.PathLike[str],
        render_mode: str | None,
        actions: Sequence[str] | None = None,
        observation: Reading | None = None,
        reward: Reading | None = None,
        terminated: Reading | None = None,
        pixels: tuple[int, int] | None = None,
        frame_skip: int = 4,
        max_steps: int = 1000,
    ) -> None:
        if frame_skip < 1 or max_steps < 1:
            raise ValueError("frame_skip and max_steps must be at least 1")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f'render_mode is "rgb_array" or None, and cannot be {render_mode!r}')
        self.project = load_project(project)
        self.frame_skip, self._max_steps, self._pixels = frame_skip, max_steps, pixels
        self._readings = {"get_observation": observation, "get_reward": reward, "is_terminated": terminated}
        self.tree: SceneTree = self.project.create_tree(seed=0)
        self.actions = list(_game_actions(self.tree.input_map) if actions is None else actions)
        if not self.actions:
            raise ValueError(f"{self.project.path} has no actions for an agent to press")
        for action in self.actions:
            self.tree.input_map.action_get_deadzone(action)  # refuses a name that is no action
        if observation is None and not hasattr(self.tree.current_scene, "get_observation"):
            self._pixels = pixels or (84, 84)
        self._steps = 0
        self._held: dict[int, list[bool]] = {}

    def action_space(self) -> spaces.MultiBinary:
        return spaces.MultiBinary(len(self.actions))

    def observation_space(self, *player: int) -> spaces.Box:
        if self._pixels:
            return spaces.Box(0, 255, (self._pixels[1], self._pixels[0], 3), np.uint8)
        largest = np.finfo(np.float32).max
        return spaces.Box(-largest, largest, self.observe(*player).shape, np.float32)

    def restart(self, seed: int) -> None:
        """A new tree, so that nothing at all is left of the last episode."""
        self.close()
        self.tree = self.project.create_tree(seed)
        self._steps, self._held = 0, {}

    def hold(self, player: int, action: Any) -> None:
        """States which actions a player holds. Only changes become events."""
        wanted = [bool(each) for each in np.ravel(action)]
        if len(wanted) != len(self.actions):
            raise ValueError(f"an action is one 0 or 1 for each of {self.actions}, and cannot be {action!r}")
        controls: Input = self.tree.input.for_player(player)
        for name, was, now in zip(self.actions, self._held.get(player, [False] * len(wanted)), wanted, strict=True):
            # Pressed again if something, a context switch say, has let go of it meanwhile.
            if now and not (was and controls.is_action_pressed(name)):
                controls.action_press(name)
            elif was and not now:
                controls.action_release(name)
        self._held[player] = wanted

    def advance(self, players: Sequence[tuple[int, ...]]) -> None:
        """Runs one step's frames, stopping early once the episode is over for all the players."""
        self._steps += 1
        for _ in range(self.frame_skip):
            self.tree.step(1 / self.tree.ticks_per_second)
            if all(self.is_terminated(*player) for player in players):
                break

    def observe(self, *player: int) -> NDArray[Any]:
        if self._pixels:
            return self.picture(self._pixels)
        return np.array(self._read("get_observation", None, *player), np.float32)

    def reward(self, *player: int) -> float:
        return float(self._read("get_reward", 0.0, *player))

    def is_terminated(self, *player: int) -> bool:
        return self.tree.exit_code is not None or bool(self._read("is_terminated", False, *player))

    def is_truncated(self) -> bool:
        return self._steps >= self._max_steps

    def picture(self, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
        from framework.platform.screenshot import take_screenshot

        if size is None:
            return np.array(take_screenshot(self.tree))
        shown = self.tree.root.size
        scale = min(_OVERSAMPLING * max(size[0] / shown.x, size[1] / shown.y), 1)
        return np.array(take_screenshot(self.tree, scale).resize(size))

    def close(self) -> None:
        try:
            self.tree.close()
        finally:
            call_all(node.free for node in reversed(self.tree.root.get_children()))

    def _read(self, name: str, default: object, *player: int) -> Any:
        scene = self.tree.current_scene
        if reading := self._readings[name]:
            reading = partial(reading, scene)
        elif (reading := getattr(scene, name, None)) is None:
            return default
        return self.tree.service(Bookkeeping).watch(partial(reading, *player))


def _game_actions(input_map: InputMap) -> list[str]:
    """The game's own actions, and the directions of each axis that is bound straight to a stick."""
    directions = [part for axis in input_map.get_axes() for part in axis_parts(axis)[:4] if input_map.has_action(part)]
    return [name for name in (*input_map.get_actions(), *directions) if not is_builtin(name)]
