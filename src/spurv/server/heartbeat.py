"""How a client tells a quiet WebSocket from a dead one.

A browser cannot see the protocol's own pings. The client asks, so one that never does gets no
message that it does not know.
"""

from typing import Final

PING: Final = "ping"
PONG: Final = '{"pong":true}'
