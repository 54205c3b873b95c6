"""The coordinator, its frontier and agents, and the jobs that they run."""
