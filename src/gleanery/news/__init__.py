"""Telling real changes from what changes by itself, by comparing two passes over a list.

`drift` judges the cells of rows that are known to be one record, `link_noise` the parts of their
links, and `agreement` which record a row with no key is. None of them touches the database.
"""
