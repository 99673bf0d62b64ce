"""The games for a slow test of the rules alone, to which a second box of one adds nothing."""

import ghoulash_lab as gl

RULE_SETS = [name for name in gl.list_games() if name != "last-game-balanced"]
