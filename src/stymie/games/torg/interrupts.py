"""A waiting fighter's chance to act before a foe rolls."""

from typing import Final, final

from stymie.core.combat.checks import new_check
from stymie.core.combat.moments import ATTACK_BEGUN
from stymie.core.combat.reactions import Prompt, Reaction
from stymie.core.combat.rolling import make_check, make_roll
from stymie.core.events import Event
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.games.torg.attacks import HELD_ACTION_PENALTY, STRIKES
from stymie.games.torg.defense import is_holding
from stymie.games.torg.sheet import ability
from stymie.games.torg.skill_tests import TESTING, Testing
from stymie.games.torg.skills import DEXTERITY
from stymie.games.torg.state import WAITING

REFLEXES: Final = Testing()  # the attacker's Dexterity total, which the interrupter must reach


@final
class _Interrupt(Reaction):
    def objection(self, fight: Fight, move: Move) -> str:
        return "" if is_holding(fight, move.who) else "they are not waiting"

    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        return (
            "they have tried" if event.times_said(self, move.who) else self.objection(fight, move)
        )

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        who, attacker = move.who, event.doer
        theirs = ability(attacker, DEXTERITY)
        dn = make_roll(fight, new_check(fight, REFLEXES, attacker, "Dexterity contest", theirs))
        own = ability(who, DEXTERITY)
        contest = new_check(fight, TESTING, who, "interrupt", own, dn, opponent=attacker)
        contest.add_bonus(HELD_ACTION_PENALTY, "waited")
        if make_check(fight, contest).success:
            action = fight.ask(Question("the held action", STRIKES, who))
            if action is not None:
                fight.perform(action)


INTERRUPT: Final[Verb] = _Interrupt(
    "interrupt", summary="When waiting, and a foe is about to roll: win a Dexterity contest to act."
)


@final
class _Interrupting(Prompt):
    def asks(self, fight: Fight, event: Event, who: Fighter) -> bool:
        return who.can_target(event.doer) and not who.out

    def describe(self, fight: Fight, event: Event) -> str:
        return f"{event.doer.name} is about to roll"

    def handle(self, fight: Fight, event: Event) -> bool:
        for fighter in fight.everyone:
            if fighter[WAITING]:
                return self.offer_to_all(fight, event, None)
        return False


INTERRUPTING: Final = _Interrupting("interrupt", (INTERRUPT,), ATTACK_BEGUN)
