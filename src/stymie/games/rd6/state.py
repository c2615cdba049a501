"""What changes in an Rd6 fight."""

from typing import Final

from stymie.core.state import TURN_END, TURN_START, Layout

LAYOUT: Final = Layout()

WOUNDS: Final = LAYOUT.track("wounds", lasting=True, vital=True, counts_harm=True)
CHARACTER_POINTS: Final = LAYOUT.track("character_points", lasting=True)

STYMIED: Final = LAYOUT.condition(
    "stymied", meaning="no Wild Die is rolled again in its turn", lasts=TURN_END
)
UNTRAINED: Final = LAYOUT.condition(
    "untrained", meaning="rolls attributes without Ranks in its turn", lasts=TURN_END
)
SETBACK: Final = LAYOUT.condition(
    "setback", meaning="something has gone wrong, which an action can fix", lasts=TURN_END
)
FATIGUED: Final = LAYOUT.condition("fatigued", meaning="must resist in its turn, or be stunned")
LOSE_TURN: Final = LAYOUT.condition("lose-turn", meaning="its next turn goes by", lasts=TURN_END)
STUNNED: Final = LAYOUT.condition("stunned", meaning="-1D to Agility and Strength tests")
UP: Final = LAYOUT.condition("up", meaning="a free Wild Die on its next test", lasts=TURN_END)
DODGING: Final = LAYOUT.condition("dodging", meaning="actively defends attacks", lasts=TURN_START)
RESOLUTE: Final = LAYOUT.condition(
    "resolute", meaning="actively defends intimidation, taunts and tricks", lasts=TURN_START
)
POISED: Final = LAYOUT.condition("poised", meaning="actively defends maneuvers", lasts=TURN_START)
FALLEN: Final = LAYOUT.condition(
    "incapacitated", "mortally-wounded", "dead", meaning="out through Wounds", puts_out=True
)
MORTALLY_WOUNDED: Final = 2
DEAD: Final = 3

DECLARED: Final = LAYOUT.slot("declared")  # actions for this turn, or 0 if it has not said
USED: Final = LAYOUT.slot("used")  # actions taken in this turn
OWED: Final = LAYOUT.slot("owed")  # 1 if a reaction has taken an action of the coming turn
MOVED: Final = LAYOUT.slot("moved")  # spaces this turn
WOUNDS_READ: Final = LAYOUT.slot("wounds read")  # Wounds when the ladder was last read
# What each active defense came to, in Successes.
DODGE_GUARD: Final = LAYOUT.slot("dodge guard")
RESOLVE_GUARD: Final = LAYOUT.slot("resolve guard")
ATHLETICS_GUARD: Final = LAYOUT.slot("athletics guard")

CLOSE_TAG: Final = LAYOUT.tags("close")
RANGED_TAG: Final = LAYOUT.tags("ranged")
INTERACTION_TAG: Final = LAYOUT.tags("interaction")
