"""Trains the engine's weights on labelled pages."""

import sys

from tools.bundle import ROOT, SOURCE_DIRECTORY

# The benchmark's scripts, and the engine's modules, import one another by their bare names.
sys.path += [str(ROOT / "bench"), str(SOURCE_DIRECTORY)]
