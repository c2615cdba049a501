"""Questions about a fight that has not begun, whose initiative or first card is yet to come."""

from dataclasses import replace
from functools import partial

from stymie.core.errors import IllegalLineError
from stymie.core.state import Fighter
from stymie.files.encounters import Encounter
from stymie.referee.language.names import fighter_named
from stymie.referee.queries.odds_setup import line_position
from stymie.referee.referee import Checkpoint, Referee
from stymie.referee.session.engine import Engine
from stymie.referee.session.snapshot import Action, Seat, Snapshot, name_state
from stymie.referee.session.working_copy import WorkingCopy
lazy from stymie.analysis.advice import Candidate
lazy from stymie.analysis.openings import Openings
lazy from stymie.analysis.playouts import seed_from
lazy from stymie.referee.visibility import placeholder_foes

LISTED_ORDER_NOTE = (
    "The fight has not begun, so these odds take turns in the listed order, with no initiative "
    "roll or card. Those could change them."
)


def opens_with_dice_or_card(encounter: Encounter) -> bool:
    """Whether dice or a card come before the first turn."""
    working = WorkingCopy.opening(encounter, "", manual=True)
    return not working.fight.listed and bool(working.snapshot.drawn or not working.fight.step)


def in_listed_order(encounter: Encounter) -> Referee:
    """For the odds of one action only: the rest of the fight would be another game."""
    return Referee.start(encounter.with_rules(order="listed"), manual=True, seed=0)


def with_listed_order_odds(candidates: list[Candidate], encounter: Encounter) -> list[Candidate]:
    """So that advice gives the same chances for an action as odds do."""
    plain = in_listed_order(encounter)
    return [
        replace(each, odds_position=partial(line_position, plain, each.line)) for each in candidates
    ]


def openings_on(engine: Engine, first: str, seed: int) -> Openings:
    fight = engine.fight
    unbegun = Engine(engine.encounter).fight.copy_state()
    who = fighter_named(fight.fighters, first)
    return Openings(fight, unbegun, who, seed_from(f"openings {seed}"))


def first_mover(encounter: Encounter, named: str | None, seat: Seat | None) -> Fighter:
    """The fighter named, or else the first listed whom the asker plays."""
    working = WorkingCopy.opening(encounter, "", manual=True)
    working.seat = seat
    asked = working.visible if named is None else [fighter_named(working.visible, named)]
    able = [who for who in asked if working.owns(who) and not who.out]
    if not able or working.fight.over:
        subject = "No fighter has anything" if named is None else f"{asked[0].name} has nothing"
        raise IllegalLineError(f"{subject} to decide now.")
    return able[0]


def begun_by(encounter: Encounter, first: str, seed: int) -> Referee:
    """One of the openings, in which to list that fighter's options."""
    some = openings_on(Engine(encounter), first, seed)
    some.fight.restore(some.state(0))
    snapshot = Snapshot(action=Action(start=name_state(some.fight)), manual=True)
    return Checkpoint(encounter.data(), snapshot.model_dump_json(), encounter.tactics).open()


def known_to(
    seat: Seat, encounter: Encounter, first: str, effort: float, notes: list[str]
) -> Encounter:
    """With stand-ins, chosen before any initiative, since a secret can change how that falls."""
    listed = begun_by(encounter.with_rules(order="listed"), first, seed=0)
    known = placeholder_foes.for_advice(listed.seen_by(seat), effort, notes).engine.encounter
    return known.with_rules(order=dict(encounter.rules)["order"])


def assumption(first: str) -> str:
    return (
        f"The fight has not begun, so it is assumed that {first} moves first. Any other "
        "initiative and every card are left to luck, as in simulate, which does not assume that. "
        "The chances at once are those before any card."
    )
