import pytest

from tests.collector.harness import TOKEN, Collector


@pytest.fixture
def collector(request, tmp_path):
    """A running collector. Parametrise it indirectly to set STATS_TOKEN."""
    instance = Collector(tmp_path, getattr(request, "param", TOKEN))
    try:
        instance.start()
        yield instance
    finally:
        instance.kill()
    assert "Traceback" not in instance.log_path.read_text()
