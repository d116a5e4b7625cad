import pytest

from benchmarks.cluster import Cluster, programs
from tests.helpers import require
from tests.server.hosting import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For tests that neither stop the server nor change its settings."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('shared')}/spurv.db") as running:
        yield running


@pytest.fixture(scope="session")
def cluster():
    """A running PostgreSQL. A test that stops it starts it again."""
    require(programs(), "PostgreSQL")
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres(cluster):
    """The address of an empty PostgreSQL database."""
    return cluster.new_database()


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/spurv.db"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database(request):
    """The address of an empty database of each kind, for tests of what is stored."""
    return request.getfixturevalue(request.param)
