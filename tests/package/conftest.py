import socket

import pytest

from tests.package.pages import write_chromium_wrapper


@pytest.fixture(scope="module", autouse=True)
def loopback_chromium(tmp_path_factory):
    wrapper = write_chromium_wrapper(tmp_path_factory.mktemp("wrapper") / "chromium")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHROMIUM", wrapper)
        yield


@pytest.fixture
def listener():
    """A server that queues connections and never responds."""
    with socket.create_server(("127.0.0.1", 0)) as server_socket:
        yield server_socket


@pytest.fixture
def listener_url(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"
