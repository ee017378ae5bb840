"""Finding, naming and correcting the errors in an English sentence."""
