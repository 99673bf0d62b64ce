"""The board: one widget that plays, enters and watches games, with its studio."""
