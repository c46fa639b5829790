"""`python -m compiler` compiles the kernel in place, redoing only what has changed."""

import sys

from compiler.build import IN_PLACE, BuildError, build

try:
    build(IN_PLACE)
except BuildError as error:
    sys.exit(str(error))
