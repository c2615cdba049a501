"""The lines that can be said, for help and completion."""

from stymie.core.moves import POINT, Verb
from stymie.core.words import fold
from stymie.referee.language.legal_moves import options
from stymie.referee.language.names import present
from stymie.referee.session.apply_line import PLAYERS_COMMANDS
from stymie.referee.session.overrides import OVERRIDES
from stymie.referee.session.replay import PendingQuestion
from stymie.referee.session.sheet_edits import sheet_values
from stymie.referee.session.standing_orders import orderable
from stymie.referee.session.working_copy import WorkingCopy
from stymie.referee.views import Json
from stymie.referee.visibility.knowledge import Knowledge

GENERAL = frozendict(
    {
        "roll FACES": "Faces of dice rolled elsewhere. With none, the program rolls.",
        "total N": "What the dice came to, before modifiers.",
        "NAME pass": "Decline that fighter's optional prompt.",
        "skip": "Decline the optional prompt that is open.",
        "pass": "Decline optional prompts until something is required.",
        "undo": "Take back a line.",
        "redo": "Restore it.",
        "why NAME VERB": "Why that option is not open now.",
        "auto [NAME or SIDE]": "Let tactics play them, or whoever is asked, for this round.",
        "auto [NAME or SIDE] always|off": "The same until further notice, or no more.",
        "NAME always|never|ask OPTION": "A standing order for a reaction or choice.",
        "NAME if attacked, OPTION": "An order used once. Also: if NAME is attacked, or if offered.",
        "dice auto|manual [NAME or SIDE]": "Who rolls: the program, or people.",
        "set NAME TRACK N": "Overrule a track, or any number on a sheet.",
        "apply NAME CONDITION [until WHEN]": (
            "WHEN: start of NAME, end of NAME, end of round, cleared."
        ),
        "clear NAME CONDITION": "End a condition.",
        "remove NAME": "Take a fighter out at once.",
        "return NAME": "Bring one back.",
        "join [KIND] [{ KEYS }] [WHERE]": (
            "Add another of a kind, or a new fighter with these keys."
        ),
        "order NAME WHERE": "WHERE: first, last, before NAME, after NAME.",
        "place NAME X,Y": "Put a fighter on a space.",
        "hide NAME": "Mark a fighter as unseen by the players.",
        "reveal NAME": "Unmark it.",
        "open NAME": "Show its numbers to its foes' players.",
        "close NAME": "Keep them secret again.",
        "approve": "Let a player's line that needs it take effect.",
        "veto [REASON]": "Turn that line down.",
        "cancel": "Take back players' lines that are waiting for their moment.",
        "note TEXT": "Write in the log.",
    }
)


def game_lines(verbs: list[Verb]) -> dict[str, str]:
    lines = {}
    for verb in verbs:
        words = ["" if verb.by_gm else "NAME", verb.name, verb.form]
        kinds = ", ".join(kind for kind in verb.modifiers if kind)
        extras = f" Takes +N{f' and {kinds}' if kinds else ''}." if verb.modifiers else ""
        lines[" ".join(filter(None, words))] = verb.summary + extras
    return lines


def guide(working: WorkingCopy) -> Json:
    """The help for this fight. A player gets only the lines that a player may say."""
    game, is_gm = working.fight.game, working.seat is None
    verbs = [verb for verb in working.verbs if is_gm or not verb.by_gm]
    conditions = game.layout.conditions
    if working.seat is not None:
        known = Knowledge(working.fight, working.seat)
        conditions = known.conditions(known.allies)
    players = ("NAME", "pass", "why", *PLAYERS_COMMANDS)
    return {
        "title": game.title,
        "lines": game_lines(verbs),
        "general": {
            form: meaning
            for form, meaning in GENERAL.items()
            if is_gm or form.split()[0] in players
        },
        "verbs": {verb.name: verb.summary for verb in verbs},
        "reactions": [
            verb.name for verb in orderable(working) if not verb.parts or verb.parts[0].optional
        ],
        "gm_verbs": {verb.name: verb.form for verb in game.actions if verb.by_gm},
        "move_verbs": [verb.name for verb in verbs if verb.form == POINT],
        "conditions": {name: each.meaning for each in conditions for name in each.names},
    }


def completions(working: WorkingCopy, typed: str) -> list[str]:
    """Whole lines that begin as `typed` does, extended by one name, verb or option."""
    fight = working.fight
    names = [who.name for who in present(fight)]
    asked = working.pause.fighters if isinstance(working.pause, PendingQuestion) else []
    command, gap, rest = typed.partition(" ")
    command = fold(command)
    named = [
        who
        for who in present(fight)
        if _begins(rest if command in (*OVERRIDES, "why") else typed, f"{who.name} ")
    ]
    who = max(named, key=lambda each: len(each.name), default=None)

    if gap and command in (*OVERRIDES, "why", "auto"):
        layout = fight.game.layout
        conditions = [name for each in layout.conditions for name in each.names]
        after = {
            "set": [*[it.name for it in layout.tracks], *(sheet_values(fight, who) if who else [])],
            "apply": conditions,
            "clear": conditions,
            "order": ["first", "last", "before", "after"],
            "why": [verb.name for verb in fight.game.verbs if not verb.by_gm],
        }.get(command, [])
        lines = [f"{command} {who.name} {word}" for word in after] if who else []
        lines += [f"{command} {name}" for name in names]
    elif who is not None and isinstance(working.pause, PendingQuestion):
        offered = [
            *options(fight, working.pause.question, who),
            *working.snapshot.late.get(who.name, []),
        ]
        offered += ["pass"] * (working.optional and who in asked)
        lines = [f"{who.name} {option}" for option in offered]
    else:
        general = [form.split()[0] for form in GENERAL if not form.startswith("NAME")]
        by_gm = [verb.name for verb in fight.game.verbs if verb.by_gm]
        lines = [*(each.name for each in asked), *names, "end", *by_gm, *general]
        if len(asked) == 1 and typed and isinstance(working.pause, PendingQuestion):
            lines += options(fight, working.pause.question, asked[0])
    return [line for line in dict.fromkeys(lines) if _begins(line, typed)]


def _begins(text: str, start: str) -> bool:
    # The dots keep a final space, which folding would drop.
    return fold(f"{text}.").startswith(fold(f"{start}.")[:-1])
