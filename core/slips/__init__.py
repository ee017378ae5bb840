"""A learner's errors, by pattern, and how they come back."""
