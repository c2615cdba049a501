"""Odds, simulation, solving and advice, all found by running the rules many times."""
