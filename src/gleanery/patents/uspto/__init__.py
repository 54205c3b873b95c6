"""US full text: the USPTO's files of every generation, saved pages, and citation tables."""
