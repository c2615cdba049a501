"""What a Soltherra encounter may say, and where each rule comes from."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from stymie.core.schema import (
    Amount,
    Basis,
    FighterSpec,
    Keyed,
    Kit,
    Name,
    Positive,
    Rules,
    Spec,
    Whole,
    Word,
    as_key,
    fixed_rules,
    setting,
    whole,
)
from stymie.core.words import closest

BEST_RATING = 5
USUAL_DISTRACTIONS = ["presence+performance", "wits+deception", "appeal+charm"]

# Any name may be a Gift or a Skill. These can be said without being on the fighter's sheet.
COMMON_GIFTS = ["presence", "wits", "appeal", "resolve", "agility", "strength", "channeling"]
COMMON_SKILLS = ["performance", "deception", "charm", "intimidation", "persuasion"]
COMMON_SKILLS += ["dodge", "mental_resistance", "release_magic"]

_TRAIT = re.compile(r"[^\W\d]\w{0,29}")


@lru_cache(maxsize=256)  # looking for a near miss is slow
def _trait(name: str, kind: str) -> str:
    """Names are free, so catch the slips that would silently leave a rating at its default."""
    if not _TRAIT.fullmatch(name):
        raise ValueError(f'"{name}" cannot name a {kind}. Use a word or two, such as wits or dodge')
    own, other = (COMMON_GIFTS, COMMON_SKILLS) if kind == "Gift" else (COMMON_SKILLS, COMMON_GIFTS)
    if name in other:
        raise ValueError(f"{name} is not a {kind}. Gifts go in gifts and before a +, Skills after")
    if name not in own and (meant := closest(name, own, cutoff=0.85)):
        raise ValueError(f"{name} looks like a slip. Write {meant}")
    return name


def _gifts(ratings: dict[str, int]) -> dict[str, int]:
    return {_trait(name, "Gift"): rating for name, rating in ratings.items()}


def _skills(ratings: dict[str, int]) -> dict[str, int]:
    return {_trait(name, "Skill"): rating for name, rating in ratings.items()}


def read_pairing(text: str) -> str:
    gift, *skills = (as_key(part) for part in text.split("+"))
    if len(skills) > 1 or not all([gift, *skills]):
        raise ValueError('should be a Gift + Skill such as "agility+dodge", or a Gift alone')
    return "+".join([_trait(gift, "Gift"), *(_trait(skill, "Skill") for skill in skills)])


def _release(pairing: str) -> str:
    if not pairing.endswith("+release_magic"):
        raise ValueError('should be a Gift + release_magic, such as "wits+release_magic"')
    return pairing


GiftRating = Annotated[Whole, whole(1, BEST_RATING)]
SkillRating = Annotated[Whole, whole(0, BEST_RATING)]
PairingText = Annotated[str, AfterValidator(read_pairing)]
UpToTen = Annotated[Whole, whole(1, 10)]
_FEW = Field(max_length=50)


class WeaponSpec(Spec):
    name: Name
    ap: Annotated[Whole, whole(1, 3)]
    roll: PairingText
    damage: Whole = 0
    reach: Positive = 1


class PowerAttackSpec(Spec):
    """With no `roll`, it is made with the first weapon that reaches."""

    roll: PairingText | None = None
    damage: Whole = 0


class SpellSpec(Spec):
    name: Name
    level: UpToTen
    roll: Annotated[PairingText, AfterValidator(_release)] = "channeling+release_magic"
    damage: Amount = 0


class SoltherraFighter(FighterSpec):
    gifts: Annotated[Keyed[dict[str, GiftRating]], _FEW, AfterValidator(_gifts)] = {}
    skills: Annotated[Keyed[dict[str, SkillRating]], _FEW, AfterValidator(_skills)] = {}
    health: Positive = 10
    armor: Amount = 0
    defense: PairingText = "agility+dodge"
    weapons: Kit[WeaponSpec] = []
    spells: Kit[SpellSpec] = []
    distractions: Annotated[list[PairingText], _FEW] = USUAL_DISTRACTIONS
    undistractable: bool = False
    speed: Amount = 4


_PUBLISHED = (
    "A roll is a d6 for a Gift (1 to 5) and then a d6 for a Skill (0 to 5), never swapped. A die "
    "that shows the rating scores 1 success, and each pip under it 1 more. With no Skill, only "
    "the Gift's die is rolled. When every die shows 6, the total is -1.",
    "A Distraction rolls a pairing that the GM approves, when its last AP is paid. Each foe whose "
    "composure, Resolve + Mental Resistance, is less than the successes becomes distracted until "
    "the round ends.",
    "A better Distraction reaches more foes, and gives no larger bonus. The bonus goes to each "
    "attack by an ally that resolves on a distracted foe afterwards, and to none before.",
    "Damage never stops a Distraction. A Distraction deals no damage, takes no AP or action from "
    "its victims, and breaks no spell.",
    "A spell is sealed in an item, and costs 1 AP a level, which may run into later rounds. Its "
    "level is at most Channeling + Release Magic. A Gift + Release Magic must reach the level: "
    "success uses up the item, and failure wastes only the AP.",
)
_RULINGS = (
    "Declaring an action fixes its target and pairing, and pays its first AP. Each later AP is "
    "paid in a later step, which need not be the next. The last one resolves it.",
    "A fighter has one action under way at a time. Abandoning it is free, and refunds nothing. "
    "Within a step, turn order says what resolves first.",
    "The bonus counts for an attack that was begun before the Distraction, and is never used up. "
    "It is added before the defense is compared, to a fumble too, so it helps to hit and to harm.",
    "Any side may distract. Distractions are compared one by one, and their bonuses do not add. "
    "A distractor gains nothing from their own, but may from an ally's.",
    "A Distraction is compared once, with every foe then in the fight at any distance, except the "
    "undistractable. It outlasts the distractor, but one who is out cannot finish it.",
)
_HOUSE = (
    "In each step, every fighter has one turn and may pay 1 AP. A weapon costs 1 to 3 AP, and a "
    "fighter with no weapon has no attack.",
    "The attacker rolls the weapon's pairing, and the defender, for free, their defense. A hit "
    "deals the difference + the weapon's damage - armor. 0 health is out.",
    "A released spell deals its damage to one foe at any distance, with no defense roll.",
    "An action whose target is out, or out of reach, cannot be continued. A new one replaces it.",
    "On a map, 1 AP moves a fighter up to their speed, and a weapon strikes within its reach. "
    "Flanking and cover are left to situational modifiers.",
    "A plain test uses no AP, and succeeds if its successes reach the number that the GM names.",
)


class SoltherraRules(Rules):
    fixed = fixed_rules(_PUBLISHED, _RULINGS, _HOUSE)
    caveat = (
        "Initiative, attacks, damage and movement are house rules: see `stymie rules soltherra`."
    )

    steps: UpToTen = setting(3, Basis.PUBLISHED, "How many steps a round has.")
    distraction_cost: UpToTen = setting(2, Basis.PUBLISHED, "The AP that a Distraction costs.")
    distraction_bonus: Amount = setting(
        1, Basis.PUBLISHED, "The successes that an ally adds against a distracted foe."
    )
    span_rounds: bool = setting(
        False,
        Basis.RULING,
        "Attacks and Distractions may run into the next round, as spells do, and a Distraction "
        "serves the round in which it resolves. Otherwise one that cannot be finished in this "
        "round is not offered, and one left unfinished is lost.",
    )
    spells_get_bonus: bool = setting(
        False, Basis.RULING, "A spell's release roll also gets the bonus against a distracted foe."
    )
    order: Word[Literal["initiative", "listed"]] = setting(
        "initiative",
        Basis.HOUSE,
        'Turns go by Wits, highest first, and the fighter listed first wins a tie. "listed" keeps '
        "the file's order.",
    )
    margin_to_hit: Amount = setting(
        1, Basis.HOUSE, "How many more successes than the defender a hit needs. With 0, a tie hits."
    )
    least_damage: Amount = setting(
        0, Basis.HOUSE, "The least that a hit or a released spell deals, whatever the armor."
    )
    armor_stops_spells: bool = setting(True, Basis.HOUSE, "Armor comes off a spell's damage too.")
    damage_to_interrupt: Positive = setting(
        1,
        Basis.HOUSE,
        "This much damage in one blow cancels a spell in progress, and its AP are lost. Damage "
        "cancels nothing else.",
    )
    interruption_destroys_item: bool = setting(
        False, Basis.HOUSE, "An interrupted spell also loses its item. It never explodes."
    )
