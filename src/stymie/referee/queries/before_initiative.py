"""Sets up odds and advice for a fight whose initiative or first card is yet to come."""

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
    if dict(encounter.rules)["order"] == "listed":
        return False
    working = WorkingCopy.opening(encounter, "", manual=True)
    return bool(working.snapshot.drawn or not working.fight.step)


def in_listed_order(encounter: Encounter) -> Referee:
    """The fight without initiative. Use it for one action only, as later turns would differ."""
    return Referee.start(encounter.with_rules(order="listed"), manual=True, seed=0)


def with_listed_order_odds(candidates: list[Candidate], encounter: Encounter) -> list[Candidate]:
    """Take each action's chances from the listed order, so that advice agrees with odds."""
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
    """The encounter with placeholder foes, chosen before initiative, which secrets can affect."""
    listed = begun_by(encounter.with_rules(order="listed"), first, seed=0)
    known = placeholder_foes.for_advice(listed.seen_by(seat), effort, notes).engine.encounter
    return known.with_rules(order=dict(encounter.rules)["order"])


def assumption(first: str) -> str:
    return (
        f"The fight has not begun, so it is assumed that {first} moves first. Any other "
        "initiative and every card are left to luck, as in simulate, which does not assume that. "
        "The chances at once are those before any card."
    )
