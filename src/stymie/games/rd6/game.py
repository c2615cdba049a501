"""Rd6's round, and how its parts meet the core."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.errors import StymieError
from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.schema import QuickCheck
from stymie.core.state import Fighter, Track
from stymie.core.turns import rank
from stymie.games.rd6.actions import FIX, RECOVER, RESIST, TEST, settle_fatigue_and_stun
from stymie.games.rd6.attacks import ATTACK, ATTACKING
from stymie.games.rd6.defense import DEFEND, DEFENDING, DEFENSES, forget_lapsed_guards
from stymie.games.rd6.harm import WOUNDS_TO_FALL, review_wounds, roll_against_dying
from stymie.games.rd6.interaction import INTERACTIONS, ROLEPLAY, ROW
from stymie.games.rd6.rolls import ACTION_TEST, SPEND, throw
from stymie.games.rd6.schema import Rd6Fighter, Rd6Rules
from stymie.games.rd6.sheet import Sheet, settings, sheet
from stymie.games.rd6.state import CHARACTER_POINTS, DEAD, FALLEN, LAYOUT, LOSE_TURN, USED, WOUNDS
from stymie.games.rd6.turn import ACTIONS, MOVE, action_objection, reset_turn


@final
class Rd6(Game):
    def sheet(self, spec: Rd6Fighter, rules: Rd6Rules) -> Sheet:
        return Sheet(spec, rules)

    def derived_numbers(self, sheet: Sheet) -> dict[str, int]:
        return sheet.ranks

    def equip(self, fight: Fight, who: Fighter) -> None:
        who[CHARACTER_POINTS] = sheet(who).character_points

    def vitality(self, who: Fighter) -> i64:
        return WOUNDS_TO_FALL - who[WOUNDS]

    def limit(self, who: Fighter, track: Track) -> int | None:
        return WOUNDS_TO_FALL if track is WOUNDS else None

    def review(self, fight: Fight, who: Fighter) -> None:
        review_wounds(fight, who)

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return action_objection(who)

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        who[USED] += 1

    def went_out(self, fight: Fight, who: Fighter) -> None:
        reset_turn(who)

    def survives(self, who: Fighter) -> bool:
        return who[FALLEN] != DEAD

    def begin_fight(self, fight: Fight) -> None:
        if not fight.listed:
            rank(fight, [_initiative(fight, who) for who in fight.fighters])

    def begin_turn(self, fight: Fight, who: Fighter) -> None:
        forget_lapsed_guards(who)

    def end_turn(self, fight: Fight, who: Fighter, lost: bool) -> None:
        if not lost:
            settle_fatigue_and_stun(fight, who)
        reset_turn(who)

    def end_round(self, fight: Fight) -> None:
        roll_against_dying(fight)

    def quick_check(self, skill: str, difficulty: int, extras: list[str]) -> QuickCheck:
        for extra in extras:
            if extra != "spend":
                raise StymieError(f'A test has no "{extra}". Each "spend" is a Character Point.')
        code = f"{skill}D" if skill.isdecimal() else skill
        tester = {"name": "A", "side": "a", "presence": code, "character_points": len(extras)}
        return QuickCheck(
            [tester, {"name": "B", "side": "b"}],
            f"A test presence against {difficulty}",
            ["A spend"] if extras else [],
        )


def _initiative(fight: Fight, who: Fighter) -> int:
    used, log = sheet(who).initiative, fight.log
    rolled = throw(fight, who, settings(who).sums.pools, used.dice, "initiative")
    total = log.plus(rolled, "dice") + log.plus(used.pips, "pips")
    log.explain(who, "initiative", None, total)
    return total


GAME: Final = Rd6(
    "rd6",
    "Rd6",
    rules_model=Rd6Rules,
    fighter_model=Rd6Fighter,
    layout=LAYOUT,
    actions=(
        *INTERACTIONS,
        ATTACK,
        ACTIONS,
        RESIST,
        RECOVER,
        FIX,
        *DEFENSES,
        MOVE,
        *ROLEPLAY,
        TEST,
    ),
    reactions=(DEFEND, SPEND, ROW),
    plain=(ATTACK, ACTIONS, FIX, MOVE),
    lost_turn=LOSE_TURN,
    handlers=(DEFENDING,),
    attack=ATTACKING,
    check=ACTION_TEST,
    action=USED,
)
