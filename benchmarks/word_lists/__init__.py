"""How many entries of a vocabulary list become clean cards.

    python -m benchmarks.word_lists ../shared/data

The product runs as a command, and nothing is imported from it, so that the check cannot share a mistake with
the reader. The first table is for the shared lists. The second is for `blind/`, a model-written set: its
layouts follow lists that learners share, and its words and senses were written for it. It is blind only while
whoever works on the reader opens neither that folder nor `--blind-misses`.
"""
