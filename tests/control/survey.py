"""How often the AI finishes random levels: python -m tests.control.survey FIRST_SEED COUNT [NAME...]

A level counts if the AI arrives, which proves that it can be finished, or if a search over real inputs finishes it.
Levels with moving platforms are built so that they can be, and always count.
"""

import sys
from collections import Counter
from statistics import median

from tests.support import controllers, courses

TRIALS = {
    **{kind.__name__: (kind,) for kind in (courses.islands, courses.tower, courses.cave, courses.ferries)},
    **{kind.__name__: (kind,) for kind in (courses.maze, courses.clutter)},
    **{kind.__name__: (kind,) for kind in (courses.platforms_3d, courses.maze_3d, courses.voxels)},
    "double_jump": (courses.tower, controllers.DoubleJump(), 1.6),
    "dash": (courses.islands, controllers.Dash(), 1.3),
    "wall_jump": (courses.islands, controllers.WallJump(), 1.3),
    "ice": (courses.islands, controllers.Ice(), 0.9),
    "glider": (courses.islands, controllers.Glider(), 1.1),
    "hovercraft": (courses.clutter, controllers.Hovercraft()),
    "eight_ways": (courses.maze, controllers.EightWays()),
}


def build(name, seed):
    kind, *rest = TRIALS[name]
    return courses.build(kind, seed, *rest)


def survey(name, first, count):
    results, times, seed = Counter(), [], first
    while results.total() - results["impossible"] < count:
        driver, course = build(name, seed)
        result = courses.race(driver, course, 90 if course.platforms else 60)
        if result == "arrived":
            times.append(driver.tree.time)
        elif result == "lost" and not course.platforms and not courses.can_be_finished(*build(name, seed)):
            result = "impossible"
        else:
            print(f"  {name} {seed}: {result} at {course.pawn.position.round()}, for {course.goal.round()}", flush=True)
        results[result] += 1
        seed += 1
    print(f"{name}: {dict(results)}, in {median(times or [0]):.1f} s, and at most {max(times or [0]):.1f}", flush=True)


if __name__ == "__main__":
    for each in sys.argv[3:] or TRIALS:
        survey(each, int(sys.argv[1]), int(sys.argv[2]))
