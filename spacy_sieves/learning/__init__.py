"""Learned sieves at run time: features, models as plain arrays, and decoding."""
