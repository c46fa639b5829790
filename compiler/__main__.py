"""`python -m compiler` compiles the kernel in place, redoing only what has changed."""

import sys

from compiler.build import IN_PLACE, build
from compiler.extension import BuildError

if __name__ == "__main__":
    try:
        build(IN_PLACE)
    except BuildError as error:
        sys.exit(str(error))
