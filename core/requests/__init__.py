"""What a free message asks for: its action by meaning, and its arguments by patterns."""
