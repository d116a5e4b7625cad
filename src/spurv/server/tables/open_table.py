"""A table in memory: its clocks, its bots and its watchers."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

from spurv.errors import Error
from spurv.game.actions import Action
from spurv.present.frames import open_frame
from spurv.present.statuses import Refusal
from spurv.server.journal.copy import RETRY_SECONDS, Chore, Copy
from spurv.server.storage.peers import Peers
from spurv.server.tables.store import TableStore, topic_of
from spurv.server.tables.thinking import Thinker, spare_moment
from spurv.server.tables.uptime import Uptime
from spurv.server.tables.watcher import Watcher, compact
from spurv.tables import clock
from spurv.tables.table import CONTINUE, Table

T = TypeVar("T")

_TICK_SECONDS: Final = 0.025
"""Tables wake on the same ticks, so that their changes share a write to disk."""
_SLOW_BOT: Final = "expert"


class OpenTable(Copy[Table, Watcher]):
    def __init__(
        self, table: Table, store: TableStore, peers: Peers, thinker: Thinker, uptime: Uptime
    ) -> None:
        super().__init__(table)
        self.heard_at: dict[int, float] = {}
        """When each player last sent this process a request, if that was lately."""
        self._store, self._peers, self._topic = store, peers, topic_of(table.id)
        self._thinker, self._uptime = thinker, uptime
        self._timer: asyncio.TimerHandle | None = None
        self._clock_timer: asyncio.TimerHandle | None = None
        self._runs_elsewhere = False

    @property
    def table(self) -> Table:
        return self.latest

    async def change(self, make: Callable[[Table], T], thinks: bool = False) -> T:
        """Runs `make` on a draft, which takes the table's place once it is stored."""

        async def attempt() -> T:
            draft = self.table.draft()
            clock.follow_step_back(draft, time.time())
            answer = await self._think(make, draft) if thinks else make(draft)
            if draft.changed:
                try:
                    await self._store.commit(draft)
                except Refusal:
                    self._uptime.note_break()
                    raise
                self._runs_elsewhere = False  # until a claim shows otherwise
                self._adopt(draft)
            return answer

        return await self._in_turn(attempt)

    async def player_of(self, token: str | None) -> int | None:
        try:
            player = self.table.player_of(token)
        except Error:
            await self.refresh()  # they may just have joined through another process
            player = self.table.player_of(token)
        if player is not None:
            self.heard_at[player] = time.monotonic()
        return player

    async def welcome(self, token: str | None, polls: bool = False) -> int | None:
        """Brings the table up to date for whoever looks at it, and gives them their seat back."""
        await self.refresh()
        player = await self.player_of(token)
        if player is not None:
            if self.table.people[player].away or self.table.people[player].awaited:
                await self.change(partial(self._come_back, token))
            with suppress(Refusal):  # one can look even while the database takes no writes
                await self._attend(connects=not polls)
        return self.table.player_of(token)  # the seat may have been given up meanwhile

    def _come_back(self, token: str | None, table: Table) -> None:
        table.come_back(table.seat_of(token), now := time.time())
        clock.attend(table, now, self._uptime.since())

    async def _attend(self, connects: bool = False) -> None:
        """Tells the clock that a player is here, if it needs to know."""
        now, due = time.time(), clock.attend_at(self.table)
        if due is None:
            return
        # A clock that ran out before anybody had connected ran out on nobody.
        ran_out = clock.has_run_out(self.table, now)
        since = now if connects and ran_out else self._uptime.since()

        def make(table: Table) -> None:
            clock.attend(table, now := time.time(), max(since, self._uptime.since()))
            if ran_out:
                table.run(now)

        if due <= now or self.table.attended_at < since or clock.step_back(self.table, now):
            await self.change(make, thinks=ran_out)

    async def _attend_for_the_connected(self) -> None:
        if any(watcher.player is not None for watcher in self.watchers):
            await self._attend()
            self._set_clock_timer()

    async def act(self, player: int, decision: int, text: str) -> bool:
        """False if this very action was stored before."""
        action = CONTINUE if text.strip().lower() == CONTINUE else str(Action.parse(text))
        with_bots, holder = self._bots_follow_at_once(), self.table.people[player].token

        def make(table: Table) -> None:
            if table.people[player].token != holder:
                raise Error("wrong_token")
            table.act(player, decision, action, now := time.time())
            clock.attend(table, now, self._uptime.since())
            if with_bots and table.in_hand:
                table.run(now)

        try:
            await self.change(make, thinks=with_bots)
        except Error as refusal:
            past = refusal.code == "past_decision"
            if not past or await self._store.action_of(self.table.id, player, decision) != action:
                raise
            return False
        return True

    def _bots_follow_at_once(self) -> bool:
        """With no pause between them, quick bots' moves share the write of the action before."""
        bots = {person.bot for person in self.table.people if person.bot}
        quick = bool(bots) and _SLOW_BOT not in bots
        return quick and self.table.pace == 0 and self._peers.holds(self._topic)

    def show_to(self, watcher: Watcher) -> None:
        watcher.show(self.table, compact(open_frame(self.table)), again=True)
        self._set_clock_timer()

    def is_idle(self, unused_since: float) -> bool:
        if self._runs_elsewhere:
            return super().is_idle(unused_since if self.heard_at else math.inf)
        return super().is_idle(unused_since) and self.table.due_at() is None

    async def close(self) -> None:
        await super().close()
        self._peers.release(self._topic)

    async def _think(self, make: Callable[[Table], T], draft: Table) -> T:
        if not draft.humans:
            return await self._thinker.think_in_spare_time(partial(make, draft))
        if any(person.bot == _SLOW_BOT for person in draft.people):
            return await self._thinker.think_slowly(partial(make, draft))
        return await self._thinker.think(partial(make, draft))

    async def _read_newer(self) -> Table | None:
        return await self._store.load(self.table.id, self.table.number)

    def _follow(self, newer: Table) -> None:
        """Takes in a change by another process. If nobody is here, that one had better run it."""
        self._adopt(newer)
        if not self.watchers and not self.heard_at:
            self._runs_elsewhere = True
            self._peers.release(self._topic)
            self.set_timers(RETRY_SECONDS)

    def _adopt(self, table: Table) -> None:
        self.latest, moments, table.moments = table, table.moments, []
        seated = [watcher for watcher in self.watchers if watcher.seated]
        for moment in (*moments, table) if seated else ():
            open_text = compact(open_frame(moment))
            for watcher in seated:
                watcher.show(moment, open_text)
        for watcher in seated:
            watcher.pass_on_remarks(table)
        self.set_timers()

    def set_timers(self, at_least: float = 0.0) -> None:
        if self._timer is not None:
            self._timer.cancel()
        due = None if self._closed else self.table.due_at()
        if due is not None:
            if tick := min(_TICK_SECONDS, self.table.pace / 10):
                due += -due % tick
            self._timer = self._wake_at(due, at_least, "run", self._run)
        self._set_clock_timer(at_least)

    def _set_clock_timer(self, at_least: float = 0.0) -> None:
        if self._clock_timer is not None:
            self._clock_timer.cancel()
        if self.table.setup.clock and self.watchers and not self._closed:
            due, chore = clock.attend_at(self.table), self._attend_for_the_connected
            self._clock_timer = (
                None if due is None else self._wake_at(due, at_least, "clock", chore)
            )

    def _wake_at(self, due: float, at_least: float, name: str, chore: Chore) -> asyncio.TimerHandle:
        now = time.time()
        delay = max(at_least, 0 if clock.step_back(self.table, now) else due - now)
        return asyncio.get_running_loop().call_later(delay, self.soon, name, chore)

    async def _run(self) -> None:
        self._runs_elsewhere = not await self._peers.claim(self._topic)
        if self._runs_elsewhere:
            self.set_timers(RETRY_SECONDS)
            return
        before = self.table
        await self.change(self._play_on, thinks=True)
        if self.table is before:  # the timer was early
            self.set_timers()

    def _play_on(self, table: Table) -> None:
        if table.humans:
            table.run(time.time())
        elif not self._closed:  # it may have waited long for its turn
            table.run(time.time(), enough=spare_moment())
