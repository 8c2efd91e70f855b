"""What every language pack must do. `spacy-sieves pack check` runs it, and so can pytest:

@pytest.mark.parametrize("check", CHECKS)
def test_conformance(check):
    check(Trial("xx"))
"""

from .checks import CHECKS
from .trial import Trial

__all__ = ["CHECKS", "Trial"]
