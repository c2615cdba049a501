"""The GM's lab. Each table asks one question at a time, for a bounded time."""

from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException
from pydantic import BaseModel, Field

from stymie import api
from stymie.analysis.runner import FIGHTS, Effort
from stymie.analysis_api import simulate
from stymie.core.errors import StymieError
from stymie.lab import api as lab
from stymie.lab.edit_parser import LONGEST_EDIT, MOST_EDITS
from stymie.referee.referee import Referee
from stymie.referee.views import Json
from stymie.reports.result import Result
from stymie.web.access import Admitted, gm_only
from stymie.web.analysis_requests import Slow

router = APIRouter(prefix="/api/fights/{fight}", tags=["lab"], dependencies=[Depends(gm_only)])

MOST_FIGHTS = 100_000
MOST_SECONDS = 60


class Inquiry(BaseModel):
    question: Literal["simulate", "report", "compare", "sweep", "balance"]
    changes: list[Annotated[str, Field(max_length=LONGEST_EDIT)]] = Field(
        [], max_length=MOST_EDITS, description="The changes, the sweep's axes, or balance's key."
    )
    win: float = Field(0.5, gt=0, lt=1, description="The win rate that balance looks for.")
    side: str | None = Field(None, max_length=100, description="By default, the party.")
    fights: int = Field(FIGHTS, ge=1, le=MOST_FIGHTS)
    seed: int | None = None
    from_start: bool = Field(False, description="From the opening, and not from where it stands.")


@router.post("/lab", responses={429: {"description": "This table's lab has another question."}})
async def ask_lab(visit: Admitted, slow: Slow, inquiry: Inquiry) -> Json:
    """The `result`, its `page` of blocks, `html` and `csv`. After 60 s it keeps what is done."""
    if visit.room.lab.locked():
        raise HTTPException(429, f"This table's lab is busy, for up to {MOST_SECONDS} seconds.")
    async with visit.room.lab:
        return await slow.ask(_reply, inquiry)


def _reply(referee: Referee, inquiry: Inquiry) -> Json:
    result = _result(referee.encounter if inquiry.from_start else referee, inquiry)
    page = asdict(result.page())
    return {"result": result.json(), "page": page, "html": result.html(), "csv": result.csv()}


def _result(source: api.Source, inquiry: Inquiry) -> Result:
    changes, side = inquiry.changes, inquiry.side
    fights = None if inquiry.fights == FIGHTS else inquiry.fights  # the form always gives one
    effort = Effort(seed=inquiry.seed, workers=1, time_limit=MOST_SECONDS)
    match inquiry.question:
        case "simulate":
            return simulate(source, fights, **effort)
        case "report":
            return lab.report(source, fights=fights, **effort)
        case "compare":
            return lab.compare(source, changes, side=side, fights=fights, **effort)
        case "sweep":
            return lab.sweep(source, *changes, side=side, fights=fights, **effort)
        case "balance":
            if len(changes) != 1:
                raise StymieError("Give one key to balance, such as Thug.count.")
            return lab.balance(source, changes[0], inquiry.win, side=side, fights=fights, **effort)
