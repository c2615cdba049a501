"""A roll of a Gift + Skill, against a number of successes."""

from typing import Final, cast

from mypy_extensions import i64

from stymie.core.combat.checks import Aim, Check, Method
from stymie.core.fight import Fight
from stymie.core.moves import Technique
from stymie.core.state import Fighter
from stymie.games.soltherra.schema import read_pairing
from stymie.games.soltherra.sheet import Pairing, sheet


class Rolling(Method):
    def skill_mistake(self, name: str) -> str:
        try:
            read_pairing(name)
        except ValueError as error:
            return f"{error}."
        return ""

    def skill(self, who: Fighter, name: str) -> Technique:
        return Pairing(read_pairing(name), sheet(who).spec)

    def pairing(self, technique: Technique) -> Pairing:
        return cast(Pairing, technique)

    def roll(self, fight: Fight, check: Check) -> None:
        self.reroll(fight, check)

    def reroll(self, fight: Fight, check: Check) -> None:
        pairing = self.pairing(check.first_aim.technique)
        check.dice = fight.roll(check.doer, pairing.dice, pairing.ratings)

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return fight.log.plus(check.dice, "successes")


ROLLING: Final = Rolling()
