"""Records random cross-fades and animation trees in Godot: python -m tests.time.record_mixes SEED COUNT FILE

A scenario is a list of calls with Godot's names, so the same one builds the same objects there and here.
"""

import gzip
import json
import sys
from pathlib import Path
from random import Random

from tests.godot.record import play_in_godot
from tests.time.record import FPS, rounded, seconds

NAMES = "abcd"
FRAMES = 30
PATHS = [".:position", ".:modulate", ".:angle", ".:height", "Body"]


def new(kind, calls=(), **properties):
    return {"new": kind, "set": properties, "calls": list(calls)}


def whole(number):
    return {"int": number}


class Scenario:
    def __init__(self, random):
        self.random = random
        self.requests, self.machines, self.switches, self.watched = [], [], [], []
        # Godot meets keys late or twice when time runs backwards or jumps, so scenarios have either one or the other.
        self.has_events = random.random() < 0.5

    def chance(self, odds):
        return self.random.random() < odds

    def number(self, size=1.0):
        return round(self.random.uniform(-size, size), 2) + 0.001

    def vector(self, count, size):
        return {"vector": [self.number(size) for _ in range(count)]}

    def fade(self):
        return seconds(self.random, 0.5) if self.chance(0.6) else 0.0

    def tracks(self, name):
        """Each with its type, path, ways of interpolating, and a maker of values."""
        yield 0, ".:position", [0, 1, 1, 2], lambda: self.vector(2, 50)
        yield 0, ".:modulate", [1, 2], lambda: {"color": [abs(self.number()) for _ in range(4)]}
        yield 0, ".:angle", [3, 4], lambda: self.number(6)
        yield 6, ".:height", [1], lambda: self.number(9)
        yield 1, "Body", [1, 2], lambda: self.vector(3, 2)
        yield 2, "Body", [1, 2], lambda: {"euler": [self.number(0.7) for _ in range(3)]}
        yield 3, "Body", [1], lambda: {"vector": [1 + self.number(0.2) for _ in range(3)]}
        if self.has_events:
            yield 0, ".:count", [1], lambda: whole(self.random.randrange(9))
            yield 5, ".", [1], lambda: {"method": "note", "args": [f"{name} {self.random.randrange(99)}"]}

    def animation(self, name, is_in_tree):
        random, calls = self.random, []
        length = seconds(random, 0.7) + 0.4
        loop_mode = random.choice([0, 0, 1] if self.has_events or not is_in_tree else [0, 0, 1, 2])
        has_body = self.chance(0.5)  # Godot shares one weight between a node's position, rotation and scale
        for kind, path, ways, value in self.tracks(name):
            if not (has_body if path == "Body" else self.chance(0.7)):
                continue
            if name == "RESET" and kind in (2, 3):  # Godot takes only the first of those from it
                continue
            index = whole(sum(each[0] == "add_track" for each in calls))
            calls += [["add_track", whole(kind)], ["track_set_path", index, path]]
            calls.append(["track_set_interpolation_type", index, whole(random.choice(ways))])
            calls += [["track_set_interpolation_loop_wrap", index, False]] * self.chance(0.2)
            is_event = path in (".", ".:count")
            # Godot's player loses the first key of what fades in, and its tree may repeat the last of what ends.
            starts = loop_mode == 2 or (self.chance(0.6) and (is_in_tree or not is_event))
            last = length - 0.22 * is_event
            times = [0.0] * starts + [
                round((third + random.uniform(0.2, 0.9)) * last / 3, 2) + 0.0007 for third in range(3)
            ]
            if path == ".:count" or (path == ".:position" and not is_in_tree and self.chance(0.2)):
                calls.append(["value_track_set_update_mode", index, whole(1 if is_event else 2)])
            for time in [0.0] if name == "RESET" else times:
                if kind == 6:
                    handles = [
                        {"vector": [side * round(random.uniform(0, 0.05), 3), self.number(3)]} for side in (-1, 1)
                    ]
                    calls.append(["bezier_track_insert_key", index, time, value(), *handles])
                else:
                    calls.append(["track_insert_key", index, time, value(), random.choice([1, 1, 1, 2, 0.5])])
        return new("Animation", calls, length=length, loop_mode=whole(loop_mode))

    def library(self, is_in_tree):
        names = [*NAMES, *["RESET"] * self.chance(0.5)]
        calls = [["add_animation", name, self.animation(name, is_in_tree)] for name in names]
        return ["add_animation_library", "", new("AnimationLibrary", calls)]

    def player(self):
        random, pick = self.random, lambda: self.random.choice(NAMES)
        calls = [self.library(False), ["set_blend_time", pick(), pick(), self.fade()]]
        calls += [["animation_set_next", *random.sample(NAMES, 2)]] * self.chance(0.5)
        mixer = new(
            "AnimationPlayer",
            calls,
            playback_default_blend_time=self.fade(),
            deterministic=self.chance(0.3) and not self.has_events,
        )
        mixer["set"] |= {"speed_scale": random.choice([1.0, 1.0, 1.5]), "callback_mode_method": whole(1)}
        # Each differs from the one before, and from what follows it: Godot fades an animation into itself.
        order = [name for name in random.sample(NAMES, 4) if not any(name == each[-1] for each in calls[2:])]
        frames = [0, *sorted(random.sample(range(1, FRAMES - 5), len(order) - 1))]
        blends = [random.choice([-1, -1, self.fade()]) for _ in order]
        return mixer, {str(frame): [["play", *play]] for frame, *play in zip(frames, order, blends, strict=True)}

    def clip(self, path, depth):
        properties = {"animation": self.random.choice(NAMES)}
        if not self.has_events:
            properties |= {"play_mode": whole(int(self.chance(0.15))), "advance_on_start": self.chance(0.15)}
            if self.chance(0.15):
                properties |= {"use_custom_timeline": True, "timeline_length": seconds(self.random) + 0.3}
                properties |= {"stretch_time_scale": self.chance(0.5), "start_offset": seconds(self.random, 0.2)}
                properties |= {"loop_mode": whole(self.random.randrange(2))}
        return new("AnimationNodeAnimation", **properties)

    def root(self, path, depth):
        makers = [self.machine, self.machine, self.blend_tree, self.blend_tree, self.space]
        return (self.random.choice(makers) if self.chance([1, 0.25, 0, 0][depth]) else self.clip)(path, depth + 1)

    def space(self, path, depth):
        size = self.random.choice([1, 2])
        place = self.number if size == 1 else lambda: self.vector(2, 1)
        count = self.random.randint(2 * size, 2 + 2 * size)
        # Godot carries no time out of a state machine, and turns a ping-pong round only in some orders.
        mode = whole(self.random.choice([0, 0, 1, 2 * self.has_events]))
        point = self.clip if mode == whole(2) else self.root
        calls = [["add_blend_point", point(f"{path}{index}/", depth), place()] for index in range(count)]
        self.requests += [lambda: ["set", f"{path}blend_position", place()]] * 2
        return new(f"AnimationNodeBlendSpace{size}D", calls, blend_mode=mode, sync=self.chance(0.3))

    def machine(self, path, depth):
        random, states = self.random, ["p", "q", "r", "s"][: self.random.randint(2, 4)]
        calls = [["add_node", name, self.root(f"{path}{name}/", depth), self.vector(2, 500)] for name in states]
        pairs = [(old, to) for old in states for to in [*states, "End"] if old != to]
        for old, to in [("Start", "p"), *(pair for pair in pairs if self.chance(0.1 if "End" in pair else 0.5))]:
            mode = 2 if old == "Start" else random.choice([0, 1, 1, 2, 2])
            way = {"advance_mode": whole(mode), "xfade_time": self.fade(), "reset": self.chance(0.8)}
            way |= {"switch_mode": whole(random.choice([0, 0, 1, 2, 2])), "priority": whole(random.randint(1, 2))}
            way["break_loop_at_end"] = self.chance(0.5)
            if mode == 2 and old != "Start" and self.chance(0.5):
                way["advance_condition"] = condition = old + to
                self.requests.append(lambda name=condition: ["set", f"{path}conditions/{name}", self.chance(0.7)])
            elif mode == 2 and old != "Start" and self.chance(0.5):
                way["advance_expression"] = random.choice(["speed > 0.2", "!(speed >= 0) || speed > 0.8 && visible"])
                self.requests.append(lambda: ["subject", "speed", self.number()])
            calls.append(["add_transition", old, to, new("AnimationNodeStateMachineTransition", **way)])
        playback = f"{path}playback"
        self.machines.append(playback)
        self.requests += [lambda: [playback, "travel", random.choice(states), self.chance(0.8)]] * 3
        if depth == 1:  # Godot drops a `start` that is followed by a `travel` before the machine has played
            self.requests.append(lambda: [playback, "start", random.choice(states), self.chance(0.8)])
        self.requests.append(lambda: [playback, "next"])
        properties = {"allow_transition_to_self": self.chance(0.3), "reset_ends": self.chance(0.3)}
        return new(
            "AnimationNodeStateMachine",
            calls,
            state_machine_type=whole(int(depth > 1 and self.chance(0.5))),
            **properties,
        )

    def blend_tree(self, path, depth):
        calls = []
        calls.append(["connect_node", "output", whole(0), self.branch(calls, path, depth, 0)])
        return new("AnimationNodeBlendTree", calls)

    def branch(self, calls, path, depth, level):
        """Adds a node and all that feeds it, and returns its name."""
        name = f"n{len(calls)}"
        calls.append(added := ["add_node", name])
        if self.chance([0, 0.55, 0.8, 1][level]):
            added.append(self.root(f"{path}{name}/", depth))
            return name
        node, count = self.operator(f"{path}{name}/")
        added.append(node)
        for index in range(count):
            calls.append(["connect_node", name, whole(index), self.branch(calls, path, depth, level + 1)])
        return name

    def operator(self, path):
        random = self.random
        kinds = [
            "OneShot",
            "OneShot",
            "Transition",
            "Transition",
            "Add2",
            "Add3",
            "Sub2",
            "Blend2",
            "Blend3",
            "TimeScale",
        ]
        kind = random.choice(kinds + ["TimeSeek"] * (not self.has_events))
        node = new(f"AnimationNode{kind}")
        count, parameter, value = 3 if "3" in kind else 2, f"{kind[:-1].lower()}_amount", self.amount
        if kind == "OneShot":
            node["set"] = {
                "fadein_time": self.fade(),
                "fadeout_time": self.fade(),
                "mix_mode": whole(int(self.chance(0.2))),
            }
            node["set"] |= {"break_loop_at_end": self.chance(0.5), "autorestart": self.chance(0.2)}
            node["set"]["autorestart_delay"] = seconds(random, 0.4)
            parameter, value = "request", lambda: whole(random.choice([1, 1, 1, 2, 3]))
            self.watched.append(f"{path}active")
        elif kind == "Transition":
            count = 3
            node["set"] = {
                "input_count": whole(3),
                "xfade_time": self.fade(),
                "allow_transition_to_self": self.chance(0.5),
            }
            options = "set_input_as_auto_advance", "set_input_break_loop_at_end", "set_input_reset"
            node["calls"] = [[option, whole(index), self.chance(0.5)] for option in options for index in range(3)]
            parameter, value = "transition_request", lambda: f"state_{random.randrange(3)}"
            self.switches.append(f"{path}current_index")
            self.watched.append(f"{path}current_index")
        elif kind == "TimeScale":
            count, parameter, value = (
                1,
                "scale",
                lambda: random.choice([0.0, 0.47, *([1.03] if self.has_events else [1.3, 2.0, -0.7])]),
            )
        elif kind == "TimeSeek":
            count, parameter, value = 1, "seek_request", lambda: seconds(random)
            node["set"] = {"explicit_elapse": self.chance(0.5)}
        if count > 1:
            node["set"]["sync"] = self.chance(0.3)
        if kind in ("OneShot", "Add2", "Add3", "Sub2", "Blend2") and self.chance(0.4):
            node["set"] |= {"filter_enabled": True, "filters": random.sample([*PATHS, ".", ".:count"], 3)}
        self.requests += [lambda: ["set", path + parameter, value()]] * 2
        return node, count

    def amount(self):
        return self.random.choice([0.0, 1.0, self.number(), abs(self.number())])

    def tree(self):
        random, root = self.random, self.root("parameters/", 0)
        properties = {"callback_mode_method": whole(1), "advance_expression_base_node": "..", "tree_root": root}
        if self.chance(0.2):
            properties |= {"callback_mode_discrete": whole(random.randrange(2))}
        frames = sorted(random.sample(range(FRAMES), 10))
        do = {str(frame): [random.choice(self.requests)()] for frame in frames}
        return new("AnimationTree", [self.library(True)], **properties), do

    def make(self, kind):
        mixer, do = getattr(self, kind)()
        lists = {"machines": self.machines, "switches": self.switches, "watched": self.watched}
        return {"mixer": mixer, "do": do, "frames": FRAMES, **lists}


if __name__ == "__main__":
    seed, count, output = sys.argv[1:]
    kinds = ["player", "tree", "tree", "tree"]
    scenarios = [Scenario(Random(f"{seed}-{index}")).make(kinds[index % 4]) for index in range(int(count))]
    traces = play_in_godot(scenarios, Path(__file__).with_suffix(".gd"), FPS)
    rows = [each | {"expect": rounded(trace)} for each, trace in zip(scenarios, traces, strict=True)]
    Path(output).write_bytes(gzip.compress(json.dumps(rows, separators=(",", ":")).encode(), mtime=0))
