"""Studying words: meet one, choose its meaning among four, and then spell it."""
