"""What a server does between requests: runs, scheduled refreshes and catching up.

Each is a process of its own, so that no crawl holds the interpreter while a page is being served.
"""
