"""Exports of the Derwent Innovations Index: readers of the containers, and one field parser."""
