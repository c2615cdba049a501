"""Whether a game can do what a power or condition says. Each mistake starts with its key."""

from typing import Final, final

from stymie.core.game import Game
from stymie.core.powers.assembly import event_of, has_foe, is_rider, role_of
from stymie.core.powers.book import CHECK_CHANGES
from stymie.core.powers.host import Support
from stymie.core.powers.moments import DAMAGE, FAILED, HIT, ROLLING, SUCCEEDED, TRIGGERS
from stymie.core.powers.schema import ConditionSpec, EffectSpec, PowerSpec
from stymie.core.words import fold, listing, suggestion

_TABLE_TALK: Final = ("pass", "always", "never", "ask", "if", "choose", "and")
_FOR_REACTIONS: Final = ("whose", "within", "only", "using", "condition", "automatic")
_FOR_ACTIONS: Final = ("aim", "targets")
_MID_ROLL: Final = (ROLLING, FAILED, SUCCEEDED, DAMAGE)
_WITHOUT_MEANS: Final = ("suffers", "goes-out", "moves", "starts-turn", "grabs", "is-grabbed")


def _is_given(spec: PowerSpec, key: str) -> bool:
    return bool(getattr(spec, key) != PowerSpec.model_fields[key].default)


def _unknown(key: str, names: list[str], known: list[str]) -> list[str]:
    folded = [fold(name) for name in known]
    return [
        f'{key}: "{name}" is not known here. {suggestion(name, known)}'
        for name in names
        if fold(name) not in folded
    ]


@final
class Vetting:
    """Give it the conditions first, so that powers can name them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.host = game.host
        self.taken = [fold(verb.name) for verb in game.verbs] + list(_TABLE_TALK)
        self.tracks = [track.name for track in game.layout.tracks]
        self.conditions = [name for each in game.layout.conditions for name in each.names]
        self.fatal = [name for it in game.layout.conditions if it.puts_out for name in it.names]

    def condition(self, spec: ConditionSpec) -> list[str]:
        found = _unknown("each_turn", list(spec.each_turn), self.tracks)
        for name in (spec.name, *spec.worse):
            if name in self.conditions:
                found.append(f"name: there is already a condition {name}. Choose another.")
            self.conditions.append(name)
        for key, changes in (("own", spec.own), ("against", spec.against)):
            for change in changes.amounts():
                support = self.host.moments.get(ROLLING if change in CHECK_CHANGES else DAMAGE)
                if support is None or change not in support.changes:
                    found.append(f"{key}.{change}: {self.game.name} has no such effect.")
        return found

    def power(self, spec: PowerSpec) -> list[str]:
        moments, name = self.host.moments, self.game.name
        support = Support() if spec.when == "turn" else moments.get(event_of(spec))
        if support is None:
            known = [when for when, (event, _) in TRIGGERS.items() if event in moments]
            return [f'when: {name} has no "{spec.when}". Choose from {listing(known, most=24)}.']
        found = self._as_action(spec) if spec.when == "turn" else self._as_reaction(spec, support)
        if fold(spec.name) in self.taken:
            found.append(f"name: is already an option in {name}. Choose another.")
        if spec.attack is None and not spec.effects:
            found.append("effects is missing. A power needs effects, an attack, or both.")
        if spec.attack is not None and not has_foe(spec):
            found.append("attack: there is no foe here to attack.")
        found += _unknown("cost", list(spec.cost), self.tracks)
        for number, effect in enumerate(spec.effects, 1):
            found += [f"effects[{number}].{it}" for it in self._effect(spec, effect, support)]
        return found

    def _as_action(self, spec: PowerSpec) -> list[str]:
        found = [
            f"{key}: is for a reaction. Give it a when."
            for key in _FOR_REACTIONS
            if _is_given(spec, key)
        ]
        if not self.host.has_actions and not spec.free:
            found.append(f"free: a power cannot use {self.game.name}'s action, so set it to true.")
        if spec.aim == "me" and _is_given(spec, "targets"):
            found.append('targets: with aim = "me" there is no other target.')
        return found

    def _as_reaction(self, spec: PowerSpec, support: Support) -> list[str]:
        found = [f"{key}: is for a turn's action." for key in _FOR_ACTIONS if _is_given(spec, key)]
        found += _unknown("only", spec.only, list(support.tags))
        found += _unknown("condition", spec.condition, self.conditions)
        if bool(spec.condition) != (spec.when == "suffers"):
            found.append('condition: goes with when = "suffers". Give both, or neither.')
        if spec.using and spec.when in _WITHOUT_MEANS:
            found.append(f'using: nothing is used at "{spec.when}".')
        if spec.range is not None and spec.attack is None:
            found.append("range: is for an attack. For how near the trigger must be, use within.")
        if spec.attack is not None and not self.host.counterattacks:
            found.append(f"attack: in {self.game.name} a power attacks only on a turn.")
        elif spec.attack is not None and event_of(spec) in _MID_ROLL:
            found.append(f'attack: cannot be made at "{spec.when}". Try "is-hit" or "misses".')
        return found

    def _effect(self, spec: PowerSpec, effect: EffectSpec, support: Support) -> list[str]:
        kind, role = effect.kind, role_of(spec, effect)
        found = _unknown(kind, effect.apply or effect.clear, self.conditions)
        diverted = [name for name in (effect.convert, effect.absorb) if name]
        found += _unknown(kind, [*effect.adjust, *diverted], self.tracks)
        if any(name in self.fatal for name in effect.clear):
            found.append("clear: cannot bring a fighter back. Heal with adjust.")
        if not role and (
            kind not in support.changes or (effect.redirect and spec.when == "attacks")
        ):
            found.append(f"{kind}: {self._misplaced(spec, kind)}")
        if (role == "foe" or effect.retreat or effect.advance) and not has_foe(spec):
            found.append(f"{kind}: needs a foe, and there is none here.")
        if effect.only and not (role and is_rider(spec, effect)):
            found.append("only: is for what follows a hit by the power's own attack.")
        elif effect.only:
            found += _unknown("only", effect.only, list(self.host.moments[HIT].tags))
        return found

    def _misplaced(self, spec: PowerSpec, kind: str) -> str:
        fitting = [
            f'"{when}"'
            for when, (event, of_victim) in TRIGGERS.items()
            if kind in self.host.moments.get(event, Support()).changes
            and (of_victim or kind != "redirect")
        ]
        if not fitting:
            return f"{self.game.name} has no such effect."
        return f'cannot be done at "{spec.when}". It needs when = {listing(fitting)}.'
