"""What changes in a forum fight."""

from typing import Final

from stymie.core.state import Layout

LAYOUT: Final = Layout()

HP: Final = LAYOUT.track("hp", lasting=True, vital=True)
ACTS: Final = LAYOUT.track("acts")

# Stats are tracks, so that the GM can `set` a buff or a wound.
SPEED: Final = LAYOUT.track("speed", shown=False)
ATTACK_STAT: Final = LAYOUT.track("attack", shown=False)
S_ATTACK: Final = LAYOUT.track("s_attack", shown=False)
DEFENSE: Final = LAYOUT.track("defense", shown=False)
S_DEFENSE: Final = LAYOUT.track("s_defense", shown=False)
LAYOUT.track("unbreakable_crit", shown=False)

GROUP: Final = LAYOUT.slot("group", link=True)  # the first fighter listed in it; 0 when alone
PENDING: Final = LAYOUT.slot("pending")  # an attack that is paid for and has yet to land

# The values of the `pending` slot.
NOTHING: Final = 0
WHOLE: Final = 1
HALVED: Final = 2  # in base power, by a Multitask

PHYSICAL_TAG: Final = LAYOUT.tags("physical")
SPECIAL_TAG: Final = LAYOUT.tags("special")
CRIT_TAG: Final = LAYOUT.tags("crit", at=("deals-damage", "hits"))
