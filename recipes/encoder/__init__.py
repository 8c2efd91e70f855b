"""The encoder, its labels and the texts that they mark."""
