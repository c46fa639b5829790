"""What is saved comes back exactly, or is refused as it is saved."""

import pickle
import sys
from collections import OrderedDict, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from framework.saves.file import Stored
from tests.saves import sample
from tests.saves.sample import GameSaves, Hero, Job, everything

LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.text('$a"\\\n\ud800\udc00'),
    st.binary(),
    st.builds(fw.Vector2, st.floats(), st.floats()),
)
VALUES = st.recursive(
    LEAVES, lambda each: st.lists(each) | st.tuples(each, each) | st.dictionaries(LEAVES, each), max_leaves=8
)


@pytest.fixture
def saves(tree):
    return tree.service(GameSaves)


def assert_is_everything(loaded):
    assert loaded == everything() and repr(loaded) == repr(everything())
    assert loaded["bag"] is loaded["own"][0].bag
    assert type(loaded["others"][1]) is fw.NodePath


def test_everything_comes_back(saves):
    saves.save(everything())
    assert_is_everything(saves.load())


def test_format_1_still_loads(saves):
    assert_is_everything(saves.load(Path(__file__).with_name("format-1.save")))


@settings(max_examples=40)
@given(VALUES)
def test_any_nesting_comes_back(value):
    saves = fw.SceneTree().service(fw.Saves)
    saves.save(value)
    assert repr(saves.load()) == repr(value)


def holding_itself():
    (loop := []).append(loop)
    return loop


def with_a_stray_attribute():
    (hero := Hero("Ann")).mood = "glad"
    return hero


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: defaultdict(int), r"data\['a'\]\[1\] is of the type defaultdict.*plain dict"),
        (OrderedDict, "plain dict"),
        (lambda: np.float64(1), r"\.tolist\(\)"),
        (fw.Node2D, "values that it is made from"),
        (lambda: Enum("Job", "MAGE").MAGE, "add its class to `types`"),
        (lambda: Hero("Ann", bag=[print]), r"\[1\]\.bag\[0\] is of the type builtin"),
        (lambda: {object(): 1}, r"\.keys\(\) is of the type object"),
        (with_a_stray_attribute, '"mood", which would be lost'),
        (holding_itself, "leads back to what holds it"),
        (lambda: reduce(lambda inner, _: [inner], range(5000), []), "the limit is 100"),
        (lambda: 10**5000, "more digits"),
    ],
)
def test_what_would_change_is_refused_and_the_old_save_stays(saves, make, message):
    saves.save("old")
    with pytest.raises(fw.SaveError, match=message):
        saves.save({"a": [0, make()]})
    assert saves.load() == "old"


def test_types_takes_only_what_can_be_made_again(saves):
    for saves.types in [fw.Node], [Job, Enum("Job", "MAGE")]:
        with pytest.raises(TypeError, match="`types`"):
            saves.save(1)


@pytest.mark.parametrize(
    "body", [b'{"$game.this":{}}', b'{"$framework.SceneTree":{}}', b'{"$this":[]}', b'{"$same":3}', pickle.dumps([1])]
)
def test_a_file_cannot_name_code(saves, tmp_path, body):
    (tmp_path / "a.save").write_bytes(Stored(1, 0.0, body).to_bytes())
    with pytest.raises(fw.SaveError):
        saves.load(tmp_path / "a.save")
    assert "this" not in sys.modules


def test_each_step_of_a_migration_runs_once_and_the_file_waits_for_the_next_save(tree):
    class Third(fw.Saves):
        version = 3

        def _migrate(self, data, version):
            return [*data, version]

    tree.service(fw.Saves).save([])
    assert tree.service(Third).load() == [1, 2] and tree.service(fw.Saves).load() == []
    tree.service(Third).save([9])
    assert tree.service(Third).load() == [9]


def test_a_migration_must_return_the_data(saves):
    saves.save({})
    saves.version, saves._migrate = 2, lambda data, version: data.clear()
    with pytest.raises(TypeError, match="must return the data"):
        saves.load()


def test_a_new_field_takes_its_default(saves):
    @dataclass
    class Key:
        door: int
        uses: list = field(default_factory=list)

    saves.save(sample.Key(3))
    saves.types = [Key]
    assert saves.load() == Key(3, [])


def test_an_object_that_no_longer_fits_needs_a_migration(saves):
    @dataclass
    class Hero:
        title: str
        job: Enum

    saves.save([sample.Hero("Ann", Job.THIEF)])
    saves.types = Hero, (job := Enum("Job", "MAGE ROGUE"))
    with pytest.raises(fw.SaveError, match=r'data\[0\] has "bag", which Hero no longer has: raise `version`'):
        saves.load()
    saves.version = 2
    saves._migrate = lambda data, version: [Hero(each.name, each.job) for each in data]
    with pytest.raises(fw.SaveError, match=r"data\[0\]\.job is THIEF, which Job no longer has"):
        saves.load()
    saves._migrate = lambda data, version: [Hero(each.name, {"THIEF": job.ROGUE}[each.job.name]) for each in data]
    assert saves.load() == [Hero("Ann", job.ROGUE)]
