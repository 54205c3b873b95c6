"""Where the rest of a list is: its next page, its frames, and its stated total."""
