"""Check compiled Python, by default py_src: python -m tools.subset [DIRECTORY ...]"""

import sys
from pathlib import Path

from tools.bundle import SOURCE_DIRECTORY
from tools.subset import check_subset

check_subset(*(list(map(Path, sys.argv[1:])) or [SOURCE_DIRECTORY]))
