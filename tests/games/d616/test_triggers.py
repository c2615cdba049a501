"""A fighter with two reactions uses only one of them on a trigger."""

import pytest
from empowered import Empowered, power
from scripted import Scripted, hero, villain

OWL = {"teams": ["Owls"], "health": 50}
PLAIN = {"health": 50, "reactions": 0}


def owls(toml="", foe_first=False):
    party = [hero("Ida", reactions=0, **OWL), hero("Jun", reactions=2, **OWL)]
    foes = [villain("Rook", **PLAIN)]
    return Empowered("d616", toml, *(foes + party if foe_first else party + foes))


def test_each_teammate_helps_a_check_once():
    party = hero("Ida", **OWL), hero("Jun", reactions=2, **OWL), hero("Kit", **OWL)
    fight = Scripted("d616", *party, villain("Rook", **PLAIN))
    fight.say("Ida check ego against 17", "roll 1 2 1", "Jun help-teammate", "Ida edge 1", "roll 2")
    assert (fight.offers("Jun"), fight.offers("Kit")) == ([], ["help-teammate"])
    fight.refuses("Jun help-teammate", "already reacted").say("pass")
    assert fight.say("Ida check ego against 17", "roll 1 2 1").offers("Jun") == ["help-teammate"]


def test_odds_and_tactics_count_one_help():
    def party(reactions):
        return Scripted(
            "d616",
            hero("Ida", **OWL),
            hero("Jun", reactions=reactions, **OWL),
            villain("Rook", **PLAIN),
        )

    one, two = (party(n).odds("Ida check ego against 12", react=True) for n in (1, 2))
    assert two.outcomes == pytest.approx(one.outcomes)
    assert (
        1
        < two.after["Jun"].mean["reactions"]
        == pytest.approx(one.after["Jun"].mean["reactions"] + 1)
    )


def test_a_power_and_help_teammate_share_the_failed_check():
    toml = power('when = "fails"; whose = "ally"; effects = [{ modifier = 1 }]')
    fight = owls(toml).say("Ida check ego against 17", "roll 1 2 1")
    fight.say("Jun help-teammate", "Ida edge 1", "roll 2")
    assert (fight.asked, fight["Jun"]["reactions"]) == (["Ida"], 1)
    fight.say("Ida check ego against 17", "roll 1 2 1", "Jun pass", "Jun zap")
    assert (fight.check, fight.asked) == ((5, "failure"), ["Ida"])


@pytest.mark.parametrize(
    ("when", "effect", "faces"),
    [
        ("is-attacked", "modifier = -1", None),
        ("takes-damage", "reduce = 1", "5 5 5"),
        ("is-hit", 'apply = "prone"', "5 5 5"),
        ("is-missed", 'apply = "prone"', "1 2 1"),
    ],
)
@pytest.mark.parametrize(("free", "left"), [("false", []), ("true", ["zing"])])
def test_two_powers_share_a_moment_unless_one_is_free(when, effect, faces, free, left):
    keys = f'when = "{when}"; effects = [{{ {effect} }}]'
    toml = power(keys) + power(f"{keys.replace('prone', 'blinded')}; free = {free}", "Zing")
    fight = Empowered("d616", toml, villain("Rook", **PLAIN), hero("Jun", reactions=2, **OWL))
    fight.say("Rook attack Jun", *[f"roll {faces}"] * bool(faces))
    assert fight.offers("Jun") == ["zap", "zing"]
    assert (fight.say("Jun zap").offers("Jun"), fight["Jun"]["reactions"]) == (left, 1)


def test_two_moments_of_one_attack_are_two_triggers():
    toml = power('when = "is-attacked"; effects = [{ modifier = -1 }]')
    toml += power('when = "takes-damage"; effects = [{ reduce = 2 }]', "Zing")
    fight = Empowered("d616", toml, villain("Rook", **PLAIN), hero("Jun", reactions=2, **OWL))
    fight.say("Rook attack Jun", "Jun zap", "roll 5 5 5", "Jun zing")
    assert (fight["Jun"]["health"], fight["Jun"]["reactions"]) == (47, 0)


def test_becoming_the_target_is_a_new_trigger():
    toml = power('when = "is-attacked"; effects = [{ modifier = -1 }]')
    fight = owls(toml, foe_first=True).say("Rook attack Ida", "Jun interpose")
    assert fight.offers("Jun") == ["zap"]


def test_being_grabbed_takes_one_reaction_until_they_return():
    fight = owls(foe_first=True).say("Rook grab Jun", "pass", "roll 5 5 5")
    fight.say("Jun escape", "roll 1 2 1").refuses("Jun escape", "already reacted")
    fight.say("end round", "Jun escape", "roll 5 5 5")
    assert fight["Jun"]["conditions"] == []


def test_a_power_and_escape_share_the_grab():
    toml = power('when = "is-grabbed"; effects = [{ apply = "prone" }]')
    fight = owls(toml, foe_first=True).say("Rook grab Jun", "pass", "roll 5 5 5", "Jun zap")
    assert fight.asked == ["Rook"]
    fight.refuses("Jun escape", "already reacted")
