"""The log of an action, from which narration is built. It costs nothing when nobody listens."""

from typing import Any, final

from mypy_extensions import i64

from stymie.core.moves import Move
from stymie.core.state import Fighter

type Entry = dict[str, Any]  # JSON as it stands; docs/reference.md lists the keys


@final
class Outcome:
    """How a check came out. Among equal chances of success, odds prefer the higher `rank`."""

    def __init__(self, name: str, rank: i64, success: bool) -> None:
        self.name = name
        self.rank = rank
        self.success = success


@final
class Journal:
    """Numbers explain themselves: `total = log.plus(12, "taunt") + log.plus(-2, "Stymied")`.

    The terms belong to the next `fight.check`, `preview` or `explain`, so ask for no dice or
    decisions in between.
    """

    def __init__(self) -> None:
        self.listening = False
        self.events: list[Entry] = []
        self.check: Entry | None = None  # the latest, as it stands
        self._terms: list[list[object]] = []
        self._against: list[list[object]] | None = None
        self._dice: dict[str, list[str]] = {}
        self._dice_used = False

    def listen(self) -> None:
        self.listening = True
        self.events = []
        self.check = None
        self._dice = {}
        self.forget_terms()

    def plus(self, value: i64, cause: str) -> i64:
        if self.listening and value:
            self._add_term(value, cause)
        return value

    def versus(self, value: i64, cause: str) -> i64:
        """As `plus`, for a term of the number to be reached, which players may not see.

        A sum against a foe that has no such term is taken to hold the foe's numbers throughout.
        """
        if self.listening:
            self._add_against(value, cause)
        return value

    def situational(self, move: Move, kind: str = "") -> i64:
        """As `plus`, for the modifiers of one kind on a line."""
        if len(move.modifiers):
            return self._add_modifiers(move, kind)
        return 0

    # These are apart so that the compiler inlines the methods above, which rules call so often.

    def _add_entry(
        self, kind: str, template: str, who: Fighter | None, whom: Fighter | None, what: str, n: i64
    ) -> None:
        self.events.append(_entry(kind, template, who, whom, what, n))

    def _add_term(self, value: i64, cause: str) -> None:
        self._terms.append([cause, value])

    def _add_against(self, value: i64, cause: str) -> None:
        self._against = (self._against or []) + ([[cause, value]] if value else [])

    def _add_modifiers(self, move: Move, kind: str) -> i64:
        total: i64 = 0
        for modifier in move.modifiers:
            if modifier.kind == kind:
                total += self.plus(modifier.value, modifier.cause or "situation")
        return total

    def forget_dice(self) -> None:
        if self.listening:
            self._dice = {}

    def forget_terms(self) -> None:
        if self.listening:
            self._terms, self._against = [], None

    def tell(
        self,
        template: str,
        who: Fighter | None = None,
        whom: Fighter | None = None,
        what: str = "",
        n: i64 = 0,
        kind: str = "note",
    ) -> None:
        """Log a sentence. Users' text goes in `what`, never in `template`."""
        if self.listening:
            self._add_entry(kind, template, who, whom, what, n)

    def changed(self, who: Fighter, track: str, before: i64, after: i64) -> None:
        self.tell("{who}: {what}", who, what=f"{track} {before} → {after}", kind="track")
        # For those who may not see the numbers.
        self.events[-1]["vague"] = f"{who.name}: {track} {'up' if after > before else 'down'}"

    def changed_sheet(self, who: Fighter, what: str) -> None:
        if self.listening:
            self.tell("{who}: {what}", who, what=what, kind="track")
            self.events[-1]["vague"] = f"{who.name}'s numbers change"

    def rolled(self, who: Fighter, purpose: str, faces: list[str]) -> None:
        if self._dice_used:
            self._dice, self._dice_used = {}, False
        self._dice.setdefault(who.name, []).extend(faces)
        entry = _entry(
            "roll", "{who} rolls {what}", who, None, f"{', '.join(faces)} ({purpose})", 0
        )
        self.events.append(entry | {"dice": faces})

    def explain(self, who: Fighter, what: str, whom: Fighter | None, total: i64) -> None:
        """Log a sum that is not a check, such as damage. It uses up the dice rolled for it."""
        if self.listening:
            self.events.append(self._sum("sum", who, what, whom, total, str(total)))
            if not self._dice_used:
                self._dice.pop(who.name, None)

    def preview(
        self, who: Fighter, what: str, whom: Fighter | None, total: i64, outcome: Outcome
    ) -> None:
        """Show a check as it stands, while it can still be changed."""
        if self.listening:
            self.check = self._sum("check", who, what, whom, total, outcome.name)
            self.check |= {"outcome": outcome.name, "standing": True}

    def conclude(
        self, who: Fighter, what: str, whom: Fighter | None, total: i64, outcome: Outcome
    ) -> None:
        """Call it only while `listening`."""
        self.preview(who, what, whom, total, outcome)
        assert self.check is not None
        del self.check["standing"]
        self.events.append(self.check)
        self._dice_used = True

    def _sum(
        self, kind: str, who: Fighter, what: str, whom: Fighter | None, total: i64, result: str
    ) -> Entry:
        template = "{who}'s {what}" if whom is None else "{who}'s {what} against {whom}"
        entry = _entry(kind, template, who, whom, what, 0)
        entry["text"] += f": {result}"
        entry["dice"] = list(self._dice.get(who.name, []))
        entry |= {"total": total, "terms": self._terms, "against": self._against}
        self.forget_terms()
        return entry


def _entry(
    kind: str, template: str, who: Fighter | None, whom: Fighter | None, what: str, n: i64
) -> Entry:
    first = None if who is None else who.name
    second = None if whom is None else whom.name
    text = template.format(who=first, whom=second, what=what, n=n)
    return {"kind": kind, "text": text, "who": first, "whom": second}
