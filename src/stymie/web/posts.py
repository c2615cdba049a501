"""The GM's routes for play by post."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from stymie import api
from stymie.referee.posts.post_reader import find_lines, say_lines
from stymie.referee.posts.post_writer import write_post
from stymie.referee.session.queued_lines import MOST_QUEUED
from stymie.referee.views import Json
from stymie.web.access import GmRoom
from stymie.web.play import Key
from stymie.web.players import Fighters

router = APIRouter(prefix="/api/fights/{fight}", tags=["posts"])


class Post(BaseModel):
    fighters: Fighters = Field(min_length=1, description="Whose player wrote it.")
    text: str


class PostedLines(BaseModel):
    fighters: Fighters = Field(min_length=1)
    lines: list[str] = Field(max_length=MOST_QUEUED)
    key: Key = ""


class Bulletin(BaseModel):
    format: Literal["markdown", "bbcode", "text"] = "markdown"
    mark: bool = Field(True, description="Start the next post from here.")


@router.post("/posts/read")
def read_post(room: GmRoom, post: Post) -> Json:
    """Find the table talk in a player's post. Nothing changes."""
    with room.referee() as referee:
        lines, left_out = find_lines(referee, post.text, api.player(referee, *post.fighters))
    return {"lines": lines, "left_out": left_out}


@router.post("/posts/say")
def say_post(room: GmRoom, posted: PostedLines) -> Json:
    """Say lines with only that player's authority. Each waits for its moment, in order."""
    with room.referee() as referee:
        seat = api.player(referee, *posted.fighters)
        replies = say_lines(referee, posted.lines, seat, posted.key and f"post:{posted.key}")
        room.broadcast()
    dropped = [entry["text"] for reply in replies for entry in reply.events if entry.get("to")]
    return {"problems": [reply.answer for reply in replies if reply.answer] + dropped}


@router.post("/posts/write")
def write_bulletin(room: GmRoom, bulletin: Bulletin) -> Json:
    """All since the last post, as the party may see it, in parts that fit Discord."""
    with room.referee() as referee:
        return {"parts": write_post(referee, bulletin.format, bulletin.mark)}
