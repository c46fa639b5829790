"""What outlives a race."""

from dataclasses import dataclass, field

import framework as fw


@dataclass
class Run:
    tape: fw.InputTape
    pushes: dict[int, fw.PawnState] = field(default_factory=dict)
    """By tick: how springs, slimes and falls left the runner."""
    seconds: float | None = None


class Records(fw.Node):
    player_name = ""
    has_played = False
    best: Run | None = None

    def submit(self, run: Run) -> bool:
        """Keeps a finished run if it is the fastest, and says whether it was."""
        if run.seconds is None or (self.best and self.best.seconds is not None and self.best.seconds <= run.seconds):
            return False
        self.best = run
        return True
