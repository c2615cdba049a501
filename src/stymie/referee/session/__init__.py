"""Applying lines to a fight in progress, and what is stored after each."""
