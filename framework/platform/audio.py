"""Makes a tree's sounds heard."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from framework.audio.server import AudioServer, Voice
from framework.audio.stream import LOADED
from framework.core.terminal import get_logger
from framework.scene import SceneTree

if TYPE_CHECKING:
    from framework.audio.feed import Feed


class AudioOutput:
    """Starts the process of `speakers` once a sound has been loaded. With no device, the game runs in silence."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._process: Any = None
        self._feed: Feed | None = None
        tree.service(AudioServer).voice_started.connect(self._play_first)
        tree.frame_pre_draw.connect(self._prepare)

    def close(self) -> None:
        """Falls silent."""
        self._stop_watching()
        if self._feed is not None:
            self._feed.close()
        process, self._process, self._feed = self._process, None, None
        if process is not None:
            process.kill()
            with suppress(OSError):  # what it had not yet read
                process.stdin.close()
            process.stdout.close()
            process.wait()

    def _prepare(self) -> None:
        if self._process is not None or not LOADED:
            return
        import subprocess

        home = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))  # of this very framework
        settings = {
            "FRAMEWORK_SPEAKERS": "1",  # a frozen game ignores its arguments on seeing this
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHONPATH": os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), home))),
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "framework.platform.speakers"],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Linux shares processors out by session, and a busy game uses up its share
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
        )

    def _play_first(self, voice: Voice) -> None:
        """It waits for the device, so that what is heard starts where the game's time says."""
        self._prepare()
        self._stop_watching()
        from framework.audio.feed import Feed

        if self._process.stdout.read(1):
            self._feed = Feed(self._tree, self._send)
            self._feed.add(voice)

    def _stop_watching(self) -> None:
        if self._tree.frame_pre_draw.is_connected(self._prepare):
            self._tree.frame_pre_draw.disconnect(self._prepare)
            self._tree.service(AudioServer).voice_started.disconnect(self._play_first)

    def _send(self, orders: list[Any]) -> None:
        import pickle

        try:
            pickle.dump(orders, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()
        except OSError:
            get_logger().warning("The process that plays sound has ended, so the game goes on in silence.")
            self.close()
