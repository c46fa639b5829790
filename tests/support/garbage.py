"""Checks that something is let go of at once, with no help from the garbage collector."""

import gc
from contextlib import contextmanager


@contextmanager
def leaving_no_cycles():
    gc.collect()
    gc.disable()
    try:
        yield
        assert gc.collect() == 0
    finally:
        gc.enable()
