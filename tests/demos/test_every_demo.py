import pytest

from tests.demos.endurance import DEMOS, endure

every_demo = pytest.mark.parametrize("folder", DEMOS.values(), ids=DEMOS)


@every_demo
def test_it_endures_random_input(folder):
    blocks = endure(folder, frames=2000).blocks
    assert blocks[-1] < 1.05 * blocks[1]


@every_demo
@pytest.mark.window
def test_it_draws_and_hears_keys_in_a_window(folder, display):
    with display.run(folder) as game:
        game.eval("tree.input_traced.connect(lambda trace: setattr(tree, 'heard', trace.event))")
        game.press("f9")
        game.wait_until("getattr(getattr(tree, 'heard', None), 'keycode', None) == fw.Key.F9")
        game.release("f9")
        assert len(game.screenshot().getcolors(1 << 24)) > 20
