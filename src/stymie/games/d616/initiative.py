"""Initiative, and who earns the bonus round."""

from typing import final

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.state import Fighter
from stymie.core.turns import rank
from stymie.games.d616.checks import Check, use_edge
from stymie.games.d616.dice import DICE, ULTIMATE, is_fantastic
from stymie.games.d616.sheet import VIGILANCE, score, sheet
from stymie.games.d616.state import BONUS_ROUND, EARLY, FREE_M, SURPRISED


@final
class Initiative(Check):
    """It has no TN, so it neither succeeds nor fails."""

    def __init__(self, who: Fighter) -> None:
        super().__init__(who, "initiative", VIGILANCE, None)
        self.takes_karma = False

    def lowest_tn(self) -> i64:
        return 0

    def judge(self, fight: Fight, final: bool) -> i64:
        if not final:
            return 0
        total = self.total(fight)
        fight.log.explain(self.roller, self.purpose, None, total)
        return total


def roll_initiative(fight: Fight) -> None:
    """Everyone rolls, and then those with an edge use it."""
    checks = [Initiative(who) for who in fight.fighters]
    for check in checks:
        check.dice = fight.roll(check.roller, DICE, check.purpose)
    for check in checks:
        if sheet(check.roller).initiative_edge:
            check.edges = 1
            if (move := fight.ask(check)) is not None:
                use_edge(fight, check, move)
    rank(fight, [_standing(fight, check) for check in checks])
    for check in checks:
        who = check.roller
        if is_fantastic(check.dice) and not who[SURPRISED] and not who.out:
            fight[BONUS_ROUND] = who[EARLY] = 1
            who[FREE_M] = int(check.dice == ULTIMATE)


def _standing(fight: Fight, check: Initiative) -> int:
    """The total, with each way of breaking a tie as a lesser digit."""
    who = check.roller
    standing = 2 * check.judge(fight, final=True) + int(is_fantastic(check.dice))
    standing = 1000 * standing + score(who, VIGILANCE)
    return 2 * standing + int(who.side == fight.party)
