"""A teacher's question bank, as a table or as a numbered paper."""
