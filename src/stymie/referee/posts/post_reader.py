"""Finding the table talk in a player's post."""

import re
from collections.abc import Iterator

from stymie.core.errors import LimitError, LineError
from stymie.core.words import printable
from stymie.referee.language.parser import LONGEST_LINE, ORDERS, PASS, clean, read_move
from stymie.referee.referee import Referee, Reply
from stymie.referee.session.apply_line import read_line
from stymie.referee.session.snapshot import Seat
from stymie.referee.session.standing_orders import give_order
from stymie.referee.session.working_copy import WorkingCopy

LONGEST_POST = 20_000

# Quoted text is skipped, since someone else wrote it.
_QUOTED = re.compile(
    r"\[quote\b.*?\[/quote\]|^[ \t]*>.*?$", re.IGNORECASE | re.DOTALL | re.MULTILINE
)
_OUT_OF_CHARACTER = re.compile(
    r"\[(ooc|spoiler|code)\b[^\]]*\](?P<tag>.*?)\[/\1\]|```\w*(?P<fence>.*?)```"
    r"|\|\|(?P<bars>.*?)\|\||\(\((?P<brackets>.*?)\)\)|^\W*ooc\b\W*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_MARKUP = re.compile(r"\[/?(?:[a-z]+|\*)(?:=[^\]]*)?\]|[*`~]+|(?<!\w)_+|_+(?!\w)", re.IGNORECASE)
_LEAD = re.compile(
    r"^(?:[-•]\s|\d+[.)]\s)?\s*(?:(?:action|move|order|reaction)s?:\s*)?(?:I\s)?", re.IGNORECASE
)
_DICE = re.compile(r"dice \w+", re.IGNORECASE)
_ROLLED = re.compile(r"^roll(?:ed|s)?:?(?=\s)", re.IGNORECASE)


def find_lines(referee: Referee, post: str, seat: Seat) -> tuple[list[str], list[str]]:
    """The lines that this player may say, in order; and why each other marked line is left out."""
    if len(post) > LONGEST_POST:
        raise LimitError(f"A post has at most {LONGEST_POST:,} characters.")
    post = _QUOTED.sub("", post)
    marked = [
        "".join(filter(None, block.groupdict().values()))
        for block in _OUT_OF_CHARACTER.finditer(post)
    ]
    lines, left_out = [], []
    for text in _sentences("\n".join(marked) if marked else post):
        try:
            _validate(referee.working_copy(seat), text)
            lines.append(text)
        except LineError as error:
            # With no block marked, most of the post is story, which needs no comment.
            left_out += [f'"{text}": {error}'] * bool(marked)
    working = referee.working_copy(seat)
    rolls = any(re.match(r"(roll|total) ", line, re.IGNORECASE) for line in lines)
    if rolls and not all(working.is_manual(who) for who in working.visible if working.owns(who)):
        lines.insert(0, "dice manual")
    return lines, left_out


def say_lines(referee: Referee, lines: list[str], seat: Seat, key: str = "") -> list[Reply]:
    """Say or queue each line, in order. One that is refused has the reason as its answer.

    The GM enters a post, and so approves any change to its writer's dice.
    """
    replies = []
    for place, line in enumerate(lines):
        line_key = key and f"{key}:{place}"
        try:
            if _DICE.fullmatch(line) and seat.fighters:
                replies.append(referee.say(f"{line} {', '.join(seat.fighters)}", key=line_key))
            else:
                replies.append(referee.say(line, seat, patient=True, key=line_key))
        except LineError as error:
            replies.append(Reply(answer=f'"{printable(line)}" is refused. {error}'))
    return replies


def _sentences(block: str) -> Iterator[str]:
    for piece in re.split(r"[\n\r;]|[.!](?:\s|$)(?<!\d\. )", _MARKUP.sub("", block)):
        text = _ROLLED.sub("roll", _LEAD.sub("", clean(piece[:LONGEST_LINE]))).rstrip(".!")
        if text:
            yield text


def _validate(working: WorkingCopy, text: str) -> None:
    """Require table talk that this player may say. It need not be legal yet."""
    line = read_line(working, text)
    if isinstance(line, str):
        if not re.fullmatch(
            r"(roll|total)[ ,]+\w[\w ,]*|skip|dice \w+|note .+", text, re.IGNORECASE
        ) or (line in ("roll", "total") and re.search(r"[^\W\d]{2}", text[len(line) :])):
            raise LineError("That is not a line for a post.")
    elif line.verb in ORDERS:
        give_order(working, line)
    elif line.verb is not PASS or line.words:
        assert line.who is not None or line.verb is PASS
        read_move(working.fight, line.who or working.fight.gm, line)
