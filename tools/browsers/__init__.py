"""Browsers with temporary profiles, a virtual display and an HTTP server, for tests and tools."""
