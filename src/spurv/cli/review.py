"""`spurv review`: a player's costliest decisions, with reasons."""

from __future__ import annotations

from typing import Annotated, Any

import typer
from rich.console import Group, RenderableType
from rich.progress import Progress
from rich.text import Text

from spurv.analysis import review as coach
from spurv.analysis.hints import Advice
from spurv.cli import drawing
from spurv.cli.common import JsonOption, LanguageOption, columns, console, language, print_json
from spurv.cli.replay import load_record
from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.text.reasons import word_difference, word_move, word_reason
from spurv.text.words import Words

_LONGEST_BAR = 40


def review(
    file: Annotated[str, typer.Argument(help="A game record.")],
    player: Annotated[
        int, typer.Option(metavar="N", help="Whose decisions to judge. 0 is the first East.")
    ],
    top: Annotated[int, typer.Option(min=0, metavar="N", help="How many mistakes to show.")] = 5,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Show a player's costliest decisions in a recorded game, and what was better."""
    words, screen = language(), console(stderr=True)
    record = load_record(file, words)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task(words("coach.review.working"))
        try:
            judged = coach.review(
                record, player, lambda done, hands: bar.update(task, completed=done, total=hands)
            )
        except Error as error:
            raise error.at(file=file) from None

    if as_json:
        costliest = [
            each.to_json() | {"advice": [advice_json(a, words, record.rules) for a in each.advice]}
            for each in judged.costliest(top)
        ]
        print_json(judged.to_json() | {"costliest": costliest})
        return
    names = drawing.shown_names(record.names)
    for decision in judged.costliest(top):
        console().print(_decision_text(decision, names, words))
    console().print(_summary(judged, names[player], words))


def advice_json(advice: Advice, words: Words, rules: Rules) -> dict[str, Any]:
    """With each reason in words too."""
    reasons = [r.to_json() | {"text": word_reason(r, words, rules)} for r in advice.reasons]
    sentence = word_difference(advice.difference, words, rules)
    difference = advice.difference.to_json() | {"text": sentence}
    return advice.to_json() | {"reasons": reasons, "difference": difference}


def difference_text(advice: Advice, words: Words, rules: Rules) -> RenderableType:
    return Text(word_difference(advice.difference, words, rules, drawing.faces))


def advice_text(advice: Advice, words: Words, rules: Rules, label: str = "") -> RenderableType:
    move = word_move(advice.action, words, drawing.faces)
    title = words("coach.worth", move=move, points=f"{advice.expected:+.1f}")
    reasons = [("-", word_reason(reason, words, rules)) for reason in advice.reasons]
    outcomes = [
        (f"{points:+.1f}", f"{chance:.1%}", words(f"coach.outcome.{ending}"))
        for ending, chance, points in advice.outcomes
    ]
    return Group(
        Text(f"{label} {title}".strip(), "bold"),
        drawing.indented(columns(outcomes, "rrl")),
        drawing.indented(columns(reasons, "ll")),
    )


def _decision_text(decision: coach.Decision, names: list[str], words: Words) -> RenderableType:
    view, offer = decision.view, decision.view.offer
    parts = [drawing.table_text(view, names, words), drawing.own_tiles(view)]
    if offer is not None and offer.tile is not None:
        tile = drawing.face(offer.tile)
        parts.append(words("coach.review.offer", name=names[offer.player], tile=tile))
    return Group(
        *parts,
        advice_text(decision.advice_for_played, words, view.rules, words("coach.review.played")),
        advice_text(decision.advice[0], words, view.rules, words("coach.review.better")),
        difference_text(decision.advice_for_played, words, view.rules),
        Text(words("coach.review.cost", points=f"{decision.loss:.1f}"), "bold red"),
        "",
    )


def _summary(judged: coach.Review, name: str, words: Words) -> RenderableType:
    mistakes = sum(decision.mistake for decision in judged.decisions)
    if not mistakes:
        return Text(words("coach.review.faultless", name=name, count=len(judged.decisions)))
    losses = judged.loss_by_hand
    chart = [
        (str(hand), f"{loss:.1f}", "#" * round(_LONGEST_BAR * loss / max(losses)))
        for hand, loss in enumerate(losses, 1)
    ]
    header = words("coach.review.hand"), words("coach.review.lost"), ""
    total = words(
        "coach.review.total",
        name=name,
        count=mistakes,
        decisions=len(judged.decisions),
        points=f"{judged.total_loss:.1f}",
    )
    return Group(columns(chart, "rrl", header), "", Text(total, "bold"))
