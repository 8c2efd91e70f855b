"""The Hindi pack."""
