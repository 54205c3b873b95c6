"""Running a page's scripts in Chromium, whose only network is the guarded client."""
