import sys

import framework as fw


def test_a_cache_that_two_writers_have_mixed_is_not_believed(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    (tmp_path / "project.yaml").write_text("name: Right")
    fw.load_project(tmp_path)
    (cache,) = (tmp_path / "__pycache__").iterdir()
    whole = cache.read_bytes()
    for torn in (b"Wrong".join(whole.rsplit(b"Right", 1)), whole[:20], b""):
        cache.write_bytes(torn)
        assert fw.load_project(tmp_path).name == "Right"
