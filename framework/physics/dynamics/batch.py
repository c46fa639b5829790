"""Reaches all of a pymunk space's bodies in one call."""

from __future__ import annotations

from typing import Any

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

_MOTION = lib.BODY_ID | lib.ANGLE | lib.POSITION | lib.VELOCITY | lib.ANGULAR_VELOCITY
_GET = ffi.addressof(lib, "pmSpaceBodyGetIteratorFuncBatched")
_SET = ffi.addressof(lib, "pmSpaceBodySetIteratorFuncBatched")


class Batch:
    """`pymunk.batch` does the same, but never frees its buffers."""

    def __init__(self, engine: pymunk.Space) -> None:
        self._space, self._data = engine._space, ffi.new("pmBatchedData *")
        self._numbers = self._data.floatArray = ffi.gc(lib.pmFloatArrayNew(0), lib.pmFloatArrayFree)
        self._ids = self._data.intArray = ffi.gc(lib.pmIntArrayNew(0), lib.pmIntArrayFree)

    def read(self) -> tuple[bytes, Any]:
        """The bodies' ids; and the angle, position, velocity and spin of each, which are valid until the next call.

        Those that are awake come first, then the static body, and then the sleepers.
        """
        self._visit(_GET, _MOTION)
        ids, numbers = self._ids, self._numbers
        listed = ffi.buffer(ids.arr, ids.num * ffi.sizeof("uintptr_t"))
        return listed[:], memoryview(ffi.buffer(numbers.arr, numbers.num * 8)).cast("d")

    def keep_all_awake(self) -> None:
        """Any write restarts a body's countdown to sleep, so this gives each the torque that it has."""
        self._visit(_GET, lib.TORQUE)
        self._visit(_SET, lib.TORQUE)

    def _visit(self, visitor: Any, fields: int) -> None:
        self._numbers.num = self._ids.num = 0
        self._data.fields = fields
        lib.cpSpaceEachBody(self._space, visitor, self._data)
