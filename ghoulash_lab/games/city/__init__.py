"""The City, the first edition, of 1982."""
