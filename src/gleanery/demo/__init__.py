"""The whole job, shown on a bundled freight board."""
