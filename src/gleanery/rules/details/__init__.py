"""Rules for the detail pages behind a list's links."""
