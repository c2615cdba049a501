"""Reads Torg characters from Foundry VTT's Torg Eternity system and from rosters."""

from stymie.games.torg.importer.actors import FOUNDRY_SYSTEMS, read_actor, recognises
from stymie.games.torg.importer.rows import doubts, read_row

__all__ = ["FOUNDRY_SYSTEMS", "doubts", "read_actor", "read_row", "recognises"]
