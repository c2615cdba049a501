"""Advice, odds, the buttons and simulation describe one game, and their figures agree."""

import math
import random
import re
from decimal import Decimal

import pytest
from scripted import Scripted, gunner, hero, torg, villain

import stymie
from stymie.core.tactics import by_tactics
from stymie.core.words import percent
from stymie.referee.language.parser import whole_line

SMALL_FIGHTS = [
    "torg:rooftop-duel",
    "rd6:salt-cellar",
    "forum:kiln-and-reed",
    "d616:vault-door",
    "soltherra:ferry-toll",
    "d20:skirmish",
]
STRIKES = ("attack", "shoot", "continue")


def usual(advice):
    return next(each for each in advice.options if each.usual)


def side_of(encounter, name):
    return next(spec.side for spec in encounter.fighters if spec.name == name)


def is_near(option, rate, fights):
    """Within four standard errors of the difference."""
    error = math.sqrt(max(rate * (1 - rate), 0.01) * (1 / option.fights + 1 / fights))
    return abs(option.win - rate) < 4 * error


def wins_when_first(encounter, name, starts, each):
    """Simulated from real beginnings, less those in which someone else moves first."""
    rates = []
    for seed in range(starts):
        fight = stymie.play(encounter, seed=seed)
        if any((wait["who"], wait["for"]) == (name, "turn") for wait in fight.state()["waiting"]):
            result = stymie.simulate(fight, each, seed=seed, workers=1, practice=0.001)
            rates.append(result.wins[side_of(encounter, name)].rate)
    return sum(rates) / len(rates), len(rates) * each


def plainly(choice):
    """Play that no practice can vary, since advice and simulation each have their own."""
    if choice.is_turn:
        attacks = (it for it in choice.options if it.verb.name in STRIKES)
        return next(attacks, choice.nothing())
    return choice.nothing() if choice.question.optional else choice.options[0]


def played_plainly(encounter):
    """Off the map, so that everyone can attack."""
    data = encounter.data()
    encounter = encounter.revised(data | {"fighter": [it | {"at": None} for it in data["fighter"]]})
    return encounter.with_tactic("heroes", plainly).with_tactic("villains", plainly)


def plain_option(advice, encounter):
    line = next(it.line for it in stymie.options(encounter) if it.line.startswith(STRIKES))
    return next(each for each in advice.options if each.line == f"{advice.who} {line}")


def turns(source, count):
    """The fight at each of its first few turns, under random play."""
    fight, rng = stymie.play(source, seed=2), random.Random(2)
    while count and not fight.state()["winner"]:
        if fight.state()["waiting"][0]["for"] == "turn":
            count -= 1
            yield fight
        fight.say(rng.choice(stymie.advise(fight, effort=1e-5).options).line)


class TestAFightThatHasNotBegun:
    @pytest.mark.once
    @pytest.mark.parametrize("name", SMALL_FIGHTS)
    def test_advice_is_simulation_given_who_moves_first(self, name):
        encounter = played_plainly(stymie.load(name))
        advice = stymie.advise(encounter, effort=0.03)
        plain = plain_option(advice, encounter)
        assert is_near(plain, *wins_when_first(encounter, advice.who, 100, 8))

    @pytest.mark.once
    def test_the_drama_deck_is_played(self):
        """In listed order Ana would start every round, which the cards seldom let her do."""
        pair = gunner("Ana", skill=10), gunner("Orc", "villains", skill=10)
        encounter = played_plainly(torg(*pair, order="deck", scene="dramatic").encounter)
        advice = stymie.advise(encounter, effort=0.03)
        plain = plain_option(advice, encounter)
        listed = stymie.simulate(encounter.with_rules(order="listed"), 1000, seed=1, workers=1)
        assert is_near(plain, *wins_when_first(encounter, "Ana", 150, 6))
        assert plain.win < listed.wins["heroes"].low
        assert "Ana moves first" in advice.assumptions[0]

    def test_the_rest_of_initiative_is_rolled(self):
        """Ana is harmless, and the quicker of Bo and the Orc kills the other. Bo wins a tie."""
        sure = {"hp": 1, "attack": 13, "damage": "1"}
        ana = hero("Ana", hp=1, damage="0")
        orc = villain("Orc", priorities="focus Bo", **sure)
        data = {"game": "d20", "fighter": [ana, hero("Bo", **sure), orc]}
        advice = stymie.advise(stymie.Encounter.from_data(data), effort=0.02)
        assert is_near(usual(advice), 21 / 40, math.inf)

    def test_anyone_can_be_asked_about(self):
        assert stymie.advise("d20:skirmish", "Bandit 2", effort=1e-3).who == "Bandit 2"

    @pytest.mark.parametrize("name", ["torg:rooftop-duel", "d616:vault-door", "d20:skirmish"])
    def test_a_players_advice_is_the_same_whatever_is_secret(self, name):
        data = stymie.load(name).data()
        ours = [each for each in data["fighter"] if each["side"] == "heroes"]
        foes = [each for each in data["fighter"] if each["side"] != "heroes"]
        seat = stymie.player(stymie.play(name), *(each["name"] for each in ours))
        lurker = foes[0] | {"name": "Lurker", "hidden": True, "at": foes[0]["at"] and [40, 40]}
        others = [ours[-1] | {key: foe[key] for key in ("name", "side", "at")} for foe in foes]

        def advice(*fighters):
            encounter = stymie.Encounter.from_data(data | {"fighter": list(fighters)})
            return stymie.advise(encounter, effort=1e-3, seat=seat).json() | {"seconds": 0}

        assert advice(*ours, *foes) == advice(*ours, lurker, *foes) == advice(*ours, *others)

    def test_the_table_of_chances_says_what_it_leaves_out(self, cli):
        assert "has not begun" in cli("odds", "torg:rooftop-duel").stdout
        assert "has not begun" not in cli("odds", "forum:kiln-and-reed").stdout

    @pytest.mark.parametrize("name", SMALL_FIGHTS)
    def test_chances_at_once_are_the_odds(self, name):
        check_at_once(stymie.load(name))


def check_at_once(source):
    for option in stymie.advise(source, effort=1e-3).options[:5]:
        told = re.search(r"At once: (.*?%)\.", option.reason)
        for effect in told[1].split(", ") if told else []:
            who, what, chance = effect.rsplit(" ", 2)
            after = stymie.odds(source, option.line).after[who]
            assert chance == percent(after.out if what == "out" else after.conditions[what], 0)


@pytest.mark.once
@pytest.mark.parametrize("name", SMALL_FIGHTS)
def test_under_way_the_buttons_and_advice_give_the_odds(name):
    checked = 0
    for fight in turns(name, 4):
        check_at_once(fight)
        for option in [each for each in stymie.options(fight) if each.chance is not None][:3]:
            odds = stymie.odds(fight, f"{option.who} {option.line}")
            assert option.chance == pytest.approx(odds.success, abs=1e-4)
            checked += 1
    assert checked


@pytest.mark.once
@pytest.mark.parametrize("name", SMALL_FIGHTS)
def test_under_way_the_tactics_own_option_wins_as_in_simulation(name):
    for fight in turns(played_plainly(stymie.load(name)), 2):
        advice, now = stymie.advise(fight, effort=0.03), fight.working_copy()
        line = whole_line(now.fight, by_tactics(now.fight, now.fight.turn))
        own = next(each for each in advice.options if each.line == line)
        side = side_of(fight.encounter, advice.who)
        rate = stymie.simulate(fight, 300, seed=1, workers=1).wins[side].rate
        assert is_near(own, rate, 300)


def test_a_point_that_might_be_spent_is_in_neither_the_button_nor_the_chances_at_once():
    """Taunt 12 against 8 needs a bonus of -4: a 5 or more on the die."""
    fight = torg(hero("Ana", skills={"taunt": 12}, possibilities=5), villain("Orc"))
    assert fight.odds("Ana taunt Orc").success == pytest.approx(0.8)
    button = next(each for each in stymie.options(fight.referee) if each.line == "taunt Orc")
    assert button.chance == pytest.approx(0.8)
    options = stymie.advise(fight.referee, effort=0.02).options
    reason = next(each.reason for each in options if each.line == "Ana taunt Orc")
    assert sum(map(int, re.findall(r"stymied (\d+)%", reason))) == 80


def figure(cell):
    return Decimal(cell.rstrip("%"))


@pytest.mark.parametrize("seed", range(3))
def test_a_lead_is_the_difference_of_the_rates_beside_it(seed):
    page = stymie.advise("d20:starter", seed=seed, effort=0.02).page()
    rows = page.blocks[0].rows
    rates = [figure(row.cells[1]) for row in rows]
    leads = [(place, re.match(r"([0-9.]+) points", row.note)) for place, row in enumerate(rows)]
    told = {place: Decimal(lead[1]) for place, lead in leads if lead}
    assert told
    assert told == {place: rates[0] - rates[place or 1] for place in told}


@pytest.mark.parametrize("seed", range(6))
def test_so_is_a_change_in_the_lab(seed):
    duel = Scripted("d20", hero("Ana"), villain("Orc")).encounter
    effort = {"fights": 67, "seed": seed, "workers": 1}
    page = stymie.compare(duel, "Ana.attack=9", **effort).page()
    before, after = (figure(row.cells[1]) for row in page.blocks[0].rows)
    assert f"{after - before:+} points" in page.verdict
    rows = stymie.sweep(duel, "Ana.attack=3..6", **effort).page().blocks[0].rows
    for row in rows[1:]:
        assert figure(row.cells[-1].split()[0]) == figure(row.cells[1]) - figure(rows[0].cells[1])


def test_two_shares_make_a_whole():
    for won in range(10, 9990):
        assert figure(percent(won / 10_000)) + figure(percent(1 - won / 10_000)) == 100
