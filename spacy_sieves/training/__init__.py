"""Training of learned sieves and of bundled pipelines."""
