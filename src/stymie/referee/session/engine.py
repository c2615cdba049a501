"""Holds the `Fight` on which the referee loads and replays actions."""

from stymie.core.fight import Fight
from stymie.core.state import Fighter
from stymie.files.encounters import Encounter
from stymie.files.text import TomlTable
from stymie.referee.session.replay import ActionReplay, SeededDice, Watch
from stymie.referee.session.snapshot import Action, NamedState, load_state


class Engine:
    """An encounter with its latecomers, and one `Fight` on which its actions are run."""

    def __init__(self, opening: Encounter, joined: tuple[TomlTable, ...] = ()) -> None:
        self.opening = opening
        self.joined = joined
        self.encounter = opening.joined_by(joined) if joined else opening
        self.fight = self.encounter.new_fight()
        self.fight.judge()
        self._fresh = self._latest_state = self.fight.copy_state()
        self._latest_start: NamedState | None = None
        self._placeholders: dict[Fighter, Fighter] = {}

    def with_joined(self, joined: tuple[TomlTable, ...]) -> Engine:
        return self if joined == self.joined else Engine(self.opening, joined)

    def required_keys(self, ally: Fighter) -> TomlTable:
        """The keys that have no default, which a made-up fighter copies from `ally`."""
        fields = self.encounter.game.fighter_model.model_fields
        required = {key for key, field in fields.items() if field.is_required()}
        return self.encounter.fighters[ally.index].model_dump(mode="json", include=required)

    def placeholder(self, ally: Fighter) -> Fighter:
        """A fighter with no secrets, whose numbers stand for a closed foe's."""
        if ally not in self._placeholders:
            game, rules = self.encounter.game, self.encounter.rules
            table = self.required_keys(ally) | dict(game.fighter_model.placeholder)
            spec = game.fighter_model.model_validate(table)
            self._placeholders[ally] = Fight(game, rules, [spec], spec.side).fighters[0]
        return self._placeholders[ally]

    def load(self, action: Action) -> None:
        """An action is run many times over, so the latest start is kept ready."""
        if action.start is self._latest_start:
            self.fight.restore(self._latest_state)
        else:
            load_state(self.fight, action.start, self._fresh)
            self._latest_start, self._latest_state = action.start, self.fight.copy_state()

    def replay(
        self, action: Action, seeded: SeededDice | None, watch: Watch | None = None
    ) -> ActionReplay:
        self.load(action)
        replay = ActionReplay(action, seeded, watch)
        replay.run(self.fight)
        return replay
