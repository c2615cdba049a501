"""The flow of a fight: rounds of steps, in each of which a fighter has at most one turn."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.conditions import clear, tick
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import ORDER, ROUND, ROUND_END, STEP, TURN_END, TURN_START, Fighter

if TYPE_CHECKING:
    from stymie.core.fight import Fight


def act(fight: Fight) -> None:
    """Play one action and all that follows from it, up to the next turn's decision.

    This is the unit that is run again to resume a pause, and that odds and the solver walk.
    """
    fight.depth = 0
    if fight.powers is not None:
        fight.powers.rest(fight)
    if _advance(fight):
        _carry_on(fight)
    else:
        act_again(fight)


def act_again(fight: Fight) -> None:
    """As `act`, straight after another, when nothing can be due."""
    move = fight.table.decide(fight, fight.turn)
    if move is not None and (fight.acting or _gets_under_way(fight, move)):
        fight.perform(move)
        if fight.table.is_sated:
            return
        if fight.table.hurries and _is_spent(fight, move.who):
            _end_turn(fight, move.who, lost=False)
    _carry_on(fight)


def begin_with(fight: Fight, first: Fighter) -> None:
    """Begin the fight, with `first` put ahead of the others once initiative is rolled."""
    fight.depth = 0
    if fight.powers is not None:
        fight.powers.rest(fight)
    fight.game.begin_fight(fight)
    if not fight.game.order_is_free(fight):
        set_order(fight, [first, *[who for who in fight.order() if who is not first]])
    _begin_round(fight)
    _carry_on(fight)


def _is_spent(fight: Fight, who: Fighter) -> bool:
    if fight.acting != who.index + 1 or fight.over or fight.powers is not None:
        return False
    return fight.game.can_only_end(fight, who)


def _gets_under_way(fight: Fight, move: Move) -> bool:
    """Where a side picks its order, a move begins a turn, and a power may then prevent it."""
    if not has_turn(fight, move.who) or move.verb.any_time:
        return True
    _begin_turn(fight, move.who)
    return fight.powers is None or not fight.turn.refusal(fight, move)


def has_turn(fight: Fight, who: Fighter) -> bool:
    """Whether it is `who`'s turn, or, where a side picks its order, could be."""
    acting = fight.acting
    if acting:
        return acting == who.index + 1
    return who is not fight.gm and not who.acted and _can_act(fight, who)


def _can_act(fight: Fight, who: Fighter) -> bool:
    return not who.out or _can_act_while_out(fight, who)


def _can_act_while_out(fight: Fight, who: Fighter) -> bool:
    for verb in fight.game.verbs_while_out:
        if fight.game.is_helpless(who) and not verb.objection(fight, Move(verb, who)):
            return True
    return False


def set_order(fight: Fight, order: list[Fighter]) -> None:
    """Reorder without giving anyone a second turn, or skipping one."""
    for place, fighter in enumerate(order):
        fight.fighters[place][ORDER] = fighter.index
    fight.set_cursor(0)


def rank(fight: Fight, scores: list[int]) -> None:
    """Order by each fighter's score, highest first. The one listed first wins a tie."""
    count: i64 = len(scores)
    keys = vec[i64]([0] * count)
    for index in range(count):
        key, place = i64(scores[index]) * count + count - 1 - index, index
        while place and keys[place - 1] < key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
    for place in range(count):
        fight.everyone[place][ORDER] = count - 1 - keys[place] % count
    fight.set_cursor(0)


@final
class Turn(Question):
    """What next? Put to whoever has the turn, though some verbs can be said by anyone."""

    def __init__(self, verbs: tuple[Verb, ...]) -> None:
        super().__init__("turn", verbs, None, optional=False)

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return not fight.over and has_turn(fight, who)

    def refusal(self, fight: Fight, move: Move) -> str:
        if not move.verb.any_time:
            if fight.over:
                return "the fight is over"
            if move.who.out and not (move.verb.while_out and fight.can_harm(move.who)):
                return "they are out"
            if not has_turn(fight, move.who) and not fight.game.allows_out_of_turn(fight, move):
                return "it is not their turn"
        return move.verb.objection(fight, move)


@final
class _EndTurn(Verb):
    def perform(self, fight: Fight, move: Move) -> None:
        _end_turn(fight, move.who, lost=False)


@final
class _EndStep(Verb):
    def __init__(self, name: str, whole_round: bool, summary: str) -> None:
        super().__init__(name, summary=summary, any_time=True, by_gm=True)
        self.whole_round = whole_round

    def objection(self, fight: Fight, move: Move) -> str:
        return "the fight is over" if fight.over else ""

    def perform(self, fight: Fight, move: Move) -> None:
        while not fight.over:
            actor = fight.actor
            if actor is not None:
                _end_turn(fight, actor, lost=False)
            elif (following := _next_up(fight, fight.game.order_is_free(fight))) is not None:
                _begin_turn(fight, following)
            elif self.whole_round and fight.step < fight.game.steps(fight):
                _next_step(fight)
            else:
                return


END: Final[Verb] = _EndTurn("end", summary="End this turn.", while_out=True)
END_STEP: Final[Verb] = _EndStep("end step", False, "End every turn left in this step.")
END_ROUND: Final[Verb] = _EndStep("end round", True, "End every turn left in this round.")


def _carry_on(fight: Fight) -> None:
    while True:
        if fight.powers is not None:
            fight.powers.settle(fight)
        if not _advance(fight):
            break
    if fight.powers is not None:
        fight.powers.rest(fight)


def _advance(fight: Fight) -> bool:
    """Do the next thing that is due before a turn's decision, if there is one."""
    if fight.over:
        return False
    if fight.acting:
        actor = fight.everyone[fight.acting - 1]
        if _can_act(fight, actor):
            return False
        _end_turn(fight, actor, lost=False)
    elif not fight.step:
        fight.game.begin_fight(fight)
        fight.log.forget_dice()
        _begin_round(fight)
    elif (free := fight.game.order_is_free(fight)) and _must_choose_who(fight):
        return False
    elif (following := _next_up(fight, free)) is not None:
        _begin_turn(fight, following)
    else:
        _next_step(fight)
    return True


def _next_up(fight: Fight, order_is_free: bool) -> Fighter | None:
    """Whose turn is to begin now."""
    if order_is_free:
        for fighter in fight.everyone:
            if not fighter.acted and _goes_by(fight, fighter):
                return fighter
    for place in range(fight.cursor, len(fight.everyone)):
        who = fight.at_place(place)
        if not who.acted:
            if fight.can_harm(who) or who.awaited:
                fight.set_cursor(place + 1)
                return who
            who.set_acted(True)
    return None


def _must_choose_who(fight: Fight) -> bool:
    ready: i64 = 0
    for fighter in fight.everyone:
        if not fighter.acted:
            if _goes_by(fight, fighter):
                return False
            ready += 1
    return ready > 1


def _goes_by(fight: Fight, who: Fighter) -> bool:
    return _loses_turn(fight, who) or not _can_act(fight, who)


def _loses_turn(fight: Fight, who: Fighter) -> bool:
    return fight.game.lost_turn is not None and who[fight.game.lost_turn] > 0


def _begin_turn(fight: Fight, who: Fighter) -> None:
    """A turn that goes by unasked still starts and ends, so that durations run out."""
    lost, was_out = _loses_turn(fight, who), who.out
    fight.set_acting(who.index + 1)
    if fight.log.listening and _can_act(fight, who):
        fight.log.tell("{who} loses this turn" if lost else "{who}'s turn", who, kind="turn")
    tick(fight, who, TURN_START)
    if fight.can_harm(who):
        fight.game.begin_turn(fight, who)
        if fight.powers is not None:
            fight.powers.begin_turn(fight, who)
    if lost or (was_out and not _can_act(fight, who)):
        _end_turn(fight, who, lost=True)


def _end_turn(fight: Fight, who: Fighter, lost: bool) -> None:
    if fight.can_harm(who):
        fight.game.end_turn(fight, who, lost)
    if lost and fight.game.lost_turn is not None:
        clear(fight, who, fight.game.lost_turn)
    who.set_acted(True)
    fight.set_acting(0)
    tick(fight, who, TURN_END)
    if fight.powers is not None:
        fight.powers.renew(fight, "turn")


def _next_step(fight: Fight) -> None:
    if fight.step < fight.game.steps(fight):
        _begin_step(fight, fight.step + 1)
    else:
        fight.game.end_round(fight)
        tick(fight, fight.gm, ROUND_END)
        if fight.powers is not None:
            fight.powers.renew(fight, "round")
        _begin_round(fight)


def _begin_round(fight: Fight) -> None:
    fight[ROUND] += 1
    fight.log.tell("Round {n}", n=fight.round, kind="round")
    fight.game.begin_round(fight)
    _begin_step(fight, 1)


def _begin_step(fight: Fight, step: i64) -> None:
    fight[STEP] = step
    fight.set_cursor(0)
    for fighter in fight.everyone:
        fighter.set_acted(not fight.game.acts_in_step(fight, fighter))
    fight.game.begin_step(fight)
