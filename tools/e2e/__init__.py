"""Drives the installed extension with real input, for tests, screenshots and the benchmark."""
