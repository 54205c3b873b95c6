"""Derwent exports, USPTO full text and patent statistics."""
