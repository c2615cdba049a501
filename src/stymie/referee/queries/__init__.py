"""Sets up the positions from which odds and advice are worked out."""
