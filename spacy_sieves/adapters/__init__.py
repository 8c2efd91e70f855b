"""Other toolkits in a spaCy pipeline. Each is imported only when the config asks for it."""
