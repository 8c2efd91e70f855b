"""Resolves any number of texts in bounded memory, here or on a cluster."""
