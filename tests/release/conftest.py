from tests.server.conftest import server as server
from tests.server.conftest import sqlite as sqlite
