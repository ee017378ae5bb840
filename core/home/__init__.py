"""The one thing to do next."""
