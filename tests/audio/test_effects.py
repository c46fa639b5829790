import numpy as np
import pytest

import framework as fw
from tests.support.sounds import MIX_RATE, sine

ROOM = {"room_size": 0.4, "damping": 0.1, "spread": 0.3, "hipass": 0.2, "dry": 0.5, "wet": 0.8}
ROWS = [4000, 5003, 20_000, 40_000]
# What Godot 4.6 gave at those rows, on the left and on the right.
IN_GODOT = [
    (fw.AudioEffectLowPassFilter(), [[-0.25515, -0.11148, 0, 0]] * 2),
    (fw.AudioEffectLowPassFilter(cutoff_hz=600, resonance=0.9, db=2), [[0.2381, 0.29424, 0, 0]] * 2),
    (fw.AudioEffectHighPassFilter(cutoff_hz=900, db=fw.FilterDB.FILTER_12DB), [[0.1428, -0.15307, 0, 0]] * 2),
    (fw.AudioEffectReverb(), [[-0.2829, -0.15586, -0.00794, 0.00089], [-0.292, -0.11566, 0.06893, 0.04337]]),
    (
        fw.AudioEffectReverb(predelay_msec=40, predelay_feedback=0.7, **ROOM),
        [[-0.13837, -0.10034, 0.03035, -0.00057], [-0.15083, -0.0152, 0.0027, -0.00098]],
    ),
]


@pytest.fixture
def server(tree):
    server = tree.service(fw.AudioServer)
    server.add_bus("Cave")
    return server


def play(tree, samples, loop=False, bus="Cave"):
    stream = fw.AudioStream.from_samples(samples, MIX_RATE, loop=loop)
    return tree.root.add_child(fw.AudioStreamPlayer(stream=stream, bus=bus, autoplay=True))


@pytest.mark.parametrize(("effect", "expected"), IN_GODOT)
def test_it_sounds_as_in_godot(tree, server, listen, effect, expected):
    server.add_bus_effect("Cave", effect)
    rows = np.arange(4800)
    chord = np.trunc(8000 * (np.sin(rows * 0.05) + np.sin(rows * 0.31)) * np.sin(np.pi * rows / 4800)) / 32_768
    play(tree, np.pad(chord, 2400))
    assert pytest.approx(np.array(expected), abs=0.0002) == listen(51)[ROWS].T


def test_a_filter_is_changed_and_switched_as_it_plays_and_covers_the_buses_that_send_to_it(tree, server, listen):
    server.add_bus("Steps", "Cave")
    server.add_bus_effect("Cave", muffle := fw.AudioEffectLowPassFilter(cutoff_hz=200))
    play(tree, sine(5000, 0.1, MIX_RATE), loop=True, bus="Steps")

    def level():
        return round(listen(2)[800:].std() / 0.5**1.5, 1)

    assert level() == 0
    muffle.cutoff_hz = 5000
    assert level() == 0.5
    server.set_bus_effect_enabled("Cave", 0, False)
    assert (level(), server.is_bus_effect_enabled("Cave", 0)) == (1, False)
    server.set_bus_effect_enabled("Cave", 0, True)
    server.set_bus_bypass_effects("Cave", True)
    assert (level(), server.is_bus_bypassing_effects("Cave")) == (1, True)
    server.set_bus_bypass_effects("Cave", False)
    muffle.cutoff_hz = 1e9
    assert level() == 1


def test_a_buses_volume_comes_after_its_effects(tree, server, listen):
    server.add_bus_effect("Cave", fw.AudioEffectReverb())
    player = play(tree, sine(300, 0.05, MIX_RATE))
    player.finished.connect(player.free)
    assert abs(listen(20)[-4000:]).max() > 0.05
    server.set_bus_volume_linear("Cave", 0)
    assert not listen(2)[240:].any() and server.get_bus_volume_linear("Cave") == 0


def test_editing_a_buses_effects(server):
    low, high, room = fw.AudioEffectLowPassFilter(), fw.AudioEffectHighPassFilter(), fw.AudioEffectReverb()
    for effect, place in ((low, -1), (high, -1), (room, 0)):
        server.add_bus_effect(1, effect, place)
    server.swap_bus_effects(1, 0, 2)
    server.remove_bus_effect(1, 1)
    assert server.get_bus("Cave").effects == (high, room) and server.get_bus_effect("Cave", 1) is room
    assert (server.get_bus_effect_count(1), server.bus_count, server.get_bus_name(1)) == (2, 2, "Cave")
    with pytest.raises(TypeError, match="expected an AudioEffect"):
        server.add_bus_effect(1, fw.AudioEffectReverb)
    with pytest.raises(ValueError, match="wet cannot be nan"):
        room.wet = np.nan


def test_from_project_yaml_each_tree_has_its_own(tmp_path):
    effects = "[AudioEffectReverb, {type: AudioEffectLowPassFilter, cutoff_hz: 500, db: filter_24db, enabled: no}]"
    (tmp_path / "project.yaml").write_text(f"audio: {{buses: {{Master: {{effects: {effects}, bypass_effects: yes}}}}}}")
    project = fw.load_project(tmp_path)
    first, second = (project.create_tree().service(fw.AudioServer) for _ in range(2))
    room, muffle = first.get_bus("Master").effects
    assert (type(room), muffle.cutoff_hz, muffle.db) == (fw.AudioEffectReverb, 500, fw.FilterDB.FILTER_24DB)
    assert first.is_bus_bypassing_effects(0) and not first.is_bus_effect_enabled(0, 1)
    assert second.get_bus_effect(0, 0) is not room


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("AudioEffectRevreb", 'did you mean "AudioEffectReverb"'),
        ("{wet: 1}", 'needs a "type"'),
        ("{type: AudioEffectReverb, wet: 30}", "expected 1 or less"),
        ("{type: AudioEffectLowPassFilter, cutoff: 30}", 'did you mean "cutoff_hz"'),
        ("{type: AudioEffectLowPassFilter, db: 12}", "db cannot be 12"),
    ],
)
def test_a_mistake_in_project_yaml_is_named(tmp_path, effect, message):
    (tmp_path / "project.yaml").write_text(f"audio:\n  buses:\n    Cave: {{effects: [{effect}]}}")
    with pytest.raises(fw.ProjectError, match=f":3: .*{message}"):
        fw.load_project(tmp_path)
