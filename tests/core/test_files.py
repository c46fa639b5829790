import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from framework.core.files import FileClaim, replacing


def save(path, data):
    with replacing(path) as draft:
        draft.write_bytes(data)


@pytest.mark.parametrize("name", ["save.dat", "ж" * 60 + "x" * 20 + ".dat"], ids=["short", "long"])
def test_a_save_that_fails_leaves_only_the_old_file(tmp_path, name):
    save(file := tmp_path / name, b"old")
    with pytest.raises(KeyError), replacing(file) as draft:
        draft.write_bytes(b"half")
        raise KeyError
    assert draft.suffix == ".dat" and [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_writers_take_turns(tmp_path):
    save(file := tmp_path / "count", b"")

    def append(_):
        with FileClaim(file, wait=100) as claim:
            claim.save(file.read_bytes() + b".")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, range(40)))
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"." * 40]


def test_what_cannot_be_written_is_refused_at_once(tmp_path):
    (tmp_path / "folder").mkdir()
    for name in ("folder", "missing/file"):
        with pytest.raises(OSError):
            FileClaim(tmp_path / name)
    assert [each.name for each in tmp_path.iterdir()] == ["folder"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses links, modes and pipes")
def test_a_link_a_mode_and_a_pipe_stay_what_they_are(tmp_path):
    file, link, pipe = (tmp_path / name for name in ("file", "link", "pipe"))
    file.touch(0o600)
    link.symlink_to(file)
    save(link, b"new")
    assert link.is_symlink() and file.read_bytes() == b"new" and file.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe, b"through")
        assert pipe.is_fifo() and reader.read() == b"through"
