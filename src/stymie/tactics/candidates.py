"""The legal moves of one decision, for trying out."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.hashing import mixed
from stymie.core.moves import Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.tactics.options import FOE, MOST_TARGETS, NOBODY, Option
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
    fight: Fight,
    option: Option,
    who: Fighter,
    question: Question,
    targets: vec[Profile],
    most: i64 = MOST_TARGETS,
    luck: i64 = 0,
) -> list[Candidate]:
    """With more than `most` targets, `luck` picks about that many."""
    candidates: list[Candidate] = []
    for target in targets:
        if not target.is_open_to(who, option.aim == FOE, option.aim == NOBODY):
            continue
        if mixed(luck, target.key) % len(targets) < most:
            move = option.move(fight, question, who, target.who, targets)
            if move is not None:
                candidates.append(Candidate(option, target, move))
    return candidates
