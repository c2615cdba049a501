"""Writing the GM's post: what has happened, how everyone stands, and who must post next."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

from stymie.core.errors import StymieError
from stymie.core.journal import Entry
from stymie.core.words import listing, suggestion
from stymie.referee import views
from stymie.referee.referee import Referee
from stymie.referee.session.snapshot import Seat
from stymie.referee.visibility.knowledge import Knowledge
from stymie.referee.visibility.secrecy_filter import SecrecyFilter

DISCORD_LIMIT = 2000

_EVERYONE = Seat(name="", fighters=())
_HEADINGS = ("round", "turn")


def _harmless(text: str) -> str:
    """Full-width signs look the same, but make no tag, mention or code fence on any forum."""
    return text.translate({ord(sign): ord(sign) + 0xFEE0 for sign in "[]@`<"})


def _markdown(text: str) -> str:
    escaped = re.sub(r"[\\*_~|>#]|^[-+]|(?<=^\d)\.", r"\\\g<0>", _harmless(text))
    return escaped.replace("://", "\\://")


@dataclass(frozen=True)
class _Style:
    escape: Callable[[str], str]
    bold: str
    block: tuple[str, str]
    limit: int | None


STYLES = frozendict(
    markdown=_Style(_markdown, "**{}**", ("```", "```"), DISCORD_LIMIT),
    bbcode=_Style(_harmless, "[b]{}[/b]", ("[code]", "[/code]"), None),
    text=_Style(_harmless, "{}", ("", ""), DISCORD_LIMIT),
)


def write_post(referee: Referee, style_name: str = "markdown", mark: bool = True) -> list[str]:
    """All since the last post, as the party may see it. Markdown and text are split for Discord.

    With `mark`, the next post starts from here.
    """
    style = STYLES.get(style_name.casefold())
    if style is None:
        raise StymieError(
            f'There is no format "{style_name}". {suggestion(style_name, list(STYLES))}'
        )
    with referee.save.transaction():
        entries, retracted = referee.save.unposted()
        state = referee.state(_EVERYONE)
        known = Knowledge(referee.working_copy().fight, _EVERYONE)
        secrecy = SecrecyFilter(known)
        party = Seat(name="", fighters=tuple(who.name for who in known.allies))
        prompts = referee.state(party)["waiting"]
        if mark:
            referee.save.mark_posted()
    story = [
        style.escape("Part of the last post is withdrawn. The status below stands.")
    ] * retracted
    story += [line for entry in secrecy.entries(entries) for line in _entry_lines(entry, style)]
    status = [_harmless(line) for line in _status(state)]
    return _split([(story, False), (status, True), (_next(state, prompts, style), False)], style)


def _entry_lines(entry: Entry, style: _Style) -> list[str]:
    sums = views.arithmetic(entry)
    text = f"{entry['text']} ({sums})" if sums else entry["text"]
    lines = [style.escape(piece) for piece in textwrap.wrap(text, DISCORD_LIMIT // 3)]
    return [style.bold.format(line) for line in lines] if entry["kind"] in _HEADINGS else lines


def _status(state: views.Json) -> list[str]:
    width = max(map(len, state["order"]), default=0)
    rows = [views.headline(state)]
    for name in state["order"]:
        fighter = state["fighters"][name]
        tracks = [
            f"{track} {views.track_text(fighter, track)}"
            for track in state["tracks"]
            if track in fighter
        ]
        at = ["at {},{}".format(*fighter["at"])] if fighter["at"] else []
        rows.append(
            "  ".join([name.ljust(width), *tracks, *at, views.condition_text(fighter)]).rstrip()
        )
    return rows


def _next(state: views.Json, prompts: list[views.Json], style: _Style) -> list[str]:
    """`prompts` are the open questions, as the party's own players see them."""
    if not state["waiting"]:
        return []
    names = [wait["who"] for wait in state["waiting"]]
    lines = [style.bold.format(style.escape(f"Next to post: {listing(names, 'and')}"))]
    for wait in prompts:
        if wait["about"] and wait["for"] != "turn":
            options = listing(wait["options"] + ["pass"] * wait["optional"], most=8)
            lines.append(style.escape(f"{wait['who']} ({wait['about']}): {options}"))
    return lines


def _split(sections: list[tuple[list[str], bool]], style: _Style) -> list[str]:
    """Fill each part with whole lines, closing a block at its end and reopening it in the next."""
    opening, closing = style.block
    parts: list[list[str]] = [[]]
    for lines, in_block in sections:
        before, after = ([opening], [closing]) if in_block and opening else ([], [])
        for place, line in enumerate(lines):
            lead = [*([""] * bool(parts[-1])), *before] if place == 0 else []
            if style.limit and len("\n".join([*parts[-1], *lead, line, *after])) > style.limit:
                parts[-1] += after if place else []
                parts.append([])
                lead = before
            parts[-1] += [*lead, line]
        parts[-1] += after if lines else []
    return ["\n".join(part) for part in parts]
