"""Learning a rule from one page: its candidate lists, their ranking, and their columns."""
