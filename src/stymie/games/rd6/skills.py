"""Which attribute and which Ranks make up each pool."""

from typing import Final

ATTRIBUTES: Final = ("agility", "strength", "presence", "willpower", "stamina")
PHYSICAL: Final = ("agility", "strength")
CLOSE_SKILLS: Final = ("fighting", "melee")

# The attribute, then the skill, then any specialty.
MADE_OF: Final[frozendict[str, tuple[str, ...]]] = frozendict(
    persuasion=("presence", "persuasion"),
    intimidation=("presence", "persuasion", "intimidation"),
    taunt=("presence", "persuasion", "taunt"),
    trick=("presence", "persuasion", "trick"),
    charm=("presence", "persuasion", "charm"),
    interrogation=("presence", "persuasion", "interrogation"),
    athletics=("strength", "athletics"),
    maneuver=("strength", "athletics", "maneuver"),
    acrobatics=("strength", "acrobatics"),
    acrobatic_trick=("strength", "acrobatics", "acrobatic_trick"),
    resolve=("willpower", "resolve"),
    fighting=("agility", "fighting"),
    melee=("agility", "melee"),
    shooting=("agility", "shooting"),
    dodge=("agility", "dodge"),
    resist=("stamina", "resist"),
    fortitude=("stamina", "fortitude"),
)
SKILLS: Final = tuple(MADE_OF)
ABILITIES: Final = [*SKILLS, *ATTRIBUTES]
