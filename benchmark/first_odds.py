"""One question of odds for each game, put to one tool, as a fresh process's first call.

Usage: first_odds.py GAME TOOL. Prints the seconds, imports and set-up aside, and the answer.
Each tool is imported during its set-up, since a lazy import would fall inside the timed call.
"""

import functools
import sys
import time
import warnings
from fractions import Fraction

# The game's fighters, the line, and the number to read from its odds.
QUESTIONS = {
    "d20": ({}, {}, "attack B", lambda odds: odds.after["B"].mean["hp"]),
    "torg": (
        {"strength": 14, "skills": {"unarmed_combat": 12}},
        {"kind": "threat", "spirit": 30},
        "attack B",
        lambda odds: odds.after["B"].mean["wounds"],
    ),
    "rd6": ({"presence": "30D"}, {}, "test presence against 18", lambda odds: odds.success),
    "d616": ({"logic": 2}, {}, "check logic against 18 +3 edge", lambda odds: odds.success),
    "forum": ({}, {"speed": 30}, "attack B", lambda odds: odds.after["B"].mean["hp"]),
    "soltherra": (
        {
            "gifts": {"strength": 4},
            "skills": {"melee": 3},
            "weapons": [{"name": "axe", "ap": 1, "roll": "strength+melee", "damage": 2}],
        },
        {"gifts": {"agility": 3}, "skills": {"dodge": 2}},
        "attack B",
        lambda odds: odds.after["B"].mean["health"],
    ),
}


def with_stymie(game):
    from stymie import Encounter, odds, play

    first, second, line, read = QUESTIONS[game]
    fighters = [{"name": "A", "side": "a"} | first, {"name": "B", "side": "b"} | second]
    data = {"game": game, "rules": {"order": "listed"}, "fighter": fighters}
    fight = play(Encounter.from_data(data), dice="manual")
    return lambda: read(odds(fight, line))


class Icepool:
    def __init__(self):
        import icepool

        self.d = icepool.d

    def map(self, function, *dice):
        import icepool

        return icepool.map(function, *dice)

    def exploding(self, sides, faces, depth):
        return self.d(sides).explode(faces, depth=depth)


class Dyce:
    def __init__(self):
        import dyce

        warnings.simplefilter("ignore")
        self.dyce = dyce
        self.d = dyce.H

    def map(self, function, *dice):
        def call(*results):
            return function(*(result.outcome for result in results))

        return self.dyce.expand(call, *dice, min_path_probability=Fraction(0))

    def exploding(self, sides, faces, depth):
        die = plain = self.d(sides)
        for _ in range(depth):
            die = self.map(lambda face, again=die: face + again if face in faces else face, plain)
        return die


def d20(tool):
    left = 20 - (tool.d(8) + 2)
    return tool.map(lambda face: left if face + 5 >= 14 else 20, tool.d(20)).mean()


def torg(tool):
    chart = [-10, -8, -6, -6, -4, -4, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7]
    bonus_die = tool.map(lambda total: total - total // 6, tool.exploding(6, [6], 15))

    def level(total):
        margin = 4 + (chart[total - 1] if total <= 20 else 7 + (total - 16) // 5)
        return -1 if margin < 0 else min(margin // 5, 2)

    def wounds(dice):
        if dice <= 0:
            return dice + 1
        return tool.map(lambda extra: min((6 + extra) // 5, 3), dice @ bonus_die)

    return tool.map(wounds, tool.map(level, tool.exploding(20, [10, 20], 11))).mean()


def rd6(tool):
    return tool.map(
        lambda total: int(total // 6 >= 18), 29 @ tool.d(6) + tool.exploding(6, [6], 15)
    ).mean()


def d616(tool):
    six = tool.d(6)

    @functools.cache
    def best(dice, edges):
        if sum(dice) + 2 >= 18 or not edges:
            return int(sum(dice) + 2 >= 18)

        def again(place):
            def keep(face):
                worth = 6 if place == 1 and face == 1 else face
                return best((*dice[:place], max(dice[place], worth), *dice[place + 1 :]), edges - 1)

            return float(tool.map(keep, six).mean())

        return max(map(again, range(3)))

    return tool.map(lambda a, m, b: best((a, 6 if m == 1 else m, b), 3), six, six, six).mean()


def forum(tool):
    return tool.map(lambda face: 100 if face <= 75 else 80, tool.d(100)).mean()


def soltherra(tool):
    def roll(gift, skill):
        def score(a, b):
            return max(gift - a + 1, 0) + max(skill - b + 1, 0) - (a == b == 6)

        return tool.map(score, tool.d(6), tool.d(6))

    return tool.map(
        lambda margin: max(8 - margin, 0) if margin > 0 else 10, roll(4, 3) - roll(3, 2)
    ).mean()


if __name__ == "__main__":
    game, name = sys.argv[1:]
    if name == "stymie":
        ask = with_stymie(game)
    else:
        ask = functools.partial(globals()[game], {"icepool": Icepool, "dyce": Dyce}[name]())
    began = time.perf_counter()
    answer = float(ask())
    print(time.perf_counter() - began, answer)
