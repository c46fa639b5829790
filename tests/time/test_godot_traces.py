"""Tweens and animations do, frame by frame, what Godot 4.6 did. record.py makes the traces."""

import json
import os
from functools import partial
from pathlib import Path

import pytest

import framework as fw
from tests.time.record import FPS

TRACES = Path(os.environ.get("TIME_TRACES", Path(__file__).with_name("godot_traces.jsonl")))
SCENARIOS = [json.loads(line) for line in TRACES.read_text().splitlines()]


class Subject(fw.Node2D):
    count = 0
    text = ""

    def _ready(self):
        self.log = []

    def note(self, *what):
        self.log.append(list(what))

    def listen(self, **signals):
        for label, signal in signals.items():
            signal.connect(lambda *emitted, label=label: self.note(*emitted, label))


def tween_for(subject, scenario):
    tween = subject.create_tween()
    subject.listen(finished=tween.finished, step=tween.step_finished, loop=tween.loop_finished)
    for chain in scenario["build"]:
        target = tween
        for method, *arguments in chain:
            if method == "tween_property":
                arguments = [subject, *arguments]
            elif method == "tween_callback":
                arguments = [partial(subject.note, *arguments)]
            target = getattr(target, method)(*arguments)
    return tween


def player_for(subject, scenario):
    player, library = subject.add_child(fw.AnimationPlayer()), fw.AnimationLibrary()
    for name, data in scenario["animations"].items():
        animation = fw.Animation(length=data["length"], loop_mode=fw.LoopMode(data["loop_mode"]))
        for track in data["tracks"]:
            index = animation.add_track(track["type"])
            animation.track_set_path(index, track["path"])
            if track["discrete"]:
                animation.value_track_set_update_mode(index, fw.UpdateMode.DISCRETE)
            for key in track["keys"]:
                animation.track_insert_key(index, *key)
        library.add_animation(name, animation)
    player.add_animation_library("", library)
    subject.listen(
        started=player.animation_started, finished=player.animation_finished, changed=player.animation_changed
    )
    return player


@pytest.mark.parametrize("scenario", SCENARIOS, ids=range(len(SCENARIOS)))
def test_matches_godot(tree, scenario):
    subject = tree.root.add_child(Subject())
    runner = (tween_for if "build" in scenario else player_for)(subject, scenario)
    for frame, expected in enumerate(scenario["expect"]):
        for method, *arguments in scenario["do"].get(str(frame), ()):
            getattr(runner, method)(*arguments)
        tree.step(1 / FPS)
        numbers = [*subject.position, subject.rotation, subject.modulate.a]
        assert numbers == pytest.approx(expected[:4], abs=0.005), f"frame {frame}"
        assert [subject.count, subject.text, subject.log] == expected[4:], f"frame {frame}"
        subject.log = []
