"""The grid edition of 2001: what it adds to the Basic rules, whose engine it runs on."""
