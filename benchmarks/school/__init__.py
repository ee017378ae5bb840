"""A school on default settings, through the real process. `__main__` says how to run it."""
