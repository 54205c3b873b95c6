"""Standard facts: from a record's labels, tables and sentences to a domain's typed fields."""
