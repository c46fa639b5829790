"""Cross-fades and animation trees do, frame by frame, what Godot 4.6 did. record_mixes.py makes the traces."""

import gzip
import json
import os
from math import cos, sin
from pathlib import Path

import pytest

import framework as fw
from tests.time.record import FPS

TRACES = Path(os.environ.get("MIX_TRACES", Path(__file__).with_name("godot_mixes.json.gz")))
SCENARIOS = json.loads(gzip.decompress(TRACES.read_bytes()))


class Subject(fw.Node2D):
    count = 0
    angle = height = speed = 0.0

    def _ready(self):
        self.log = []

    def note(self, what):
        self.log.append(what)

    def listen(self, **signals):
        for label, signal in signals.items():
            signal.connect(lambda name, label=label: self.note(f"{label} {name}"))


def value(data):
    match data:
        case list():
            return [*map(value, data)]
        case {"int": number}:
            return number
        case {"vector": parts}:
            return (fw.Vector2 if len(parts) == 2 else fw.Vector3)(*parts)
        case {"color": parts}:
            return fw.Color(*parts)
        case {"euler": angles}:
            return fw.Quaternion.from_euler(angles)
        case {"new": kind}:
            made = getattr(fw, kind)(**{name: value(each) for name, each in data["set"].items()})
            for method, *arguments in data["calls"]:
                getattr(made, method)(*value(arguments))
            return made
    return data


def perform(mixer, subject, first, *rest):
    if first == "subject":
        subject.set(*rest)
    elif first.startswith("parameters/"):
        getattr(mixer[first], rest[0])(*rest[1:])
    else:
        getattr(mixer, first)(*value([*rest]))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=range(len(SCENARIOS)))
def test_matches_godot(tree, scenario):
    subject = tree.root.add_child(Subject())
    body = subject.add_child(fw.Node3D(name="Body"))
    mixer = subject.add_child(value(scenario["mixer"]))
    subject.listen(started=mixer.animation_started, finished=mixer.animation_finished)
    for name in scenario["machines"]:
        subject.listen(entered=mixer[name].state_started, left=mixer[name].state_finished)
    for frame, (numbers, states, log) in enumerate(scenario["expect"]):
        for step in scenario["do"].get(str(frame), ()):
            perform(mixer, subject, *step)
        tree.step(1 / FPS)
        our_states = [mixer[name].get_current_node() for name in scenario["machines"]]
        assert our_states + [mixer[name] for name in scenario["watched"]] == states, f"frame {frame}"
        assert sorted(subject.log) == log, f"frame {frame}"
        ours = [*subject.position, subject.modulate.r, subject.modulate.a, sin(subject.angle), cos(subject.angle)]
        ours += [subject.height, subject.count, *(body.basis.x + body.position)]
        assert ours == pytest.approx(numbers, abs=0.01), f"frame {frame}"
        subject.log = []
