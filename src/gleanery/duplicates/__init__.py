"""Which records say the same thing. Similarity proposes; only facts that agree join."""
