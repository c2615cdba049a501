"""Announcing who has gained a condition or gone out, once what caused it is over."""

from stymie.core.combat.moments import SUFFERED, WENT_OUT
from stymie.core.events import Deed
from stymie.core.fight import OUT_NEWS, Fight
from stymie.core.state import HAS_NEWS_AT, Slot


def has_news(fight: Fight) -> bool:
    return fight.cells[HAS_NEWS_AT] != 0


def announce_news(fight: Fight) -> None:
    if has_news(fight):
        _announce_all(fight)


def forget_news(fight: Fight) -> None:
    """What the GM changes between actions is not announced."""
    if has_news(fight):
        fight.cells[HAS_NEWS_AT] = 0
        for who in fight.everyone:
            who[_news_slot(fight)] = 0


def _news_slot(fight: Fight) -> Slot:
    slot = fight.game.layout.news
    assert slot is not None
    return slot


def _announce_all(fight: Fight) -> None:
    slot = _news_slot(fight)
    while bearers := [who for who in fight.fighters if who[slot]]:
        who = bearers[0]
        news, who[slot] = who[slot], 0
        for place, condition in enumerate(fight.game.layout.watched):
            if news & (2 * OUT_NEWS << place) and who[condition]:
                gain = Deed(who, None, condition.names[who[condition] - 1])
                gain.puts_out = condition.puts_out
                fight.announce(SUFFERED, gain)
        if news & OUT_NEWS and who.out:
            fall = Deed(who, None, "")
            fall.puts_out = True
            fight.announce(WENT_OUT, fall)
    fight.cells[HAS_NEWS_AT] = 0
