"""Claims, tie-breaks and odds: pure functions of cards and calls."""
