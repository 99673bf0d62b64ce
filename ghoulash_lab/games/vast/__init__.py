"""The Ghoul and the Vile Ghoul of Vast: The Crystal Caverns, a guest among the Ghoulash games."""
