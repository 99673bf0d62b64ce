"""Exact odds for the Ghoul and the Vile Ghoul, whoever else is at the table."""
