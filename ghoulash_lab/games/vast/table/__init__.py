"""The Ghouls among other roles: line-ups and look-ups, as far as their rulebook prints them."""
