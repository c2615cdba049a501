"""How fighters choose when no person does. Nothing here knows any game."""
