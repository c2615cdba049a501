"""Routes for advice and exact results. They run on the slow workers, so play never waits."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query

from stymie import analysis_api
from stymie.core.schema import LONGEST_NAME
from stymie.referee.views import Json
from stymie.web.access import Admitted, gm_only
from stymie.web.analysis_requests import Slow

router = APIRouter(prefix="/api/fights/{fight}", tags=["advice"])


@router.get("/advice")
async def advice(
    slow: Slow,
    visit: Admitted,
    who: Annotated[str | None, Query(max_length=LONGEST_NAME)] = None,
    seed: int = 0,
) -> Json:
    """The open options, best first. A player's advice uses only what that player may see."""
    result = await slow.ask(analysis_api.advise, who, seed=seed, seat=visit.seat)
    return dict(result.json())


@router.get("/solution", dependencies=[Depends(gm_only)])
async def solution(slow: Slow, play: Literal["tactics", "best"] = "tactics") -> Json:
    """The exact result from where the fight stands, if it is small enough. For the GM only."""
    result = await slow.ask(analysis_api.solve, play)
    return {**result.json(), "verdict": result.verdict}
