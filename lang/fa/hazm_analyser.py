"""hazm's verb tables and lemmatiser as the pack's analyser.

Its normaliser rewrites text and its tokenizer joins verbs, so neither is used.
"""

import sys
from collections import defaultdict
from functools import cache
from importlib.util import find_spec

from spacy.symbols import AUX, NOUN, VERB

from spacy_sieves.errors import SievesError
from spacy_sieves.pipeline.requirements import import_extra
from spacy_sieves.syntax import Syntax
from spacy_sieves.syntax.analysers import Reading, reconcile

from .spelling import normalise

_SUBJECTS = [
    {"Person": person, "Number": number} for number in ("Sing", "Plur") for person in "123"
]
# The tenses that are one word. In the others, the auxiliary shows the subject.
_PAST = ("perfective_past", "imperfective_past", "present_perfect")
_PRESENT = ("perfective_present", "subjunctive_perfective_present", "imperfective_present")
_PLURAL_ENDINGS = ("ها", "های", "هایی")


class HazmAnalyser:
    distribution = "hazm"

    def __init__(self) -> None:
        if not find_spec("hazm") and not (3, 12) <= sys.version_info < (3, 14):
            raise SievesError(
                'hazm needs Python 3.12 or 3.13. There, run: pip install "spacy-sieves[hazm]"'
            )
        hazm = import_extra("hazm", "hazm")
        self._lemmatiser = hazm.Lemmatizer(joined_verb_parts=False)
        # Its word list also has plurals, with a count of 0, and it leaves a listed word whole.
        self._lemmatiser.words = {
            word: (count, tags)
            for word, (count, tags) in self._lemmatiser.words.items()
            if count or not word.endswith(_PLURAL_ENDINGS)
        }
        self._subjects: dict[str, list[Reading]] = defaultdict(list)
        for verb in set(self._lemmatiser.verbs.values()):
            for stem, tenses in zip(verb.split("#"), (_PAST, _PRESENT), strict=True):
                for tense in tenses if stem else ():
                    self._conjugate(stem, tense)
                    self._conjugate(stem, f"negative_{tense}")

    def _conjugate(self, stem: str, tense: str) -> None:
        forms = getattr(self._lemmatiser.conjugation, tense)(stem)
        for form, subject in zip(
            (f for f in forms if not f.endswith(" است")), _SUBJECTS, strict=True
        ):
            if not form.endswith("ه"):  # a bare participle goes with any subject
                self._subjects[normalise(form)].append(subject)

    def __call__(self, syntax: Syntax) -> None:
        for word, (tag, key) in enumerate(zip(syntax.pos, syntax.keys, strict=True)):
            if tag in (VERB, AUX):
                syntax.morph[word] = reconcile(syntax.morph[word], self._subjects.get(key, ()))
            elif tag == NOUN and self._is_plural(key):
                syntax.morph[word] = {**syntax.morph[word], "Number": "Plur"}

    def _is_plural(self, key: str) -> bool:
        return key.removeprefix(self._lemmatiser.lemmatize(key, "NOUN")) in _PLURAL_ENDINGS


@cache
def load(data: str | None) -> HazmAnalyser:
    if data is not None:
        raise SievesError("The hazm analyser takes no analyser_data.")
    return HazmAnalyser()
