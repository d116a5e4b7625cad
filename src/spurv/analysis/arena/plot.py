"""Draws the arena's figures with their intervals."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from spurv.analysis.arena.figures import Ratio
from spurv.files import write_whole


def save_plot(
    path: Path,
    title: str,
    names: Sequence[str],
    panels: Mapping[str, tuple[Sequence[Ratio], float]],
) -> None:
    """`panels` holds, by heading, a figure for each bot and the factor to show it by."""
    image = io.BytesIO()
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure(figsize=(3 * len(panels), 1.3 + 0.45 * len(names)), layout="constrained")
        figure.suptitle(title)
        row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
        for axes, (heading, (ratios, factor)) in zip(row, panels.items(), strict=True):
            for at, ratio in enumerate(ratios):
                if ratio.mean is not None:
                    error = None if ratio.interval is None else ratio.interval * factor
                    axes.errorbar(ratio.mean * factor, at, xerr=error, fmt="o", c="C0", capsize=4)
            axes.axvline(0, color="grey", linewidth=0.8)
            axes.set_xlabel(heading)
            axes.grid(axis="x", alpha=0.3)
            axes.spines[["top", "right"]].set_visible(False)
        row[0].set_yticks(range(len(names)), names)
        row[0].set_ylim(len(names) - 0.5, -0.5)
        figure.savefig(image, format=path.suffix[1:].lower(), dpi=150)
    write_whole(path, image.getvalue())
