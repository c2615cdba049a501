"""Fuzzes the parsers that we wrote, on the uncompiled source. Anything but a refusal is a find.

Usage: PYTHONPATH=src python fuzz/parsers.py talk|sheets -max_total_time=120
"""

import contextlib
import functools
import sys

import atheris

with atheris.instrument_imports(include=["stymie"]):
    import stymie
    from stymie.files.bundled import bundled
    from stymie.games import NAMES
    from stymie.referee.language import completions

    ENCOUNTERS = [stymie.load(bundled(game)["starter"]) for game in NAMES]

TEXTS = [
    "1d8+2",
    "3D+1",
    "+3",
    "wits+charm",
    "power + attack // 2",
    "min(",
    ")",
    "**",
    "-",
    "0",
    "999999",
    " ",
]


@functools.cache
def vocabulary(place):
    encounter = ENCOUNTERS[place]
    guide = completions.guide(stymie.play(encounter).working_copy())
    forms = " ".join([*guide["general"], *guide["verbs"], *guide["conditions"]]).lower().split()
    tracks = [track.name for track in encounter.game.layout.tracks]
    signs = [
        "1",
        "2",
        "6",
        "10",
        "M",
        "-1",
        "+2",
        "+1d",
        "+up",
        "+3 edge",
        "1,1",
        ",",
        "{",
        "}",
        "=",
    ]
    joints = ["and", "with", "at", "against", "until", "of", "always", "never", "OOC:", ";"]
    return [
        *(each.name for each in encounter.fighters),
        *sorted(set(forms)),
        *tracks,
        *signs,
        *joints,
    ]


def phrase(source, words, gap):
    def piece():
        pick = source.ConsumeIntInRange(0, len(words))
        return words[pick] if pick < len(words) else source.ConsumeUnicode(6)

    return gap.join(piece() for _ in range(source.ConsumeIntInRange(1, 7)))


def talk(source):
    place = source.ConsumeIntInRange(0, len(ENCOUNTERS) - 1)
    with stymie.play(
        ENCOUNTERS[place].with_rules(order="listed"), dice="manual", seed=0
    ) as referee:
        seat = stymie.player(referee, ENCOUNTERS[place].fighters[0].name)
        while source.remaining_bytes():
            line = phrase(source, vocabulary(place), " ")
            use = source.PickValueInList(
                [
                    referee.say,
                    referee.say,
                    functools.partial(referee.say, seat=seat),
                    functools.partial(stymie.find_lines, referee, seat=seat),
                    functools.partial(stymie.odds, referee),
                    functools.partial(completions.completions, referee.working_copy()),
                ]
            )
            with contextlib.suppress(stymie.StymieError):
                use(line)


def texts_in(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        if isinstance(value, dict | list):
            yield from texts_in(value)
        else:
            yield table, key


def sheets(source):
    """Die codes, pairings and formulas, in place of any one value of an encounter."""
    data = source.PickValueInList(ENCOUNTERS).data()
    table, key = source.PickValueInList(list(texts_in(data)))
    table[key] = phrase(source, TEXTS, "")
    with contextlib.suppress(stymie.StymieError):
        stymie.simulate(stymie.Encounter.from_data(data), 1, workers=1, round_cap=2)


if __name__ == "__main__":
    target = {"talk": talk, "sheets": sheets}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, lambda data: target(atheris.FuzzedDataProvider(data)))
    atheris.Fuzz()
