"""Soltherra's round of steps, and how its parts meet the core."""

import re
from typing import Final, final

from mypy_extensions import i64

from stymie.core.errors import StymieError
from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.schema import QuickCheck
from stymie.core.state import HIDDEN, Fighter, Track
from stymie.core.turns import rank
from stymie.games.soltherra.actions import (
    ABANDON,
    ATTACK,
    CAST,
    CONTINUE,
    DISTRACT,
    MOVE,
    TEST,
    spend_step,
    start_objection,
)
from stymie.games.soltherra.attacks import ATTACK_METHOD
from stymie.games.soltherra.distraction import wipe_marks
from stymie.games.soltherra.progress import forget, lose, name_of, spans_rounds
from stymie.games.soltherra.rolls import ROLLING
from stymie.games.soltherra.schema import SoltherraFighter, SoltherraRules
from stymie.games.soltherra.sheet import Sheet, settings, sheet
from stymie.games.soltherra.state import AIMED_AT, DOING, HEALTH, LAYOUT, OWED, PAID


@final
class Soltherra(Game):
    def sheet(self, spec: SoltherraFighter, rules: SoltherraRules) -> Sheet:
        return Sheet(spec, rules)

    def derived_numbers(self, sheet: Sheet) -> dict[str, int]:
        return sheet.numbers()

    def equip(self, fight: Fight, who: Fighter) -> None:
        who[HEALTH] = sheet(who).health

    def limit(self, who: Fighter, track: Track) -> int | None:
        return sheet(who).health

    def action_objection(self, fight: Fight, who: Fighter) -> str:
        return start_objection(fight, who)

    def spend_action(self, fight: Fight, who: Fighter) -> None:
        spend_step(fight, who)

    def went_out(self, fight: Fight, who: Fighter) -> None:
        who[PAID] = 0
        forget(who)

    def survives(self, who: Fighter) -> bool:
        return who[HEALTH] > 0

    def begin_fight(self, fight: Fight) -> None:
        if not fight.listed:
            rank(fight, [sheet(who).wits for who in fight.fighters])

    def steps(self, fight: Fight) -> i64:
        return settings(fight.everyone[0]).steps

    def begin_step(self, fight: Fight) -> None:
        fight.log.tell("Step {n}", n=fight.step, kind="scene")

    def can_only_end(self, fight: Fight, who: Fighter) -> bool:
        return who[PAID] > 0

    def end_turn(self, fight: Fight, who: Fighter, lost: bool) -> None:
        who[PAID] = 0

    def end_round(self, fight: Fight) -> None:
        wipe_marks(fight)
        for who in fight.everyone:
            if not spans_rounds(who, who[DOING]):
                lose(fight, who, "{who}'s {what} is left unfinished, and is lost")

    def doing(self, fight: Fight, who: Fighter) -> str:
        if not who[DOING]:
            return ""
        target = fight.linked(who[AIMED_AT])
        aim = "" if target is None or target[HIDDEN] else f" at {target.name}"
        return f"{who.name}'s {name_of(who)}{aim} needs {who[OWED]} AP"

    def quick_check(self, skill: str, difficulty: int, extras: list[str]) -> QuickCheck:
        if extras:
            raise StymieError(f"A Soltherra roll has nothing to add, such as {extras[0]}.")
        match = re.fullmatch(r"([1-5])(?:\+([0-5]))?", "".join(skill.split()))
        if not match:
            raise StymieError(
                f'Give a Gift of 1 to 5 and a Skill of 0 to 5, such as 4+3, not "{skill}".'
            )
        gifts, skills = {"wits": int(match[1])}, {"charm": int(match[2] or 0)}
        tester = {"name": "A", "side": "a", "gifts": gifts, "skills": skills}
        line = f"A test wits+charm against {difficulty}"
        return QuickCheck([tester, {"name": "B", "side": "b"}], line)


GAME: Final = Soltherra(
    "soltherra",
    "Soltherra",
    rules_model=SoltherraRules,
    fighter_model=SoltherraFighter,
    layout=LAYOUT,
    actions=(DISTRACT, ATTACK, CAST, CONTINUE, ABANDON, MOVE, TEST),
    plain=(ATTACK, CAST, CONTINUE, MOVE),
    attack=ATTACK_METHOD,
    check=ROLLING,
    action=PAID,
    shows_steps=True,
)
