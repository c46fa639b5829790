"""Registers and times workloads. Every `bench_*.py` beside this file is found by `python -m tests.benchmarks`."""

import gc
import time
import timeit

BATCH_SECONDS, BATCHES = 0.04, 5
WORKLOADS = {}


def workload(*sizes, unit="ns"):
    """Registers `function(size)`, which returns its measurement, under the function's name."""

    def register(function):
        WORKLOADS[function.__name__] = function, sizes, unit
        return function

    return register


def best(statement, **names):
    """The best CPU time in ns (this thread, collector on) of a callable, or of source text that uses `names`."""
    timer = timeit.Timer(statement, gc.enable, time.thread_time, names)
    repeats = 1
    while (spent := timer.timeit(repeats)) < BATCH_SECONDS:
        repeats *= 2
    more = timer.repeat(BATCHES - 1 if spent < 1 else 1, repeats)
    return min(spent, *more) / repeats * 1e9
