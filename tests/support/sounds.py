"""Makes and measures test sounds."""

import numpy as np


def sine(hertz, seconds, rate=44_100, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def pitch_of(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)
