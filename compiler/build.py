"""Compiles each module of the kernel, and keeps the results by their content."""

import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from compiler.declarations import Kernel
from compiler.extension import DIRECTIVES, FLAGS, build_extension
from compiler.intrinsics import DECLARATIONS
from compiler.translate import translate
from framework import kernel

ROOT = Path(__file__).parents[1]
CACHE = ROOT / "build" / "kernel"
IN_PLACE = Path(kernel.FOLDER)

_PROBE = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"


def build(folder: Path) -> None:
    """Fills a folder with the compiled modules, and with the manifest that says which sources they came from."""
    modules = Kernel(ROOT)
    texts = {name: translate(module) for name, module in modules.items()}
    tools = sys.version, version("cython"), DIRECTIVES, FLAGS, DECLARATIONS
    products = {}
    for name in sorted(texts, key=lambda name: -len(texts[name][0])):  # so that no long one is left for last
        inputs = name, tools, texts[name], [texts[each][1] for each in modules.dependencies(name)]
        products[name] = CACHE / (sha256(repr(inputs).encode()).hexdigest()[:24] + kernel.SUFFIX)
    with TemporaryDirectory() as temporary, ProcessPoolExecutor() as pool:
        work = Path(temporary)
        _write_sources(work, {modules[name].path: each for name, each in texts.items()})
        pool.submit(build_extension, work, "probe", "probe.c").result()  # fails at once if there is no compiler
        due = [name for name, product in products.items() if not product.exists()]
        jobs = [pool.submit(build_extension, work, name, modules[name].path) for name in due]
        CACHE.mkdir(parents=True, exist_ok=True)
        for name, job in zip(due, jobs, strict=True):
            if not job.exception():
                shutil.move(job.result(), products[name])
    for job in jobs:
        job.result()
    shutil.rmtree(folder, ignore_errors=True)  # overwriting a library would crash any process that has it loaded
    folder.mkdir(parents=True)
    for name, product in products.items():
        shutil.copy(product, folder / (name + kernel.SUFFIX))
    (folder / kernel.MANIFEST).write_text("".join(f"{name} {each.stamp}\n" for name, each in modules.items()))


def _write_sources(work: Path, texts: dict[str, tuple[str, str]]) -> None:
    (work / "probe.c").write_text(_PROBE)
    (work / "intrinsics.pxd").write_text(DECLARATIONS)
    for path, (code, declarations) in texts.items():
        (work / path).parent.mkdir(parents=True, exist_ok=True)
        for package in Path(path).parents[:-1]:
            (work / package / "__init__.py").touch()
        (work / path).write_text(code, "utf-8")
        (work / path).with_suffix(".pxd").write_text(declarations, "utf-8")
