"""The `expert` bot and the win estimate, whose weights are learned by self-play."""
