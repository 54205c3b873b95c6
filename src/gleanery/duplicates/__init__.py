"""Finding records that say the same thing."""
