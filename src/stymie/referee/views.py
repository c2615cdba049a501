"""A fight as JSON, and its events and questions in words. Front ends only lay these out."""

from collections.abc import Iterable
from typing import Any

from stymie.core.conditions import ending, names_on
from stymie.core.fight import Fight
from stymie.core.journal import Event
from stymie.core.state import HIDDEN, OPEN, OUT, REMOVED, ROUND, STEP, Fighter, X, Y
from stymie.core.turns import END
from stymie.core.words import listing
from stymie.referee.language.names import present
from stymie.referee.session.replay import Rolling
from stymie.referee.session.working_copy import Draft
from stymie.referee.visibility.masking import masked

type Json = dict[str, Any]


def state(draft: Draft) -> Json:
    fight, waits = draft.fight, waiting(draft)
    decided = fight.over and not waits
    actor = None if decided else fight.actor
    return {
        "game": fight.game.name,
        "title": draft.stage.encounter.title,
        "round": fight[ROUND],
        "step": fight[STEP] if fight.game.shows_steps else None,
        "scene": scene(fight, doings(fight).values()),
        "turn": actor and actor.name,
        "winner": (fight.winner or "draw") if decided else None,
        "order": [who.name for who in fight.order()],
        "tracks": [track.name for track in fight.game.layout.tracks if track.shown],
        **roster(draft),
        "question": draft.question,
        "waiting": waits,
        "late": draft.snapshot.late,
        "check": draft.snapshot.check,
        "held": [
            {"seat": held.seat.name, "line": held.text, "needs_approval": bool(held.proposed_at)}
            for held in draft.snapshot.held
        ],
    }


def doings(fight: Fight) -> dict[Fighter, str]:
    in_sight = [] if fight.over else [who for who in fight.order() if not who.hidden]
    return {who: text for who in in_sight if (text := fight.game.doing(fight, who))}


def scene(fight: Fight, doings: Iterable[str]) -> str:
    return "; ".join(filter(None, [fight.game.scene(fight), listing(list(doings), "and")]))


def under_way(draft: Draft) -> Json | None:
    """The move that is being resolved, of which the log may have nothing yet."""
    move = draft.under_way
    if move is None or move.verb is END or move.verb.by_gm:
        return None
    targets = [who.name for who in move.targets() if who not in (move.who, draft.fight.gm)]
    return {"who": move.who.name, "verb": move.verb.name, "targets": targets}


def roster(draft: Draft) -> Json:
    fight = draft.fight
    fighters = {who.name: _fighter(draft, who) for who in present(fight)}
    return {"party": fight.sides[fight.party], "fighters": fighters}


def _fighter(draft: Draft, who: Fighter) -> Json:
    fight, game = draft.fight, draft.fight.game
    tracks = [track for track in game.layout.tracks if track.shown]
    limits = {track.name: game.limit(who, track) for track in tracks}
    held = [condition for condition in game.layout.conditions if who[condition]]
    return {
        "side": fight.sides[who.side],
        "out": who.out,
        "removed": who[OUT] == REMOVED,
        "hidden": bool(who[HIDDEN]),
        "open": bool(who[OPEN]),
        "dice": "manual" if draft.is_manual(who) else "auto",
        "auto": draft.is_auto(who),
        "orders": [order.text for order in draft.snapshot.orders if order.who == who.name],
        "at": [who[X], who[Y]] if fight.mapped else None,
        "conditions": names_on(fight, who),
        "until": {each.names[who[each] - 1]: ending(fight, who, each) for each in held},
        "limits": {name: limit for name, limit in limits.items() if limit is not None},
    } | {track.name: who[track] for track in tracks}


def waiting(draft: Draft) -> list[Json]:
    fight, pause = draft.fight, draft.pause
    if isinstance(pause, Rolling):
        forms = ["roll", "total"] if pause.dice.by_total and not pause.faces else ["roll"]
        about = _dice_wanted(pause)
        entry = {"who": pause.who.name, "for": "roll", "optional": False, "options": forms}
        return [entry | {"families": forms, "warning": "", "about": about}]
    question = pause.question
    about = question.describe(fight)
    with masked(draft, draft.seat):
        warning = question.warning(fight)
        listed = {who: draft.options(who) if draft.owns(who) else {} for who in pause.fighters}
    return [
        {
            "who": who.name,
            "for": "turn" if question is fight.turn else "choice",
            "optional": question.optional,
            "options": list(lines),
            "families": [line for line, move in lines.items() if move is None],
            "about": "; ".join(filter(None, [about, warning])),
            "warning": warning,
        }
        for who, lines in listed.items()
    ]


def _dice_wanted(rolling: Rolling) -> str:
    if not rolling.faces:
        return f"{rolling.dice.label} for {rolling.purpose}"
    die, so_far = rolling.dice.die_name(rolling.stage), ", ".join(rolling.faces)
    return f"the next {die} for {rolling.purpose}, after {so_far}"


def headline(state: Json) -> str:
    if state["winner"]:
        result = (
            "Nobody is left standing" if state["winner"] == "draw" else f"Winner: {state['winner']}"
        )
        return f"{result}, in round {state['round']}"
    when = f"Round {state['round']}" if state["round"] else "Before round 1"
    step = f"step {state['step']}" if state["step"] else ""
    return " · ".join(filter(None, [when, step, state["scene"]]))


def track_text(fighter: Json, track: str) -> str:
    limit = fighter["limits"].get(track)
    return str(fighter[track]) if limit is None else f"{fighter[track]}/{limit}"


def condition_text(fighter: Json) -> str:
    notes = [f"{name} {until}".strip() for name, until in fighter["until"].items()]
    notes += ["out"] * fighter["out"] + ["hidden"] * fighter.get("hidden", False)
    return "; ".join(notes)


def awaited(waits: list[Json]) -> str:
    """What the table is waiting for, and the options, for the end of a refusal."""
    first = waits[0]
    who = listing([wait["who"] for wait in waits])
    if not first["options"]:
        return f"Waiting for {who}."
    if first["for"] == "roll":
        forms = "roll FACES, or total N" if "total" in first["options"] else "roll FACES"
        return f"Waiting for {who} to roll {first['about']}. Say: {forms}."
    what = "to take a turn" if first["for"] == "turn" else f"to choose ({first['about']})"
    lines = [f"Waiting for {who} {what}."]
    for wait in [each for each in waits if each["options"]][:4]:
        offered = wait["options"] + ["pass"] * wait["optional"]
        if len(offered) > 16:
            offered = list(
                dict.fromkeys(f"{line.split()[0]} …" if " " in line else line for line in offered)
            )
        lines.append(f"  {wait['who']}: {', '.join(offered)}")
    return "\n".join(lines)


def working(event: Event) -> str:
    """An event's arithmetic, as in "taunt 12, +4 bonus for 17 = 16, against taunt 9"."""
    if "total" not in event:
        return ""
    text = _sum(event["terms"])
    if event["against"]:
        text += f", against {_sum(event['against'])}"
    return text


def _sum(terms: list[list[Any]]) -> str:
    if not terms:
        return "0"
    (cause, value), *rest = terms
    text = " ".join([f"{cause} {value}", *(f"{value:+} ({cause})" for cause, value in rest)])
    return f"{text} = {sum(value for _, value in terms)}" if rest else text


def narrate(event: Event) -> str:
    return f"{event['text']} [{sums}]" if (sums := working(event)) else str(event["text"])
