"""A tour that needs no input: a question, a fight and a verdict."""

from dataclasses import dataclass
from typing import Any

import stymie
from stymie.build import is_compiled
from stymie.cli.console import console, heading, show_page
from stymie.cli.fight_display import show_fight
from stymie.cli.odds_display import show_odds
from stymie.core.journal import Entry
from stymie.files.bundled import bundled_file
from stymie.referee.queries.odds_setup import Option
from stymie.referee.views import Json
from stymie.reports.terminal import table

_FIGHTS, _PRACTICE = (2000, 0.1) if is_compiled() else (100, 0.003)  # for a quick, rough verdict
_MOST_ROUNDS = 30
_TURNS_IN_FULL = 5


@dataclass(frozen=True)
class Demo:
    name: str
    odds: list[stymie.Odds]
    state: Json
    simulation: stymie.Simulation

    def json(self) -> dict[str, Any]:
        odds = [each.json() for each in self.odds]
        return {"fight": self.state, "odds": odds, "simulation": self.simulation.json()}


def run_demo(game: str, seed: int | None) -> Demo:
    path = bundled_file(game)
    encounter = stymie.Encounter.load(path)
    lines = _contrast(stymie.options(encounter))
    with stymie.play(encounter, seed=seed) as fight:
        while not (state := fight.state())["winner"] and state["round"] <= _MOST_ROUNDS:
            fight.say("auto")
        state["log"] = fight.log()
    odds = [stymie.odds(encounter, line) for line in lines]
    simulation = stymie.simulate(encounter, _FIGHTS, seed=seed, practice=_PRACTICE)
    return Demo(f"{encounter.game.name}:{path.stem}", odds, state, simulation)


def _contrast(options: list[Option]) -> list[str]:
    """The first fighter's likeliest line that is not an attack, and its attack on the same foe."""
    weighed = [each for each in options if each.chance]
    attacks = [each for each in weighed if each.line.startswith("attack")]
    others = [each for each in weighed if each not in attacks]
    lines = sorted(others, key=lambda each: -(each.chance or 0))[:1]
    lines += ([each for each in attacks if lines and each.target == lines[0].target] or attacks)[:1]
    return [f"{each.who} {each.line}" for each in lines]


def _abridged(log: list[Entry]) -> list[Entry]:
    """The opening in full, and then each check in a line."""
    turns = [place for place, entry in enumerate(log) if entry["kind"] == "turn"]
    cut = min(turns[_TURNS_IN_FULL:], default=len(log))
    brief = [
        {"kind": entry["kind"], "text": entry["text"]}
        for entry in log[cut:]
        if entry["kind"] in ("round", "scene", "check", "out")
    ]
    notice = [{"kind": "turn", "text": "From here on, in brief"}] if brief else []
    return log[:cut] + notice + brief


def show_demo(demo: Demo) -> None:
    game = demo.state["game"]
    console.rule(f"1. The referee: {demo.state['title']}, played by tactics")
    show_fight(demo.state | {"log": _abridged(demo.state["log"])})
    console.print()
    console.rule("2. Exact odds of an opening move")
    show_odds(*demo.odds)
    console.print()
    console.rule(f"3. The same fight, {demo.simulation.fights:,} times, after a little practice")
    show_page(demo.simulation.page())
    heading("Try next")
    ideas = table("", "")
    ideas.add_row(f"stymie play {demo.name}", "referee this fight yourself")
    ideas.add_row(f"stymie new {game}", "write an encounter of your own")
    ideas.add_row(f"stymie odds {demo.name}", "see every opening move's chance")
    ideas.add_row(f"stymie rules {game}", "tell published rules from rulings")
    console.print(ideas)
