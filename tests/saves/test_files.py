"""Slots, damage, newer saves and kills."""

import errno
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import pytest

import framework as fw
from tests.support.ui import heard


def saves_in(folder, version=1):
    tree = fw.SceneTree()
    tree.service(fw.UserFolder).path = folder
    (saves := tree.service(fw.Saves)).version = version
    return saves


@pytest.fixture
def saves(tmp_path):
    return saves_in(tmp_path)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "saves" / "save.save"


def test_slots_are_listed_latest_first_and_deleted_whole(tree):
    saves, folder = tree.service(fw.Saves), tree.service(fw.UserFolder)
    assert (saves.get_slots(), saves.has(), saves.load(default=7)) == ([], False, 7)
    folder.clock = iter([10, 20, 30]).__next__
    for slot in 1, "auto", 1:
        saves.save(slot, slot)
    assert saves.get_slots() == [fw.SaveSlot("1", 30, 1, True), fw.SaveSlot("auto", 20, 1, True)]
    for slot in "1", "auto", "never":
        saves.delete(slot)
    assert not saves.has(1) and not list((folder.path / "saves").iterdir())


def test_names_that_players_type_stay_apart_on_every_system(saves, tmp_path):
    names = [
        "Ann",
        "ann",
        "%41nn",
        "../up",
        "a/b",
        "C:\\x",
        "con",
        "nul ",
        " a",
        "a.",
        "*?",
        "é",
        "É",
        "勇者",
        "ſ",
        "s",
    ]
    for name in names:
        saves.save(name, name)
    assert [saves.load(name) for name in names] == names
    assert sorted(slot.name for slot in saves.get_slots()) == sorted(names)
    assert len({each.name.upper() for each in (tmp_path / "saves").glob("*.save")}) == len(names)
    assert saves.load("e\u0301") == "é"
    for name in "", "x" * 61:
        with pytest.raises(ValueError, match="1 to 60 letters"):
            saves.save(0, name)
    with pytest.raises(TypeError, match="the data comes first"):
        saves.save("slot", {"score": 1})


def test_any_damage_gives_the_last_good_copy_and_says_so(saves, file, caplog):
    saves.save("first")
    saves.save("second")
    whole, recoveries = file.read_bytes(), heard(saves.recovered)
    cut = [whole[:end] for end in range(len(whole))]
    flipped = [whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in *cut, *flipped, bytes(len(whole)):
        file.write_bytes(damaged)
        assert saves.load() == "first"
    assert len(recoveries) == len(caplog.messages) == 2 * len(whole) + 1
    assert "is damaged" in caplog.text and "last good copy" in caplog.text


def test_saving_over_a_damaged_file_keeps_both_it_and_the_good_copy(saves, file):
    saves.save("first")
    file.write_bytes(b"junk")
    saves.save("second")
    assert saves.load() == "second" and file.with_name("save.save.damaged-1").read_bytes() == b"junk"
    file.unlink()
    assert saves.load() == "first" and [slot.name for slot in saves.get_slots()] == ["save"]


def test_two_damaged_files_are_not_taken_for_no_save(saves, file):
    saves.save(1)
    for each in file.parent.iterdir():
        each.write_bytes(b"")
    with pytest.raises(fw.DamagedSaveError, match="no good copy"):
        saves.load(default=0)
    assert saves.get_slots() == [fw.SaveSlot("save", 0, 0, False)]
    saves.save(2)
    assert saves.load() == 2


@pytest.mark.parametrize("how", ["version", "format", "copy"])
def test_a_newer_save_is_neither_loaded_nor_replaced(saves, file, tmp_path, how):
    saves_in(tmp_path, version=2).save("new")
    if how != "version":
        file.write_bytes(b"framework save 2 %08x\n?" % crc32(b"?", 2) if how == "format" else b"junk")
    before = contents(file.parent)
    for call in saves.load, lambda: saves.save("old"):
        with pytest.raises(fw.NewerSaveError, match="newer game"):
            call()
    assert contents(file.parent) == before and not saves.get_slots()[0].can_load
    saves.delete()
    saves.save("old")
    assert saves.load() == "old"


def test_a_full_disk_leaves_the_old_save(saves, monkeypatch):
    def fill(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    saves.save("old")
    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(fw.SaveError, match="No space left"):
        saves.save("new")
    assert saves.load() == "old"


def contents(folder):
    return {each.name: b"" if each.suffix == ".lock" else each.read_bytes() for each in folder.glob("*")}


def states_during(act, folder):
    """What a kill would leave: the folder before and after each call into C, and with any new file half written."""
    states = [contents(folder)]

    def look(frame, event, function):
        is_about_files = getattr(function, "__name__", "") in (
            "open",
            "write",
            "replace",
            "rename",
            "unlink",
            "__exit__",
        )
        if is_about_files and (state := contents(folder)) != states[-1]:
            states.append(state)

    sys.setprofile(look)
    try:
        act()
    finally:
        sys.setprofile(None)
    for before, after in pairwise(states[:]):
        states += [after | {name: data[:30]} for name, data in after.items() if before.get(name) == b"" != data]
    return states


@pytest.mark.parametrize("past", ["nothing", "saved", "damaged"])
@pytest.mark.parametrize("deed", ["save", "delete"])
def test_a_kill_at_any_point_leaves_the_old_save_or_the_new(saves, file, tmp_path, past, deed):
    if past != "nothing":
        saves.save("older")
        saves.save("old")
    if past == "damaged":
        file.write_bytes(b"junk")
    old, new = saves.load(), "new" if deed == "save" else None
    loaded = set()
    for number, state in enumerate(states_during(lambda: saves.save(new) if new else saves.delete(), file.parent)):
        (folder := tmp_path / str(number) / "saves").mkdir(parents=True)
        for name, data in state.items():
            (folder / name).write_bytes(data)
        loaded.add((survivor := saves_in(folder.parent)).load())
        survivor.save("next")
        assert survivor.load() == "next" and not list(folder.glob(".*"))
    assert loaded == {old, new}


def test_a_killed_process_leaves_no_lock_in_the_way(saves, file):
    saves.save("old")
    code = """if True:
        import os, pathlib, sys, framework as fw
        sys.addaudithook(lambda event, paths: event == "os.rename" and paths[1].endswith(".save") and os._exit(9))
        fw.SceneTree().service(fw.Saves).save("new", pathlib.Path(sys.argv[1]))"""
    assert subprocess.run([sys.executable, "-c", code, file]).returncode == 9
    assert saves.load() == "old" and sorted(contents(file.parent)) == ["save.save", "save.save.bak"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_the_data_reaches_the_disk_before_its_name_does(saves, file, monkeypatch):
    saves.save("old")
    steps = []
    monkeypatch.setattr(os, "fsync", lambda handle: steps.append((os.fstat(handle).st_ino, file.stat().st_ino)))
    old = file.stat().st_ino
    saves.save("new")
    new = file.stat().st_ino
    assert steps[-2:] == [(new, old), (file.parent.stat().st_ino, new)]
