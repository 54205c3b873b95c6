"""The statistics, networks and report of a patent landscape."""
