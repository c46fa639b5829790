import gc
import weakref

import pytest

import framework as fw


def silence(seconds, **properties):
    return fw.AudioStream.from_samples([0] * round(seconds * 1000), 1000, **properties)


@pytest.fixture
def ends():
    return []


@pytest.fixture
def player(tree, ends):
    player = fw.AudioStreamPlayer(stream=silence(0.5), autoplay=True)
    player.finished.connect(lambda: ends.append(tree.frames))
    return tree.root.add_child(player)


@pytest.mark.parametrize(("pitch", "time_scale", "frame"), [(1, 1, 30), (2, 1, 15), (1, 0, 30)])
def test_finished_comes_on_time_with_no_device(driver, player, ends, pitch, time_scale, frame):
    player.pitch_scale, driver.tree.time_scale = pitch, time_scale
    driver.step(60)
    assert (ends, player.playing) == ([frame], False)


def test_it_rests_while_paused_or_outside_the_tree(driver, tree, player, ends):
    tree.paused = True
    driver.step(10)
    tree.paused, player.stream_paused = False, True
    driver.step(10)
    player.stream_paused = False
    tree.root.remove_child(player)
    driver.step(10)
    tree.root.add_child(player)
    driver.step(60)
    assert ends == [60]


@pytest.mark.parametrize(("polyphony", "frames"), [(1, [50]), (2, [40, 50]), (9, [30, 40, 50])])
def test_overlap(driver, player, ends, polyphony, frames):
    player.max_polyphony = polyphony
    for _ in range(2):
        driver.step(10)
        player.play()
    driver.step(60)
    assert ends == frames


def test_a_loop_goes_back_to_its_offset_and_never_finishes(tree, player, ends):
    player.stream = silence(1, loop=True, loop_offset=0.5)
    player.play()
    tree.step(2.25)
    assert player.get_playback_position() == 0.75
    player.stop()
    assert (ends, player.playing) == ([], False)


def test_seek(driver, player, ends):
    player.seek(0.4)
    driver.step(60)
    assert ends == [6]


def test_it_may_free_itself_when_finished(driver):
    player = driver.tree.root.add_child(fw.AudioStreamPlayer(stream=silence(0.05), playing=True))
    player.finished.connect(player.queue_free)
    reference = weakref.ref(player)
    del player
    driver.step(3)
    gc.collect()
    assert reference() is None


def test_buses_multiply(tree, player):
    server = tree.service(fw.AudioServer)
    server.add_bus("Effects").volume_linear = 0.5
    server.add_bus("Steps", send="Effects")
    server.set_bus_volume_db(server.get_bus_index("Master"), -20)
    player.bus, player.volume_db = "Steps", fw.linear_to_db(0.5)
    assert player.get_gains() == pytest.approx((0.025, 0.025))
    server.set_bus_mute("Effects", True)
    assert player.get_gains() == (0, 0)
    with pytest.raises(fw.UnknownNameError, match='did you mean "Steps"'):
        player.bus = "Stpes"


@pytest.mark.parametrize(
    ("x", "gains"), [(400, (0.5, 0.5)), (800, (0.3, 0.5)), (0, (0.5, 0.3)), (1400, (0.125, 0.375)), (2400, (0, 0))]
)
def test_a_2d_sound_fades_and_pans_from_the_middle_of_the_screen(tree, x, gains):
    player = tree.root.add_child(fw.Node2D(position=(x, 0))).add_child(fw.AudioStreamPlayer2D(position=(0, 300)))
    assert player.get_gains() == pytest.approx(gains)


def test_a_camera_or_a_listener_moves_the_ear(tree):
    player = tree.root.add_child(fw.AudioStreamPlayer2D(position=(5000, 0)))
    tree.root.add_child(fw.Camera2D(position=(5000, 0)))
    listener = tree.root.add_child(fw.AudioListener2D(position=(5400, 0), current=True))
    tree.step()
    assert player.get_gains() == pytest.approx((0.5, 0.3))
    listener.free()
    assert player.get_gains() == pytest.approx((0.5, 0.5))
