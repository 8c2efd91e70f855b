"""The language packs that ship with spacy-sieves."""
