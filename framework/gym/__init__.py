"""Any project as a Gymnasium or PettingZoo environment. It needs the `gym` extra."""

from framework.core.errors import import_extra

import_extra("gymnasium", "gym")
import_extra("pettingzoo", "gym")

from framework.gym.parallel import ParallelGameEnv  # noqa: E402
from framework.gym.single import GameEnv  # noqa: E402

__all__ = ["GameEnv", "ParallelGameEnv"]
