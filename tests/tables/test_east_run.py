"""A stored table remembers how often East has won (G4)."""

from tests.game.staging import wall_of
from tests.tables.staging import act, reloaded, seated


def test_the_run_outlives_a_restart():
    table = seated(range(4), book="german", most_east_wins=2)
    for _ in range(2):
        table.game.deal(wall_of(east="111222333m456p88s", rules=table.game.rules))
        table = reloaded(table)
        act(table, 0, "win")
    table.game.deal()
    assert table.game.view(None).dealer == 1
