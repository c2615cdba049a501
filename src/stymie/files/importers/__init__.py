"""Reading fighters from Foundry exports and from spreadsheets."""
