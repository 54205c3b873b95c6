"""The JSON API. Each call hands on to the workspace or to the runner."""
