"""Runs Cython and the C compiler on each module of the kernel, and keeps the results by their content."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from compiler.declarations import Kernel
from compiler.intrinsics import DECLARATIONS
from compiler.translate import translate
from framework import kernel

ROOT = Path(__file__).parents[1]
CACHE = ROOT / "build" / "kernel"
IN_PLACE = Path(kernel.FOLDER)
EXTENSION = Path(__file__).with_name("extension.py")


class BuildError(Exception):
    """There is no working C compiler, or it or Cython refused a module."""


def build(folder: Path) -> None:
    """Fills a folder with the compiled modules, and with the manifest that says which sources they came from."""
    modules = Kernel(ROOT)
    CACHE.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        (work / "probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        _run_extension(work, "probe", "probe.c", "no working C compiler with Python's headers was found")
        (work / "intrinsics.pxd").write_text(DECLARATIONS)
        texts = {name: translate(module) for name, module in modules.items()}
        for name, (code, declarations) in texts.items():
            file = work / modules[name].path
            file.parent.mkdir(parents=True, exist_ok=True)
            for package in file.relative_to(work).parents[:-1]:
                (work / package / "__init__.py").touch()
            file.write_text(code, "utf-8")
            file.with_suffix(".pxd").write_text(declarations, "utf-8")

        def compiled(name: str) -> Path:
            tools = sys.version, version("cython"), EXTENSION.read_text(), DECLARATIONS
            inputs = name, tools, texts[name], [texts[each][1] for each in modules.dependencies(name)]
            product = CACHE / (sha256(repr(inputs).encode()).hexdigest()[:24] + kernel.SUFFIX)
            if not product.exists():
                shutil.move(_run_extension(work, name, modules[name].path, f"{name} does not compile"), product)
            return product

        largest_first = sorted(texts, key=lambda name: -len(texts[name][0]))
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = [pool.submit(compiled, name) for name in largest_first]
    if failures := [str(job.exception()) for job in jobs if job.exception()]:
        raise BuildError("\n".join(failures))
    shutil.rmtree(folder, ignore_errors=True)  # overwriting a library would crash any process that has it loaded
    folder.mkdir(parents=True)
    for name, job in zip(largest_first, jobs, strict=True):
        shutil.copy(job.result(), folder / (name + kernel.SUFFIX))
    (folder / kernel.MANIFEST).write_text("".join(f"{name} {each.stamp}\n" for name, each in modules.items()))


def _run_extension(work: Path, name: str, source: str, failure: str) -> Path:
    """In a process of its own, since neither Cython nor setuptools can work on two modules at once."""
    result = subprocess.run([sys.executable, "-P", EXTENSION, name, source], cwd=work, capture_output=True, text=True)
    if result.returncode:
        raise BuildError(f"{failure}:\n{(result.stdout + result.stderr)[:3000]}")
    return work / "built" / (name.replace(".", "/") + kernel.SUFFIX)
