"""The forum game's round, and how its parts meet the core."""

from typing import Final, final

from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.state import DOWN, OUT, REMOVED, Fighter, Track
from stymie.core.turns import rank
from stymie.games.forum.acts import TOO_FEW_ACTS, can_attack, refund
from stymie.games.forum.attacks import ATTACK, ATTACKING, GROUP_ATTACK, JOIN_IN
from stymie.games.forum.dice import Percentile
from stymie.games.forum.interrupts import CHOICES, INTERRUPT
from stymie.games.forum.positions import BREAK_AWAY, MOVE, REGROUP, describe_groups, take_position
from stymie.games.forum.reactions import REACTIONS
from stymie.games.forum.schema import ForumFighter, ForumRules
from stymie.games.forum.sheet import Sheet, settings, sheet
from stymie.games.forum.state import ACTS, HP, LAYOUT, NOTHING, PENDING, SPEED
from stymie.games.forum.typed import RESULTS


@final
class Forum(Game):
    def sheet(self, spec: ForumFighter, rules: ForumRules) -> Sheet:
        return Sheet(spec, rules)

    def derived_numbers(self, sheet: Sheet) -> dict[str, int]:
        return {f"stats.{name}": value for name, value in sheet.stats.items()}

    def equip(self, fight: Fight, who: Fighter) -> None:
        for track in LAYOUT.tracks:
            fresh = settings(who).acts if track is ACTS else getattr(sheet(who).spec, track.name)
            who[track] = fresh
        take_position(fight, who)

    def limit(self, who: Fighter, track: Track) -> int | None:
        if track is ACTS:
            return settings(who).acts
        return sheet(who).spec.hp if track is HP else None

    def review(self, fight: Fight, who: Fighter) -> None:
        if not who[HP] and not who.out:
            fight.take_out(who)
            _call_off(fight, who)
        elif who[HP] and who[OUT] == DOWN:
            fight.bring_back(who)

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return "" if can_attack(who) else TOO_FEW_ACTS

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        fight.adjust(who, ACTS, -settings(who).attack_cost)

    def went_out(self, fight: Fight, who: Fighter) -> None:
        who[PENDING] = NOTHING
        if who[OUT] == REMOVED:
            _call_off(fight, who)

    def survives(self, who: Fighter) -> bool:
        return who[HP] > 0

    def begin_fight(self, fight: Fight) -> None:
        if not fight.listed:
            rank(fight, [who[SPEED] for who in fight.fighters])

    def begin_round(self, fight: Fight) -> None:
        for who in fight.everyone:
            if not who.out:
                who[ACTS] = settings(who).acts

    def scene(self, fight: Fight) -> str:
        return describe_groups(fight)


def _call_off(fight: Fight, gone: Fighter) -> None:
    """The GM cuts an action short by putting out whoever began it, or the last of a side."""
    fight.judge()
    if gone is fight.actor or fight.over:
        for who in fight.everyone:
            if who[PENDING]:
                refund(fight, who, "the attack was called off")


GAME: Final = Forum(
    "forum",
    "The Interrupt game",
    rules_model=ForumRules,
    fighter_model=ForumFighter,
    layout=LAYOUT,
    actions=(ATTACK, GROUP_ATTACK, REGROUP, BREAK_AWAY, MOVE),
    reactions=(JOIN_IN, INTERRUPT, *CHOICES, *REACTIONS, *RESULTS),
    plain=(ATTACK, MOVE),
    attack=ATTACKING,
    check=Percentile(),
    action=ACTS,
)
