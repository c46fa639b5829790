"""python extension.py MODULE SOURCE: builds one extension module into the folder `built`."""

import sys

from setuptools import Distribution, Extension

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the translator has said which annotations are C types
    "infer_types": True,
    "overflowcheck": True,
    "nonecheck": True,
    "binding": False,  # Python calls its own kind of C function faster, and they are quicker to compile
    "auto_pickle": False,
}
# Fused multiplications, and the compiler's own trigonometry, would give other last digits than Python does.
EXACT = ["-ffp-contract=off", *(f"-fno-builtin-{name}" for name in ("sin", "cos", "pow"))]
FLAGS = ["/fp:strict"] if sys.platform == "win32" else ["-O1", "-g0", "-w", *EXACT]

if __name__ == "__main__":
    name, source = sys.argv[1:]
    extension = Extension(name, [source], extra_compile_args=FLAGS)
    if source.endswith(".py"):
        from Cython.Compiler.Main import compile

        result = compile(source, compiler_directives=DIRECTIVES, include_path=["."])  # type: ignore[no-untyped-call]
        if result.num_errors:
            sys.exit(1)
        extension.sources = [result.c_file]
    distribution = Distribution({"ext_modules": [extension]})
    distribution.get_option_dict("build_ext").update(build_lib=("", "built"), build_temp=("", "objects"))
    distribution.run_command("build_ext")
