import pytest

from benchmarks.xmj import SERVER, robot_table
from tests.helpers import require


@pytest.fixture
def table_with():
    """Starts a real mj-server with these options."""
    require(SERVER.exists(), "xmj")
    return lambda *options, **more: robot_table("--timeout", "0", *map(str, options), **more)
