import ast
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import framework as fw
from tests.docs.pages import run_page, steps_of
from tests.docs.reference import definition
from tests.release.archive import RELEASE, read
from tests.release.record import DEMOS_2D, MEDLEY

ROOT = Path(__file__).parents[2]
RECORDINGS = Path(__file__).with_name("recordings")
FILES = RELEASE.namelist()
PACKAGES = [Path(name).stem for name in FILES if re.fullmatch(r"docs/reference/[a-z]+\.md", name)]
PAGES = [name for name in FILES if re.fullmatch(r"(docs/)?[\w-]+\.md", name) and any(steps_of(read(name), name))]
DEMOS = [str(Path(name).parent) for name in FILES if name.endswith("project.yaml")]
LISTED_BY_MISTAKE = {"GameEnv.episodes", "ParallelGameEnv.episodes"}  # local variables, which the release lacked too
CHASERS = {"couch": "Farmer", "platformer": "Hero"}  # which now find other ways
REPLAY = "import sys, framework as fw; sys.path.remove(''); assert fw.play_recording(*sys.argv[1:]).frames > 100"
made_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems round sin and ** differently")


def entries_of(package):
    """Each name on a page of the reference, with the members that are listed below it."""
    for entry in read(f"docs/reference/{package}.md").split("\n## ")[1:]:
        yield entry.partition("\n")[0], re.findall(r"^- `(?:signal )?(\w+)", entry, re.MULTILINE)


def has_member(kind, name):
    """Some are set only by `__init__`, and some are only annotated."""
    sources = (definition(base) for base in kind.__mro__ if base.__module__.startswith("framework."))
    assignment = re.compile(rf"self\.{name}\b[^=\n]* = |^    {name}:", re.MULTILINE)
    return hasattr(kind, name) or any(assignment.search(ast.unparse(each)) for each in sources)


def run_python(code, *arguments):
    """In a process of its own, since the released demos' modules have the names of today's."""
    result = subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("package", PACKAGES)
def test_every_name_imports_from_the_package_that_listed_it(package):
    if package == "gym":
        pytest.importorskip("gymnasium")
    module = import_module(f"framework.{package}")
    missing = []
    for name, members in entries_of(package):
        thing = getattr(module, name)
        assert package == "gym" or getattr(fw, name) is thing
        missing += [f"{name}.{member}" for member in members if not has_member(thing, member)]
    assert set(missing) <= LISTED_BY_MISTAKE


@pytest.mark.parametrize("page", PAGES)
def test_its_programs_run(page, tmp_path):
    run_page(read(page), page, tmp_path)


@pytest.mark.parametrize("demo", DEMOS)
def test_its_demos_run(demo, released):
    folder = str(released / demo)
    run_python(f"import sys, tests.demos.endurance as e; sys.path.remove(''); e.endure({folder!r}, 800)")


@pytest.mark.replay
@made_on_linux
@pytest.mark.parametrize("demo", sorted(DEMOS_2D.keys() - CHASERS))
def test_its_recordings_replay(demo, released):
    run_python(REPLAY, RECORDINGS / f"{demo}.rec", released / DEMOS_2D[demo])


@pytest.mark.replay
@made_on_linux
@pytest.mark.parametrize("demo", CHASERS)
def test_its_recordings_of_chasers_open_and_say_that_the_release_has_changed(demo, released):
    with pytest.raises(AssertionError, match=f"{CHASERS[demo]} differs .* the release has changed"):
        run_python(REPLAY, RECORDINGS / f"{demo}.rec", released / DEMOS_2D[demo])


@pytest.mark.replay
@made_on_linux
def test_its_recordings_replay_for_every_kind_of_node():
    assert fw.play_recording(RECORDINGS / "medley.rec", MEDLEY).frames == 1200


@pytest.mark.replay
@made_on_linux
@pytest.mark.parametrize(
    ("old", "new", "node"),
    [
        ("wait_time=0.35", "wait_time=0.4", "Clocks"),
        ("position=(5, 5, 5)", "position=(5, 5, 6)", "Space/Node3D2"),
        ("initial_velocity_max=80", "initial_velocity_max=81", "Flatland/CPUParticles2D"),
        ("limit_top=-500", "limit_top=-500, limit_bottom=9000", "Flatland/Hero/Camera2D"),
        ("self.waypoint.x", "self.waypoint.y", "Flatland"),
        ("velocity = 2,", "velocity = 3,", "Flatland/Bullet"),
        ("- 10 * delta", "- 10.000000001 * delta", "Space"),
    ],
)
def test_a_changed_game_diverges_from_its_recording(old, new, node, tmp_path):
    source = shutil.copytree(MEDLEY, tmp_path / "medley") / "medley_game.py"
    source.write_text(source.read_text().replace(old, new))
    with pytest.raises(fw.DivergenceError, match="An earlier release of the framework made this") as raised:
        fw.play_recording(RECORDINGS / "medley.rec", tmp_path / "medley")
    assert raised.value.node.startswith(f"/root/Main/{node}")
