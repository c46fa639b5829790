"""Builds one extension module with Cython and the C compiler."""

import gc
import os
import sys
from pathlib import Path

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the translator has said which annotations are C types
    "infer_types": True,
    "overflowcheck": True,
    "nonecheck": True,
    "binding": False,  # Python calls its own kind of C function faster, and they are quicker to compile
    "auto_pickle": False,
    "emit_code_comments": False,
}
# Fused multiplications, and the compiler's own trigonometry, would give other last digits than Python does.
_EXACT = ["-ffp-contract=off", *(f"-fno-builtin-{name}" for name in ("sin", "cos", "pow"))]
_QUICK = ["-O1", "-g0", *["-fno-plt"] * (sys.platform == "linux")]  # -O2 takes twice as long, for little gain
_STRICT = ["-Wno-all", "-Werror=incompatible-pointer-types", "-Werror=int-conversion"]  # as newer compilers are
FLAGS = ["/fp:strict"] if sys.platform == "win32" else [*_QUICK, *_EXACT, *_STRICT]


class BuildError(Exception):
    """There is no working C compiler, or it or Cython refused a module. Their own messages have been printed."""


def build_extension(work: Path, name: str, source: str) -> Path:
    """Call it in a process that is kept for this. It changes that process's folder, and Cython is slow to load."""
    from Cython.Compiler import Errors
    from Cython.Compiler.Main import compile
    from setuptools import Distribution, Extension
    from setuptools.errors import CCompilerError, ExecError, PlatformError

    os.chdir(work)
    Errors.LEVEL = 3  # its warnings are about annotations, which it is told to ignore
    gc.set_threshold(100_000)
    if source.endswith(".py"):
        result = compile(source, compiler_directives=DIRECTIVES, include_path=["."])  # type: ignore[no-untyped-call]
        if result.num_errors:
            raise BuildError(f"Cython refused {source}")
        source = result.c_file
    distribution = Distribution({"ext_modules": [Extension(name, [source], extra_compile_args=FLAGS)]})
    distribution.get_option_dict("build_ext").update(build_lib=("", "built"), build_temp=("", "objects"))
    try:
        distribution.run_command("build_ext")
    except (CCompilerError, ExecError, PlatformError) as error:
        raise BuildError(f"the C compiler failed on {name}: {error}") from None
    return next((work / "built").glob(name.replace(".", "/") + ".*"))
