"""The metrics as Prometheus reads them. Imported at its first visit, so the start is no slower."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from prometheus_client import PROCESS_COLLECTOR, CollectorRegistry, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from starlette.responses import Response

from spurv.server.tables.open_tables import OpenTables
from spurv.server.tables.thinking import EXPERT_THREAD

_USUAL_REFUSALS: Final = (
    "database_away",
    "too_busy",
    "too_many_connections",
    "too_many_requests",
    "too_many_tables",
)
"""Shown from the start: an alert cannot see a rise in a counter that was not there before."""


def exposition(tables: OpenTables) -> Response:
    registry = CollectorRegistry()
    registry.register(_Readings(tables))
    registry.register(PROCESS_COLLECTOR)
    return Response(generate_latest(registry), media_type="text/plain; version=0.0.4")


class _Readings(Collector):
    def __init__(self, tables: OpenTables) -> None:
        self._tables = tables

    def collect(self) -> Iterator[Metric]:
        site = self._tables.site
        requests = CounterMetricFamily("spurv_requests", "Answered.", labels=["route", "status"])
        for (route, status), count in sorted(site.metrics.requests.items()):
            requests.add_metric([route, str(status)], count)
        yield requests

        refusals = CounterMetricFamily("spurv_refusals", "With 429 or 503.", labels=["code"])
        for code in sorted({*_USUAL_REFUSALS, *site.metrics.turned_away}):
            refusals.add_metric([code], site.metrics.turned_away[code])
        yield refusals

        actions = site.metrics.actions
        yield HistogramMetricFamily(
            "spurv_action_seconds",
            "From reading an action to having stored or refused it.",
            buckets=actions.buckets(),
            sum_value=actions.seconds,
        )
        yield GaugeMetricFamily("spurv_tables", "In memory.", len(self._tables.rooms))
        yield GaugeMetricFamily("spurv_connections", "Open WebSockets.", site.connections)

        queued = GaugeMetricFamily("spurv_queued_jobs", "Expensive work.", labels=["queue"])
        queued.add_metric(["expert"], EXPERT_THREAD._work_queue.qsize())
        queued.add_metric(["worker"], site.queued)
        yield queued
