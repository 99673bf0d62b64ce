"""Working out an analysis: win chances for each view, and the cost of each choice."""
