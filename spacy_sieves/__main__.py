"""`python -m spacy_sieves`, for when the `spacy-sieves` script is not on the path."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
