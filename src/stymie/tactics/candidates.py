"""The legal moves of one decision, for trying out."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.hashing import mixed
from stymie.core.moves import Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.tactics.chooser import Chooser
from stymie.tactics.options import FOE, NOBODY, Option
from stymie.tactics.profiles import Profile


@final
class Candidate:
    def __init__(self, option: Option, target: Profile, move: Move) -> None:
        self.option: Final = option
        self.target: Final = target
        self.move: Final = move
        self.score = 0.0
        self.liking = 0.0  # the score, with the leanings
        self.priority = 0.0  # for being tried
        self.facts = vec[i64]()
        self.results: list[float] = []


def candidates_for(
    chooser: Chooser,
    option: Option,
    who: Fighter,
    question: Question,
    style: i64,
    most_targets: i64,
    luck: i64,
) -> list[Candidate]:
    """With more than `most_targets` to aim at, `luck` picks about that many."""
    candidates: list[Candidate] = []
    targets = chooser.targets(who, option.aim, style)
    for target in targets:
        if not target.is_open_to(who, option.aim == FOE, option.aim == NOBODY):
            continue
        if mixed(luck, target.key) % len(targets) < most_targets:
            move = option.move(chooser.fight, question, who, target.who, targets)
            if move is not None:
                candidates.append(Candidate(option, target, move))
    return candidates
