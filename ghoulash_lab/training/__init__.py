"""Fitting the expert and its win estimate by self-play."""
