"""Annotated corpora: their model, readers and writers."""
