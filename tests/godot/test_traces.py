import json
from pathlib import Path

import pytest

from tests.godot.replay import Player

SUITES = sorted((Path(__file__).parent / "traces").glob("*.jsonl"))
SCENARIOS = [json.loads(line) for suite in SUITES for line in suite.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
def test_the_framework_does_what_godot_did(scenario):
    assert Player(scenario).first_difference() is None


def test_a_difference_is_noticed():
    scenario = json.loads(json.dumps(next(each for each in SCENARIOS if each["name"].startswith("lifecycle"))))
    scenario["steps"][0]["expect"].append(["top", "_ready"])
    assert "step 0" in Player(scenario).first_difference()
