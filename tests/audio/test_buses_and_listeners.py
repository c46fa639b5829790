import pytest

import framework as fw
from tests.godot.questions import check, each_question


@each_question(__file__, "listeners_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_buses_gain_is_the_product_of_its_chain(tree):
    server = tree.service(fw.AudioServer)
    effects, steps = server.add_bus("Effects"), server.add_bus("Steps", "Effects")
    server.set_bus_volume_db("Master", -20)
    steps.volume_linear = 0.5
    assert server.get_bus_names() == ["Master", "Effects", "Steps"]
    assert (server.get_bus_volume_db(0), server.get_bus_volume_db("Effects")) == (-20, 0)
    assert (effects.get_gain(), steps.get_gain()) == pytest.approx((0.1, 0.05))
    server.set_bus_mute(1, True)
    assert (server.is_bus_mute("Effects"), server.is_bus_mute("Steps"), steps.get_gain()) == (True, False, 0)


@pytest.mark.parametrize(("offset", "start"), [(0.25, 0.25), (0.5, 0), (-1, 0)])
def test_a_loop_starts_within_its_sound(offset, start):
    stream = fw.AudioStream.from_samples([0.0] * 4000, 8000, loop_offset=offset)
    assert (stream.mix_rate, stream.get_loop_start()) == (8000, start)
