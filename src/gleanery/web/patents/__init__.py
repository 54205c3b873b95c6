"""The pages and API calls for patents, which `web/plugins.py` registers."""
