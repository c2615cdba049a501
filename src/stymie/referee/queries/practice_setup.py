"""The fight that is practised for an encounter: the same one, whatever the order of its file."""

from dataclasses import replace

from stymie.analysis.playouts import PairedRandomTable
from stymie.core.position import Position
from stymie.core.turns import act
from stymie.files.encounters import Encounter
from stymie.referee.queries.odds_setup import position_maker

_OPENINGS = 4  # enough to show whether initiative is rolled


def practice_position(encounter: Encounter) -> Position:
    """Practice is sensitive to the least change, such as which of two fighters is asked first.

    So its fighters stand in the order of their turns if that is fixed, and otherwise by name.
    """
    position = position_maker(encounter)()
    fight, orders = position.fight, set[tuple[str, ...]]()
    table = PairedRandomTable(fight)
    for seed in range(_OPENINGS):
        table.begin(seed)
        position.rewind(table)
        act(fight)
        orders.add(tuple(who.name for who in fight.order()))
    is_fixed = len(orders) == 1 and not fight.game.order_is_free(fight)
    names = orders.pop() if is_fixed else sorted(orders.pop())
    specs = {spec.name: spec for spec in encounter.fighters}
    fighters, party = tuple(specs[name] for name in names), encounter.possible_parties()[0]
    return position_maker(replace(encounter, fighters=fighters, party=party))()
