"""Players' seats, kept in the fight's file so that their links outlive a restart."""

import json
import secrets
from dataclasses import dataclass

from stymie.core.errors import StymieError
from stymie.core.words import without_invisibles
from stymie.files.saves import Save

MOST_SEATS = 50


@dataclass(frozen=True)
class Ticket:
    token: str
    name: str
    fighters: tuple[str, ...]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def tickets(save: Save) -> list[Ticket]:
    rows = save.rows("SELECT token, name, fighters FROM seats ORDER BY rowid")
    return [
        Ticket(token, without_invisibles(name), tuple(save.loads(fighters)))
        for token, name, fighters in rows
    ]


def issue(save: Save, name: str, fighters: tuple[str, ...]) -> Ticket:
    ticket = Ticket(new_token(), name, fighters)
    with save.transaction():
        taken = [each.name for each in tickets(save)]
        if name in taken:
            raise StymieError(f"{name} already has a seat. Revoke it first, or use another name.")
        if len(taken) >= MOST_SEATS:
            raise StymieError(f"A fight has at most {MOST_SEATS} seats.")
        save.rows("INSERT INTO seats VALUES (?, ?, ?)", ticket.token, name, json.dumps(fighters))
    return ticket


def revoke(save: Save, name: str) -> None:
    with save.transaction():
        tokens = [each.token for each in tickets(save) if each.name == without_invisibles(name)]
        if not tokens:
            raise StymieError(f"{name} has no seat.")
        for token in tokens:
            save.rows("DELETE FROM seats WHERE token = ?", token)
