"""Makes, hears and measures test sounds."""

import subprocess
import threading
import time
from contextlib import contextmanager

import numpy as np

from framework.audio.feed import Feed
from framework.mixing.channel import MIX_RATE
from framework.mixing.mixer import Mixer
from tests.support.display import stop, wait_for


def sine(hertz, seconds, rate=44_100, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def pitch_of(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


class Ear:
    """Mixes a tree's sound in this process. Calling it runs so many frames, and gives what was heard in them."""

    def __init__(self, tree):
        self.tree, self.mixer = tree, Mixer()
        self.feed = Feed(tree, self.mixer.obey)

    def __call__(self, frames):
        return np.concatenate([self.tree.step() or self.mixer.render(MIX_RATE // 60) for _ in range(frames)])


class Capture:
    """What a PulseAudio server has played. A program with `environment` plays through it."""

    def __init__(self, environment):
        self.environment, self.chunks = environment, []

    def read(self, pipe):
        while data := pipe.read(1 << 16):
            self.chunks.append((time.monotonic(), data))

    def samples(self):
        data = b"".join(data for _, data in self.chunks)
        return np.frombuffer(data[: len(data) // 8 * 8], np.float32).reshape(-1, 2)

    def time_of(self, row):
        """When it reached us, which is no sooner than when it was played."""
        ends = np.cumsum([len(data) for _, data in self.chunks])
        return self.chunks[ends.searchsorted(8 * row, "right")][0]


@contextmanager
def captured_sound(folder):
    socket = folder / "socket"
    environment = {"PULSE_SERVER": f"unix:{socket}", "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    command = ["env", *(f"{name}={value}" for name, value in environment.items())]
    form = f"rate={MIX_RATE}", "format=float32le", "channels=2"
    modules = f"module-null-sink norewinds=1 {' '.join(form)}", f"module-native-protocol-unix socket={socket}"
    server = [*command, "pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={each}" for each in modules)]
    recorder = [*command, "parec", "--device=null.monitor", "--latency-msec=2", *(f"--{each}" for each in form)]
    apart = {"stderr": subprocess.DEVNULL, "start_new_session": True}  # as on a desktop
    processes, capture = [subprocess.Popen(server, **apart)], Capture(environment)
    try:
        wait_for(socket.exists, "PulseAudio")
        processes.append(subprocess.Popen(recorder, stdout=subprocess.PIPE, bufsize=0, **apart))
        (reader := threading.Thread(target=capture.read, args=(processes[1].stdout,))).start()
        wait_for(lambda: capture.chunks, "the first silence")
        yield capture
    finally:
        for process in reversed(processes):
            stop(process)
    reader.join()
    processes[1].stdout.close()
