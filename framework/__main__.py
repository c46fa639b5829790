"""`python -m framework`."""

import os
import sys

if sys.path[:1] == [os.getcwd()]:  # as with the command, so that a game's select.py does not hide Python's
    sys.path.append(sys.path.pop(0))

from framework.cli import main

sys.exit(main())
