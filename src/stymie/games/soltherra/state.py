"""What changes in a Soltherra fight."""

from typing import Final

from stymie.core.state import ROUND_END, Layout

LAYOUT: Final = Layout()

HEALTH: Final = LAYOUT.track("health", lasting=True, vital=True)
DISTRACTED: Final = LAYOUT.condition(
    "distracted", meaning="the distractor's allies get a bonus to attack it", lasts=ROUND_END
)

PAID: Final = LAYOUT.slot("paid")  # has paid this step's AP
USED_ITEMS: Final = LAYOUT.slot("used items")  # a bit for each of its spells that is gone

# The action under way.
DOING: Final = LAYOUT.slot("doing")  # one of the kinds below, or 0
USING: Final = LAYOUT.slot("using")  # which weapon, spell or pairing
AIMED_AT: Final = LAYOUT.slot("aimed at", link=True)
OWED: Final = LAYOUT.slot("owed")  # AP still to pay
ROLL_MODIFIER: Final = LAYOUT.slot("roll modifier")  # said on its earlier lines
DAMAGE_MODIFIER: Final = LAYOUT.slot("damage modifier")

ATTACKING: Final = 1
CASTING: Final = 2
DISTRACTING: Final = 3

# Who has distracted whom this round.
MARK: Final = LAYOUT.slot("mark")  # a bit of its own, once it has distracted someone
MARKED_BY: Final = LAYOUT.slot("marked by")  # the marks of those who have distracted it
MARKS: Final = LAYOUT.shared("marks")  # how many have been handed out

WEAPON_TAG: Final = LAYOUT.tags("weapon")
SPELL_TAG: Final = LAYOUT.tags("spell")
