"""A referee, odds calculator and tactics lab for tabletop combat.

These are the public names. Each is imported when it is first used.
"""

lazy from stymie.analysis.advice import Advice
lazy from stymie.analysis.odds import Odds
lazy from stymie.analysis.simulation import Simulation
lazy from stymie.analysis.solver import Solution
lazy from stymie.analysis_api import advise, simulate, solve
lazy from stymie.api import (
    load,
    odds,
    options,
    play,
    player,
    quick_odds,
)
lazy from stymie.core.errors import (
    AmbiguousLineError,
    EncounterError,
    IllegalLineError,
    LimitError,
    LineError,
    MalformedLineError,
    SaveError,
    StaleLineError,
    StymieError,
)
lazy from stymie.file_check import check
lazy from stymie.files.encounters import Encounter
lazy from stymie.files.importers.import_files import Imported, import_fighters
lazy from stymie.lab.api import balance, compare, report, sweep
lazy from stymie.referee.posts.post_reader import find_lines, say_lines
lazy from stymie.referee.posts.post_writer import write_post
lazy from stymie.referee.queries.odds_setup import Option
lazy from stymie.referee.referee import Referee
lazy from stymie.referee.session.snapshot import Seat
lazy from stymie.tactics.choice import Choice

__all__ = [
    "Advice",
    "AmbiguousLineError",
    "Choice",
    "Encounter",
    "EncounterError",
    "IllegalLineError",
    "Imported",
    "LimitError",
    "LineError",
    "MalformedLineError",
    "Odds",
    "Option",
    "Referee",
    "SaveError",
    "Seat",
    "Simulation",
    "Solution",
    "StaleLineError",
    "StymieError",
    "advise",
    "balance",
    "check",
    "compare",
    "find_lines",
    "import_fighters",
    "load",
    "odds",
    "options",
    "play",
    "player",
    "quick_odds",
    "report",
    "say_lines",
    "simulate",
    "solve",
    "sweep",
    "write_post",
]
