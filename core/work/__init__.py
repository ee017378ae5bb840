"""A learner's own work: drafts to check, and texts to learn from."""
