"""Compiles the kernel during an install. Where that cannot be done, the install goes on without it."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from compiler.build import IN_PLACE, build
        from compiler.extension import BuildError

        is_editable = version == "editable"
        self._temporary = TemporaryDirectory()
        folder = IN_PLACE if is_editable else Path(self._temporary.name, "compiled")
        shutil.rmtree(folder, ignore_errors=True)
        try:
            build(folder)
        except (BuildError, OSError, NotImplementedError) as error:  # the last two: no processes or no room
            self.app.display_warning(f"The kernel was not compiled, and will run interpreted: {error}")
            return
        if not is_editable:
            build_data["force_include"][str(folder)] = "framework/_compiled"
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._temporary.cleanup()
