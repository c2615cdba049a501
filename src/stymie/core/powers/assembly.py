"""Makes an encounter's own game from its powers and conditions, once they have been vetted."""

from typing import Final

from stymie.core.game import Game
from stymie.core.moves import Verb
from stymie.core.powers.book import Passive, Powers
from stymie.core.powers.effects import (
    Adjust,
    Apply,
    Change,
    Clear,
    Divert,
    Effect,
    Level,
    Redirect,
    Reflect,
    Shift,
)
from stymie.core.powers.moments import (
    DECLARED,
    GRABBING,
    MOVING,
    PUSHED,
    SUFFERED,
    TRIGGERS,
    TURN_BEGUN,
    WENT_OUT,
)
from stymie.core.powers.power import Power
from stymie.core.powers.schema import ConditionSpec, EffectSpec, PowerSpec
from stymie.core.powers.tactic import WithPowers
from stymie.core.state import NEVER, ROUND_END, TURN_END, TURN_START, Layout, Track
from stymie.core.words import fold

_LASTS: Final = frozendict(
    {
        "start-of-turn": TURN_START,
        "end-of-turn": TURN_END,
        "end-of-round": ROUND_END,
        "cleared": NEVER,
    }
)
_ECHOES: Final = (GRABBING, SUFFERED, PUSHED, WENT_OUT)  # the moments that an effect can cause
_ALONE: Final = (MOVING, SUFFERED, WENT_OUT, TURN_BEGUN)  # those with nobody else in them


def event_of(spec: PowerSpec) -> str:
    return "" if spec.when == "turn" else TRIGGERS[spec.when][0]


def has_foe(spec: PowerSpec) -> bool:
    """Whether there can be a foe for its attack or effects to fall on."""
    if spec.when == "turn":
        return spec.aim == "foe"
    return spec.whose in ("foe", "anyone") or event_of(spec) not in _ALONE


def role_of(spec: PowerSpec, effect: EffectSpec) -> str:
    """Whom an effect falls on, or "" for what is at stake."""
    if effect.on is not None:
        return effect.on
    if effect.push or effect.pull:
        return "foe"
    if effect.retreat or effect.advance:
        return "me"
    if effect.clear:
        return "friend"
    if effect.apply or effect.adjust:
        return "foe" if has_foe(spec) else "friend"
    return ""


def is_rider(spec: PowerSpec, effect: EffectSpec) -> bool:
    """Whether it waits for the power's attack to hit."""
    return spec.attack is not None and (role_of(spec, effect) == "foe" or bool(effect.only))


def assemble(game: Game, specs: list[PowerSpec], conditions: list[ConditionSpec]) -> Game:
    layout = game.layout.copy()
    powers = Powers(game.host, layout, specs, conditions)
    powers.passives = [_passive(layout, spec) for spec in conditions]
    powers.all = [_power(powers, layout, spec, index) for index, spec in enumerate(specs)]
    for power in powers.all:
        if power.trigger is not None:
            event = power.trigger.event
            said: tuple[Verb, ...] = () if power.automatic else (power,)
            powers.offered[event] = powers.offered.get(event, ()) + said
            if power.automatic:
                powers.automatic.setdefault(event, []).append(power)
    watched = [_level(layout, name).condition for spec in specs for name in spec.condition]
    powers.watched = list(dict.fromkeys(watched))
    powers.entangle = any(spec.each_turn for spec in conditions) or not all(
        event_of(spec) in (DECLARED, MOVING) and spec.attack is None for spec in specs
    )

    actions: list[Verb] = [power for power in powers.all if power.trigger is None]
    reactions = [verb for verbs in powers.offered.values() for verb in verbs]
    if powers.choose.names:
        reactions.append(powers.choose)
    smart = WithPowers(game.tactic("smart"))
    return game.with_powers(powers, layout, tuple(actions), tuple(reactions), smart)


def _track(layout: Layout, name: str) -> Track:
    return next(track for track in layout.tracks if fold(track.name) == fold(name))


def _level(layout: Layout, name: str) -> Level:
    condition = next(each for each in layout.conditions if name in each.names)
    return Level(condition, condition.names.index(name) + 1)


def _passive(layout: Layout, spec: ConditionSpec) -> Passive:
    source = layout.slot(f"{spec.name} by", link=True) if spec.for_allies else None
    condition = layout.condition(
        spec.name,
        *spec.worse,
        meaning=spec.text or _meaning(spec),
        lasts=_LASTS[spec.lasts],
        stacks=bool(spec.worse),
        details=() if source is None else (source,),
    )
    passive = Passive(condition, spec, source)
    passive.each_turn = [(_track(layout, name), n) for name, n in spec.each_turn.items()]
    return passive


def _meaning(spec: ConditionSpec) -> str:
    parts = [f"its own {key} {n:+}" for key, n in spec.own.amounts().items()]
    parts += [f"{key} {n:+} against it" for key, n in spec.against.amounts().items()]
    parts += [f"{key} {n:+} each turn" for key, n in spec.each_turn.items()]
    return "; ".join(parts).replace("_", " ") or "a marker"


def _power(powers: Powers, layout: Layout, spec: PowerSpec, index: int) -> Power:
    power, host = Power(powers, spec, index), powers.host
    for name, amount in spec.cost.items():
        track = _track(layout, name)
        power.costs.append((track, amount, f"they cannot pay its cost of {amount} {track.name}"))
    power.once_per = spec.once_per or ("turn" if _could_run_away(spec) else "")
    if power.once_per:
        power.used = layout.slot(f"has used {fold(spec.name)}")
    if spec.attack is not None and host.attack_model is not None:
        keys = host.attack_model.model_validate(spec.attack)
        power.attack = host.attack(power, spec.name, keys, spec.range)
        power.modifiers = power.attack.modifiers
    for each in spec.effects:
        for effect in _effects(layout, each, role_of(spec, each)):
            effect.only = list(each.only)
            (power.riders if is_rider(spec, each) else power.effects).append(effect)
    return power


def _could_run_away(spec: PowerSpec) -> bool:
    """It can lead to its own next use, and no action or reaction is sure to run out."""
    repeats = spec.when == "turn" or spec.attack is not None or event_of(spec) in _ECHOES
    return repeats and (spec.free or spec.automatic or any(each.adjust for each in spec.effects))


def _effects(layout: Layout, spec: EffectSpec, role: str) -> list[Effect]:
    if spec.apply:
        return [Apply(role, [_level(layout, name) for name in spec.apply], spec.until or "")]
    if spec.clear:
        return [Clear(role, [_level(layout, name).condition for name in spec.clear])]
    if spec.adjust:
        return [Adjust(role, _track(layout, name), n) for name, n in spec.adjust.items()]
    if role:
        return [Shift(role, getattr(spec, spec.kind), away=bool(spec.push or spec.retreat))]
    if spec.convert or spec.absorb:
        return [Divert(_track(layout, spec.convert or spec.absorb), feeds=bool(spec.absorb))]
    if spec.reflect:
        return [Reflect(spec.reflect)]
    return [Redirect("") if spec.redirect else Change(spec.kind, int(getattr(spec, spec.kind)))]
