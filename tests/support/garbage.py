"""Checks that something is let go of at once, with no help from the garbage collector."""

import gc
from contextlib import contextmanager


@contextmanager
def leaving_no_cycles():
    while gc.collect():  # an earlier test's tree takes a second pass if it has finalizers
        pass
    gc.disable()
    try:
        yield
        assert gc.collect() == 0
    finally:
        gc.enable()
