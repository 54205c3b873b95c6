"""Folding, segmenting, vocabularies, typed values and topics."""
