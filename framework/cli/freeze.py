"""`framework freeze`: a game as a folder that runs with no Python installed."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from framework.cli.errors import CommandError
from framework.cli.run import add_project_argument, typed_path
from framework.core.assets import PROJECT_FILE
from framework.core.terminal import say
from framework.project import Project, load_project
from framework.project.formats import is_left_out

_KEY_STORES = (".p12", ".pfx", ".jks", ".keystore", ".ppk")
_PRIVATE_KEY = rb"(?m)^-----BEGIN [A-Z ]*PRIVATE KEY"
_LAUNCHER = """\
import sys
from pathlib import Path

from framework.cli import main

sys.exit(main(["run", str(Path(__file__).with_name({project_file!r})), *sys.argv[1:]]))
"""


def hook_folders() -> list[str]:
    """PyInstaller calls this, through an entry point."""
    return [str(Path(__file__).with_name("pyinstaller"))]


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "freeze", help="make a program to give to players", description="Freezes a game with PyInstaller."
    )
    add_project_argument(parser)
    parser.add_argument(
        "--output", type=typed_path, metavar="FOLDER", help="where to put it (default: the project's dist)"
    )
    parser.add_argument(
        "--pyinstaller",
        action="append",
        default=[],
        metavar="OPTION",
        help="pass an option on, such as --pyinstaller=--onefile",
    )
    parser.set_defaults(command=freeze)


def freeze(args: Namespace) -> int:
    import subprocess
    import sys
    import tempfile
    from importlib.util import find_spec

    project = load_project(args.path)
    project.check()
    if not find_spec("PyInstaller"):
        raise CommandError("Freezing needs PyInstaller: run pip install pyinstaller")
    name = re.sub(r"\W+", "_", project.name).strip("_") or "game"
    output = (args.output or project.folder / "dist").resolve()
    if (output / name).is_dir() and not (output / name / "_internal").is_dir():
        raise CommandError(f"{output / name} is not a frozen game, and would be replaced; choose another --output")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        modules = _stage(project.path, output / name, work)
        (work / "play_game.py").write_text(_LAUNCHER.format(project_file=project.path.name), "utf-8")
        options = [
            *("--noconfirm", "--windowed", "--log-level=WARN", f"--name={name}", f"--distpath={output}"),
            *(f"--workpath={work / 'build'}", f"--specpath={work}", f"--paths={work / 'code'}", "--add-data=data:."),
            *(f"--additional-hooks-dir={folder}" for folder in hook_folders()),
            *(f"--hidden-import={module}" for module in modules),
        ]
        command = [sys.executable, "-P", "-m", "PyInstaller", *options, *args.pyinstaller, work / "play_game.py"]
        languages = " ".join(_languages_of(project))
        if subprocess.run(command, env=os.environ | {"FRAMEWORK_FROZEN_LANGUAGES": languages}).returncode:
            raise CommandError("PyInstaller failed; its messages are above.")
    say(f"Froze {project.name} into {output / name}")
    return 0


def _languages_of(project: Project) -> set[str]:
    """Those whose names the game may have to show."""
    from framework.scene import TranslationServer

    locales = project.create_empty_tree().service(TranslationServer).get_languages()
    return {locale.partition("_")[0] for locale in locales}


def _stage(project_file: Path, product: Path, work: Path) -> list[str]:
    """Copies a game's modules to `code` and its other files to `data`, and returns the modules' names."""
    import shutil

    folder = project_file.parent

    def unwanted(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if is_left_out(Path(parent, name), folder) or Path(parent, name) == product]

    data = shutil.copytree(folder, work / "data", ignore=unwanted, ignore_dangling_symlinks=True)
    (data / PROJECT_FILE).touch()  # it marks where assets are found, also if the project's file has another name
    for file in sorted(filter(_holds_private_key, data.rglob("*"))):
        say(f"Left out {file.relative_to(data)}, which holds a private key.")
        file.chmod(0o600)  # Windows will not delete one that is read-only
        file.unlink()
    return _stage_code(data, work / "code")


def _stage_code(data: Path, code: Path) -> list[str]:
    from framework.project.godot.scripts import has_usual_name

    modules: list[str] = []
    has_scripts = any(file.suffix.lower() in (".tscn", ".tres", ".gd") for file in data.rglob("*"))
    for file in sorted(data.rglob("*.py")):
        parts = file.relative_to(data).with_suffix("").parts
        if is_run_from_source := has_scripts and not has_usual_name(file, data):
            parts = (f"_script_{len(modules)}",)  # a copy, which shows PyInstaller what it imports
        elif not (has_scripts or all(part.isidentifier() for part in parts)):
            continue
        modules.append(".".join(parts).removesuffix(".__init__"))
        (moved := code / f"{Path(*parts)}.py").parent.mkdir(parents=True, exist_ok=True)
        file.rename(moved)
        if has_scripts:  # even an empty file says that a script has Python, and the frozen module is found first
            file.write_bytes(moved.read_bytes() if is_run_from_source else b"")
    return modules


def _holds_private_key(file: Path) -> bool:
    if not file.is_file() or file.suffix == ".py":
        return False
    with file.open("rb") as stream:
        return file.suffix.lower() in _KEY_STORES or bool(re.search(_PRIVATE_KEY, stream.read(1 << 16)))
