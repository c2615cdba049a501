"""Priorities in a file, and tactics written in Python."""

import pytest
from parties import PARTY_FIGHTS
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.core.tactics import by_tactics
from stymie.referee.language.parser import spell


def said(fight):
    """What the tactics would say now."""
    draft = fight.referee.working_copy()
    move = by_tactics(draft.fight, draft.pause.question)
    return move and f"{move.who.name} {spell(draft.fight, move)}"


def gang(**keys):
    foes = villain("Thug", kind="ordinary", count=2), villain("Boss")
    return torg(gunner("Ana", tactic="weakest", **keys), *foes)


def test_the_first_priority_that_can_be_followed_is():
    assert said(gang()) == "Ana attack Thug 1 with gun"
    wishes = {"priorities": "taunt the Boss, focus Thug 2"}
    assert said(gang(**wishes)) == "Ana taunt Boss"
    assert said(gang(**wishes).say("remove Boss")) == "Ana attack Thug 2 with gun"


def test_never_forbids_a_verb_or_a_target():
    assert said(gang(priorities=["never attack Thug"])) == "Ana attack Boss with gun"

    def uses(**keys):
        ana = gunner("Ana", possibilities=5, skills={"reality": 9}, **keys)
        cast = ana, gunner("Boss", "villains", damage=16)
        return stymie.simulate(torg(*cast).encounter, 30, seed=1, workers=1).uses

    assert "soak" in uses()
    assert "soak" not in uses(priorities=["never soak"])


def test_protect_takes_a_reaction_that_the_tactic_would_not():
    def fight(**keys):
        cast = villain("Boss"), hero("Ana"), hero("Bo", tactic="damage-only", **keys)
        return Scripted("d616", *cast).say("Boss attack Ana")

    assert said(fight()) is None
    assert said(fight(priorities=["protect Ana"])) == "Bo interpose"


def test_protect_goes_for_the_foe_nearest_the_ward():
    def fight(**keys):
        foes = villain("Far", kind="ordinary", at=[1, 0]), villain("Near", dexterity=20, at=[9, 9])
        return torg(gunner("Bo", skill=9, at=[0, 0], **keys), hero("Ana", at=[9, 8]), *foes)

    assert said(fight()) == "Bo attack Far with gun"
    assert said(fight(priorities=["protect Ana"])) == "Bo attack Near with gun"


@pytest.mark.parametrize(
    ("priority", "cause"),
    [
        ("tuant Boss", "Did you mean taunt?"),
        ("taunt Bos", "Did you mean Boss?"),
        ("protect Boss", "takes an ally"),
        ("focus Ana", "takes a foe"),
        ("never", "not an option"),
    ],
)
def test_a_priority_that_means_nothing_is_refused(priority, cause):
    with pytest.raises(stymie.EncounterError, match=f'"Ana": priorities: .*{cause}'):
        gang(priorities=[priority])


@pytest.mark.once
@pytest.mark.parametrize("name", PARTY_FIGHTS)
def test_any_priority_leaves_play_legal_and_finite(name):
    encounter = stymie.load(name)
    data = encounter.data()
    verbs = [
        verb.name
        for verb in encounter.game.verbs
        if not (verb.by_gm or verb.late or verb.any_time or verb.form == "TEXT")
    ]
    wishes = [*verbs, *(f"never {verb}" for verb in verbs), "protect heroes", "focus villains"]
    for wish in wishes:
        cast = [
            each | {"priorities": [wish] * (each["side"] == "heroes")} for each in data["fighter"]
        ]
        changed = stymie.Encounter.from_data(data | {"fighter": cast})
        assert stymie.simulate(changed, 5, seed=1, workers=1).actions > 0


def ambush():
    """Keen hits half the time. It has one blow if it is struck first, and otherwise two."""
    sure = {"hp": 1, "attack": 13, "damage": "1"}
    foes = (
        villain("Idle", **sure | {"attack": -9}),
        villain("Keen", **sure | {"attack": 3, "hp": 2}),
    )
    return Scripted("d20", hero("A", tactic="weakest", **sure), *foes).encounter


def test_a_function_is_followed_by_every_analysis_and_in_workers():
    def last_first(choice):
        return choice.option("attack", choice.foes[-1])

    encounter = ambush().with_tactic("A", last_first)
    assert stymie.solve(ambush()).wins["heroes"] == pytest.approx(0.25)
    assert stymie.solve(encounter).wins["heroes"] == pytest.approx(0.5)
    assert stymie.solve(stymie.play(encounter)).wins["heroes"] == pytest.approx(0.5)
    alone, shared = (stymie.simulate(encounter, 2000, seed=1, workers=n).wins for n in (1, 2))
    assert alone == shared
    assert alone["heroes"].rate > 0.45


def test_a_function_reads_tracks_and_can_do_nothing():
    def spares_the_hurt(choice):
        return choice.nothing() if choice.level(choice.foes[0], "hp") == 1 else None

    assert stymie.solve(ambush().with_tactic("heroes", spares_the_hurt)).wins["heroes"] == 0


@pytest.mark.parametrize(
    ("tactic", "cause"),
    [
        (lambda choice: "attack", "returned 'attack'"),
        (lambda choice: choice.option("atack"), "Did you mean attack"),
        (lambda choice: choice.level(choice.who, "mana"), "no track or condition"),
        ("smart", "takes a function"),
    ],
)
def test_a_mistaken_function_is_told_why(tactic, cause):
    with pytest.raises(stymie.StymieError, match=cause):
        stymie.solve(ambush().with_tactic("A", tactic))
