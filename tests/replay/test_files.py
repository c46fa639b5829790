"""No recording or tape is lost to a failed start or a second writer."""

import pytest

import framework as fw
from framework.cli import main
from framework.net.replay import recorder

pytestmark = pytest.mark.replay


@pytest.fixture
def older(tmp_path):
    with fw.Recorder(tree := fw.SceneTree(), file := tmp_path / "a.rec"):
        fw.Driver(tree).step(7)
    return file


def frames_in(file):
    playback = fw.Playback(file)
    playback.prepare(tree := fw.SceneTree())
    playback.play()
    return tree.frames


@pytest.mark.parametrize("hook", ["__init__", "_ready", "_process"])
def test_a_run_that_fails_to_start_keeps_the_older_recording(tmp_path, older, caplog, hook):
    (game := tmp_path / "game").mkdir()
    (game / "project.yaml").write_text("main_scene: broken:Main")
    (game / "broken.py").write_text(f"import framework as fw\nclass Main(fw.Node):\n    def {hook}(self, *_): 1 / 0")
    with pytest.raises(ZeroDivisionError):
        main(["run", str(game), "--headless", "--frames", "5", "--record", str(older)])
    assert frames_in(older) == 7 and "the older recording is kept" in caplog.text
    assert set(tmp_path.iterdir()) == {game, older}


def test_it_is_replaced_as_the_first_frame_ends(older, tree):
    with fw.Recorder(tree, older):
        assert frames_in(older) == 7
        tree.step()
        assert frames_in(older) == 1


def test_a_second_recorder_is_refused(tmp_path, older, tree, capsys):
    (tmp_path / "project.yaml").write_text("name: G")
    with fw.Recorder(tree, older):
        tree.step()
        with pytest.raises(OSError, match="another game is writing it"):
            fw.Recorder(fw.SceneTree(), older)
        assert main(["run", str(tmp_path), "--headless", "--frames", "5", "--record", str(older)]) == 2
        tree.step()
    assert frames_in(older) == 2 and "another game is writing it" in capsys.readouterr().err


def test_a_recorder_at_its_limit_says_so(tmp_path, tree, monkeypatch, caplog):
    monkeypatch.setattr(recorder, "MAX_FILE_BYTES", 10_000)
    with fw.Recorder(tree, tmp_path / "a.rec") as recording:
        fw.Driver(tree).step(1000)
        assert not recording.is_recording
    assert caplog.text.count(f"stopped after {frames_in(tmp_path / 'a.rec')} frames, at the limit") == 1


def test_a_tape_that_could_not_be_loaded_keeps_the_older_one(tmp_path):
    (good := fw.InputTape([fw.InputState(fw.Vector2.RIGHT)])).save(file := tmp_path / "a.tape")
    with pytest.raises(ValueError, match="longer than 1"):
        fw.InputTape([fw.InputState(fw.Vector2(3, 4))]).save(file)
    assert fw.InputTape.load(file) == good and list(tmp_path.iterdir()) == [file]
