"""Foundry's names for the skills."""

import re

from stymie.games.torg.skills import SKILLS

STORED_NAME = frozendict(
    {skill: re.sub("_(.)", lambda match: match[1].upper(), skill) for skill in SKILLS}
)
SKILL_STORED_AS = frozendict({stored: skill for skill, stored in STORED_NAME.items()})
