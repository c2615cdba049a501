"""Table talk: reading lines as moves, writing moves as lines, and listing what can be said."""
