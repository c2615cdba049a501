"""The pipeline: the order of a check, an attack, damage and an effect, in every game.

It announces each moment, applies conditions, logs, and merges paths for exact odds. A game gives
it a `Method` for each kind of roll, and handlers and prompts for its own rules.
"""
