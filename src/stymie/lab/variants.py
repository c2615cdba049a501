"""A version of a fight: where it starts from, and what is changed. Each worker builds its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from stymie.analysis.practice_runs import practise_each
from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.core.errors import StymieError
from stymie.core.fight import Fight
from stymie.core.moves import END
from stymie.core.position import Position
from stymie.core.turns import set_order
from stymie.core.words import fold, suggestion
from stymie.files.encounters import Encounter
from stymie.files.text import TomlTable
from stymie.lab.edit_parser import Edit
from stymie.lab.edited_encounter import EditedEncounter, is_about_order
from stymie.referee.language.names import pick
from stymie.referee.queries.odds_setup import position_maker
from stymie.referee.queries.practice_setup import practice_position
from stymie.referee.referee import Checkpoint, Referee
from stymie.referee.session.snapshot import Answer, Snapshot

LISTED = Edit("rules.order", "", "listed")


@dataclass(frozen=True)
class Variant:
    start: Encounter | Checkpoint
    edits: tuple[Edit, ...] = ()

    @classmethod
    def of(cls, source: Encounter | Referee, edits: Iterable[Edit] = ()) -> Self:
        start = source if isinstance(source, Encounter) else source.checkpoint()
        return cls(start).changed(*edits)

    def changed(self, *edits: Edit) -> Self:
        return replace(self, edits=(*self.ready_for(edits).edits, *edits))

    def ready_for(self, edits: Iterable[Edit]) -> Self:
        """Turn initiative off if an edit sets the order of turns, so that the baseline matches."""
        if LISTED in self.edits or not any(map(is_about_order, edits)):
            return self
        return replace(self, edits=(*self.edits, LISTED))

    @property
    def subject(self) -> str:
        """What a report is about, in a line."""
        given = f", given {', '.join(map(str, self.edits))}" if self.edits else ""
        return self.encounter.subject(under_way=isinstance(self.start, Checkpoint)) + given

    def edited(self) -> EditedEncounter:
        if isinstance(self.start, Encounter):
            edited = EditedEncounter(self.start.data(), [each.name for each in self.start.fighters])
        else:
            now = _fight_so_far(self.start)
            edited = EditedEncounter(now.encounter.data(), list(now.order), now.out)
        for edit in self.edits:
            try:
                edited.apply(edit)
            except StymieError as error:
                raise type(error)(f"{edit}: {error}") from None
        return edited

    @cached_property
    def _validated(self) -> tuple[Encounter, EditedEncounter]:
        """Cached, since validating many fighters costs more than playing a few fights."""
        edited, source = self.edited(), ", ".join(map(str, self.edits))
        if not isinstance(self.start, Encounter):
            return Encounter.from_data(edited.data, source), edited
        return self.start.revised(edited.data, source) if self.edits else self.start, edited

    @property
    def encounter(self) -> Encounter:
        return self._validated[0]

    def is_playable(self) -> bool:
        """Whether the edits are valid, both for the encounter and for any action under way."""
        paused = (
            isinstance(self.start, Checkpoint) and _fight_so_far(self.start).snapshot.action.answers
        )
        try:
            _ = self.make_position() if paused else self.encounter
        except StymieError:
            return False
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.start, self.edits)

    def make_position(self) -> Position:
        encounter, edited = self._validated
        reorders = any(map(is_about_order, self.edits))
        if isinstance(self.start, Encounter):
            position = position_maker(encounter)()
            if reorders:
                by_name = {who.name: who for who in position.fight.fighters}
                set_order(position.fight, [by_name[name] for name in edited.order])
                position.start = position.fight.copy_state()
        else:
            position = _resumed(self.start, encounter, edited.order if reorders else [])
        return self._with_bans(position)

    def make_practice_position(self) -> Position:
        if not isinstance(self.start, Encounter) or any(map(is_about_order, self.edits)):
            return self.make_position()
        return self._with_bans(practice_position(self.encounter))

    def _with_bans(self, position: Position) -> Position:
        for who in position.fight.fighters:
            who.banned = _verbs(position.fight, self._validated[1].bans.get(who.name, []))
        return position


def practised(variants: Sequence[Variant], runner: Runner, to_come: int = 0) -> list[Practised]:
    taught = practise_each([each.make_practice_position for each in variants], runner, to_come)
    return [it.carried_to(each.make_position) for it, each in zip(taught, variants, strict=True)]


def side_of(fight: Fight, typed: str | None) -> str:
    """The side whose wins are counted: by default, the party."""
    return fight.sides[fight.party if typed is None else pick(typed, fight.sides, "side")]


def _verbs(fight: Fight, words: list[str]) -> tuple[str, ...]:
    """A word bans the verbs that begin with it too: `multitask` is both of its kinds."""
    if not words:
        return ()
    known = [verb.name for verb in fight.game.verbs if not (verb is END or verb.by_gm)]
    banned: list[str] = []
    for word in words:
        found = [name for name in known if f"{fold(name)} ".startswith(f"{fold(word)} ")]
        if not found:
            raise StymieError(f'There is no "{word}" to ban. {suggestion(word, known)}')
        banned += found
    return tuple(banned)


@dataclass(frozen=True)
class _FightSoFar:
    encounter: Encounter
    tables: dict[str, TomlTable]  # its fighters, by name
    fresh: Fight  # as it would start
    snapshot: Snapshot
    order: tuple[str, ...]
    out: frozenset[str]


@lru_cache(maxsize=1)
def _fight_so_far(checkpoint: Checkpoint) -> _FightSoFar:
    """What every version of a fight under way begins from."""
    with checkpoint.open() as referee:
        working = referee.working_copy()
    encounter, order = working.engine.encounter, working.fight.order()
    return _FightSoFar(
        encounter,
        {each["name"]: each for each in encounter.data()["fighter"]},
        encounter.new_fight(),
        working.snapshot,
        tuple(who.name for who in order),
        frozenset(who.name for who in order if who.out),
    )


def _resumed(checkpoint: Checkpoint, changed: Encounter, order: list[str]) -> Position:
    """A fight under way, with the changed sheets and settings, and the GM overruling the rest."""
    now, data = _fight_so_far(checkpoint), changed.data()
    snapshot, old, new = now.snapshot, now.tables, {each["name"]: each for each in data["fighter"]}
    specs, opening = (
        [new.get(name, old[name]) for name in old],
        len(checkpoint.encounter["fighter"]),
    )
    rejoined = snapshot.model_copy(update={"joined": tuple(specs[opening:])})
    with Checkpoint(
        data | {"fighter": specs[:opening]}, rejoined.model_dump_json()
    ).open() as referee:
        working = referee.working_copy()
    if working.snapshot.action.answers != snapshot.action.answers:
        raise StymieError(
            "That would alter the action under way. Finish it, or ask from the start."
        )
    lines = [
        *_track_overrides(now.fresh, changed.new_fight(), working.fight),
        *(f"remove {name}" for name in old if name not in new),
        *(f"order {name} last" for name in order),
    ]
    newcomers = [table for name, table in new.items() if name not in old]
    working.update(joined=(*working.snapshot.joined, *newcomers))
    working.engine = working.engine.with_joined(working.snapshot.joined)
    for table in newcomers:
        working.add(Answer(kind="join", who=table["name"]))
    for line in lines:
        working.add(Answer(kind="override", text=line))
    return working.position()


def _track_overrides(before: Fight, after: Fight, now: Fight) -> list[str]:
    """Where an edit moves a starting track, such as hp, move its present value by as much."""
    old, new = ({who.name: who for who in fight.fighters} for fight in (before, after))
    return [
        f"set {who.name} {track.name} {max(who[track] + shift, track.lowest)}"
        for who in now.fighters
        if who.name in old and who.name in new and not who.out
        for track in now.game.layout.tracks
        if (shift := new[who.name][track] - old[who.name][track])
    ]
