"""Learning from what a browser saw: the response behind a drawn list, and the request for it.

The drawn page is the teacher. Nothing here touches the network.
"""
