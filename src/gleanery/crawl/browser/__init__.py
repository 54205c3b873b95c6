"""The agents' work in a browser: learning how a list gets its rows, or reading it page by page."""
