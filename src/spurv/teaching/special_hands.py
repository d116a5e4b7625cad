"""Special hands as people are shown them: what they take, an example, and what they are worth."""

from __future__ import annotations

from spurv.rules.options import SPECIAL
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, is_changed
from spurv.rules.special import Special, example_hands, specials_in
from spurv.teaching.examples import SPECIAL_HANDS
from spurv.teaching.tables import HOUSE_MARK, Row, ScoringTable, condition
from spurv.text.words import Words


def defined_hands(rules: Rules) -> list[Special]:
    """Without seven pairs and thirteen wonders, where only an option turns them on."""
    keys = {name.split(".")[1] for name in rules.settings if name.startswith(SPECIAL)}
    return [special for special in specials_in(rules.settings) if special.key in keys]


def special_table(rules: Rules, words: Words, with_examples: bool = True) -> ScoringTable:
    specials = defined_hands(rules)
    columns = ["won", "fishing"] if any(_is_fished(it, rules) for it in specials) else ["won"]
    rows = []
    for special in specials:
        cells = tuple(worth(special, column, rules, words) for column in columns)
        row = Row(words.pattern(special.pattern), cells)
        if with_examples:
            row = row._replace(note=described(special, rules, words), hand=example(special, rules))
        rows.append(row)
    head = tuple(words(f"guide.column.{column}") for column in ("what", *columns))
    return ScoringTable(head, tuple(rows))


def described(special: Special, rules: Rules, words: Words) -> str:
    """In Markdown: a book's hand in words, and a club's by its definition."""
    takes = f"`{special.tiles}`."
    if _has_the_books_tiles(special, rules):
        own = words.file("guide").get(f"special.{special.key}")
        takes = own or condition(special.key, rules, words)
    return f"{takes} {words(f'guide.melds.{special.melds}')}"


def example(special: Special, rules: Rules) -> str:
    if _has_the_books_tiles(special, rules) and special.key in SPECIAL_HANDS:
        finished = SPECIAL_HANDS[special.key]
        assert finished.win is not None
        return str(finished.hand.plus(finished.win.tile))
    return str(example_hands(special, 1)[0])


def worth(special: Special, column: str, rules: Rules, words: Words) -> str:
    """`column` is `won` or `fishing`."""
    fields = {
        "share": "limit_percent" if column == "won" else "fishing_percent",
        **{
            unit: unit if column == "won" else f"fishing_{unit}"
            for unit in ("points_times", "points", "doubles")
        },
    }
    values = {unit: int(getattr(special, field)) for unit, field in fields.items()}
    values["share"] = (rules.limit or NOTIONAL_LIMIT) * values["share"] // 100
    told = [words(f"guide.worth.{unit}", count=value) for unit, value in values.items() if value]
    settings = [f"{SPECIAL}{special.key}.{field}" for field in fields.values()]
    changed = any(is_changed(rules, name) for name in settings + ["limit"] * bool(values["share"]))
    return ", ".join(told) + HOUSE_MARK * changed if told else "–"


def _is_fished(special: Special, rules: Rules) -> bool:
    fishing = (value for field, value in special._asdict().items() if field.startswith("fishing"))
    return rules.losers_score and any(fishing)


def _has_the_books_tiles(special: Special, rules: Rules) -> bool:
    return f"{SPECIAL}{special.key}.tiles" not in rules.changes
