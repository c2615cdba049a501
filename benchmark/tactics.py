"""How far a verdict can be trusted: what is left to gain against `smart`, and what moves it."""

import random
import time
from concurrent.futures import ProcessPoolExecutor

from random_parties import GAMES, conditions, party, random_power

import stymie
from stymie.analysis.playouts import PairedRandomTable
from stymie.analysis.runner import Runner
from stymie.core.turns import act
from stymie.lab.edit_parser import Edit
from stymie.lab.edited_encounter import kind_of
from stymie.lab.shared_lessons import sharing_lessons
from stymie.lab.variants import Variant, practised

BUNDLED = [
    "torg:harbor-ambush",
    "torg:temple-steps",
    "rd6:ferry-landing",
    "forum:bridge-toll",
    "d616:foundry-raid",
    "d616:zeppelin-heist",
    "soltherra:ferry-toll",
]
SIDES = ("heroes", "villains")
PICKING_FIGHTS = 400
MEASURING_FIGHTS = 4000


def paired(versions, fights, seed):
    with Runner(fights, seed=seed, workers=1) as runner:
        return runner.run(versions, lambda _: 0.0)


def best_advice(base, usual):
    """The most that one `ban` or `focus` gains a side, picked and measured on different dice.

    Nobody practises again, so the other side cannot answer it.
    """
    [tally], fight = paired([usual], PICKING_FIGHTS, 1), base.make_position().fight
    edits = {}
    for who in fight.fighters:
        side = fight.sides[who.side]
        edits |= {f"{side}.ban={verb}": side for verb in tally.section(f"said by {who.name}")}
        other = SIDES[1 - SIDES.index(side)]
        edits[f"{other}.priorities=focus {kind_of(who.name)}"] = other
    versions = {it: usual.carried_to(base.changed(Edit.parse(it)).make_position) for it in edits}

    def gains(among, fights, seed):
        _, *tallies = paired([usual, *(versions[it] for it in among)], fights, seed)
        found = zip(among, tallies, strict=True)
        return sorted((100 * it.difference(edits[edit]).change, edit) for edit, it in found)

    likely = [edit for _, edit in gains(list(edits), PICKING_FIGHTS, 1)[-4:]]
    _, picked = gains(likely, 3 * PICKING_FIGHTS, 2)[-1]
    return gains([picked], MEASURING_FIGHTS, 3)[0]


def optional_power(encounter, usual, name):
    """What the heroes lose by being given a power at random, as `compare` finds it."""
    data, game = encounter.data(), encounter.game.name
    power = random_power(game, "Gift", random.Random(name)) | {"given_to": "heroes"}
    known = {each["name"]: each for each in [*conditions(game), *data.get("condition", [])]}
    more = {"power": [*data.get("power", []), power], "condition": list(known.values())}
    given = stymie.Encounter.from_data(data | more)
    with Runner(workers=1) as runner:
        versions = sharing_lessons([usual, *practised([Variant(given)], runner)], "heroes", runner)
    return -100 * paired(versions, MEASURING_FIGHTS, 4)[1].difference("heroes").change


def turn_orders(encounter):
    """On a few sets of dice; or nothing, where each side picks its own."""
    position, orders = Variant(encounter).make_position(), []
    fight = position.fight
    table = PairedRandomTable(fight)
    for seed in range(20):
        table.begin(seed)
        position.rewind(table)
        act(fight)
        orders.append(
            None if fight.game.order_is_free(fight) else [it.name for it in fight.order()]
        )
    return orders


def reordering(encounter, usual, name):
    """What another order of the file changes; or None, if each one changes whose turn it is."""
    data, chooser, orders = encounter.data(), random.Random(name), turn_orders(encounter)
    for _ in range(200):
        fighters = chooser.sample(data["fighter"], len(data["fighter"]))
        other = stymie.Encounter.from_data(data | {"fighter": fighters})
        if fighters != data["fighter"] and turn_orders(other) == orders:
            [theirs] = practised([Variant(other)], Runner(workers=1))
            _, tally = paired([usual, theirs], MEASURING_FIGHTS, 5)
            return abs(100 * tally.difference("heroes").change)
    return None


def mirrored(encounter, tactics):
    """The party against its twins, who on a map stand as its reflection."""
    data = encounter.data()
    heroes = [each for each in data["fighter"] if each["side"] == "heroes"]
    columns = [each["at"][0] for each in data["fighter"] if each["at"]]

    def twin(table):
        at = table["at"] and [min(columns) + max(columns) - table["at"][0], table["at"][1]]
        bands = {"teams": [f"Other {team}" for team in table.get("teams", [])]}
        bands["group"] = table.get("group") and f"other {table['group']}"
        own = {key: value for key, value in bands.items() if table.get(key)}
        return table | own | {"name": f"Other {table['name']}", "side": "villains", "at": at}

    cast = [it | {"tactic": tactics[it["side"]]} for it in [*heroes, *map(twin, heroes)]]
    return stymie.Encounter.from_data(data | {"fighter": cast})


def mirror_match(encounter):
    """`smart`'s share of the wins against `damage-only`, with each seat for half of the fights."""
    won = 0.0
    for ours, theirs in (SIDES, SIDES[::-1]):
        seated = mirrored(encounter, {ours: "smart", theirs: "damage-only"})
        won += (
            50 * stymie.simulate(seated, MEASURING_FIGHTS // 2, seed=6, workers=1).wins[ours].rate
        )
    return won


def measure(name):
    game, _, number = name.partition(" ")
    encounter = party(game, number) if number else stymie.load(name)
    base, began = Variant(encounter), time.process_time()
    [usual] = practised([base], Runner(workers=1))
    seconds = time.process_time() - began
    [tally] = paired([usual], MEASURING_FIGHTS // 4, 7)
    return (
        100 * tally.wins("heroes").rate,
        seconds,
        *best_advice(base, usual),
        optional_power(encounter, usual, name),
        reordering(encounter, usual, name),
        mirror_match(encounter),
    )


def main(parties=4):
    """`parties` is for each game."""
    names = [*BUNDLED, *(f"{game} {number}" for number in range(parties) for game in GAMES)]
    print("| Fight | Heroes win | Seconds of practice | Best advice gains | Which is |", end="")
    print(" An optional power loses | File order changes | Wins against `damage-only` |")
    print("|---|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for name, row in zip(names, pool.map(measure, names), strict=True):
            cells = [
                f"`{it}`" if isinstance(it, str) else "" if it is None else f"{it:z.1f}"
                for it in row
            ]
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
    print()


if __name__ == "__main__":
    main()
