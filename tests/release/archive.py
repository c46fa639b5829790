"""The docs and demos of release 0.1.0, as `git archive` gave them. What they show must keep working."""

from pathlib import Path
from zipfile import ZipFile

RELEASE = ZipFile(Path(__file__).with_name("0.1.0.zip"))


def read(name):
    return RELEASE.read(name).decode()
