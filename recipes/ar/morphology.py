"""Gives nouns the gender and humanness that agreement needs, and drops the other features."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from spacy_sieves.corpora.document import Sentence, Word
from spacy_sieves_lang.ar.spelling import normalise, without_article
from spacy_sieves_lang.ar.words import classes

from ..job import Job
from ..wordlists import read_table

KEPT = {
    "NOUN": ("Animacy", "Case", "Definite", "Gender", "Number"),
    "ADJ": ("Definite", "Gender", "Number"),
    "VERB": ("Gender", "Number", "Person", "Voice"),
    "AUX": ("Gender", "Number", "Person"),
    "PRON": ("Gender", "Number", "Person", "PronType"),
    "DET": ("PronType",),
}
RELATIVES = set("الذي التي الذين لذي لتي لذين اللذان اللذين اللتان اللتين اللاتي اللواتي".split())
DEMONSTRATIVES = set("هذا هذه ذلك تلك هءلاء اولءك هذان هذين هاتان هاتين".split())
# Common nouns that the lexicon lacks, or whose automatic label or ending misleads.
HUMAN = {
    normalise(word)
    for word in """امرأة مرأة نساء ناس إنسان إنس بشر أهل قوم رجل شخص فتاة بنت ابن أب أم أخ أخت زوج
    زوجة ولد طفل رب إله ملك ملأ جن شيطان نبي رسول عبد سيد شيخ عضو زعيم قائد مسؤول نائب مصدر ناطق
    متحدث نظير ضيف أمين عاهل رئيس وزير مدير خليفة جندي عامل طالب مواطن سكان ساكن دكتور
    دكتورة أستاذ معلم معلمة صاحب بني عالمين كافرون متقين أولي آل والدة سيدة ملكة وزيرة""".split()
}
NOT_HUMAN = {"مزيد", "يوم", "اية", "جنة"}
MASCULINE = {"خليفة", "علامة", "داعية", "طاغية"}


class NounFacts:
    """What the lexicon and the agreement in the training trees say of each lemma."""

    def __init__(self, job: Job, sentences: Sequence[Sentence]) -> None:
        self.listed = {
            _vowelled(r["vocalised"]): r["rat"]
            for r in read_table(job.input("ar/lexicon/nouns.tsv"))
        }
        self.genders: dict[str, Counter[str]] = defaultdict(Counter)
        self.plurals: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for before, word in enumerate(sentence.words):
                head = sentence.words[(word.head or 1) - 1]
                if word.upos == "NOUN" and word.feats.get("Number") == "Sing":
                    self.genders[word.lemma][word.feats.get("Gender", "")] += 1
                modifies = word.deprel == "amod" and word.head == before and head.upos == "NOUN"
                if modifies and "Gender" in word.feats and head.feats.get("Definite") != "Cons":
                    self._note_agreement(head, word)

    def _note_agreement(self, noun: Word, adjective: Word) -> None:
        gender, number = adjective.feats["Gender"], adjective.feats.get("Number")
        if noun.feats.get("Number") == "Sing":
            self.genders[noun.lemma][gender] += 1
        elif noun.feats.get("Number") == "Plur" and (number == "Plur") != (gender == "Fem"):
            self.plurals[noun.lemma]["Hum" if number == "Plur" else "Nhum"] += 1

    def gender(self, noun: Word) -> str:
        lemma, votes = normalise(noun.lemma), self.genders[noun.lemma]
        if noun.feats.get("Number") == "Plur":
            women = noun.form.endswith("ات") or lemma.endswith("ة")
            return noun.feats.get("Gender") or ("Fem" if women else "Masc")
        if lemma in MASCULINE:
            return "Masc"
        ending = noun.form.endswith(("ة", "تان", "تين")) and not lemma.endswith(("ت", "ن"))
        marked = ending or lemma.endswith("ة") or noun.form == lemma + "ت"
        agreed = "Fem" if votes["Fem"] > votes["Masc"] else "Masc"
        return "Fem" if marked else noun.feats.get("Gender", agreed)

    def animacy(self, noun: Word) -> str:
        lemma = without_article(normalise(noun.lemma.replace("\u0670", "ا")))
        votes = self.plurals[noun.lemma]
        if lemma in NOT_HUMAN:
            return "Nhum"
        plural = noun.feats.get("Number") == "Plur"
        if plural and noun.form.endswith(("ون", "ين")) and not lemma.endswith(("ن", "ة")):
            return "Hum"
        if plural and noun.form.endswith("ات") and votes["Nhum"] >= votes["Hum"]:
            return "Hum" if self.listed.get(_vowelled(noun.lemma)) == "r" else "Nhum"
        if votes.total() >= (1 if plural else 3) and votes["Hum"] != votes["Nhum"]:
            return votes.most_common(1)[0][0]
        listed = self.listed.get(_vowelled(noun.lemma)) or classes("nouns").get(lemma)
        return "Hum" if listed in ("r", "h") or lemma in HUMAN else "Nhum"


def _vowelled(lemma: str) -> str:
    """The sources differ in writing the silent mark, and a short vowel before its long one."""
    for spelling, plain in (("ْ", ""), ("َا", "ا"), ("ِي", "ي"), ("ُو", "و"), ("ٱ", "ا"), ("َٰ", "ا")):
        lemma = lemma.replace(spelling, plain)
    return lemma


def harmonise_morphology(sentence: Sentence, facts: NounFacts) -> None:
    for number, word in enumerate(sentence.words, 1):
        _retag(word)
        feats = word.feats
        if word.upos == "NOUN":
            feats["Number"] = feats.get("Number", "Sing")
            feats.update(Gender=facts.gender(word), Animacy=facts.animacy(word))
            feats.setdefault("Case", "Acc" if word.deprel == "obj" else "Gen")
        if word.upos in ("NOUN", "ADJ"):
            feats["Definite"] = _definiteness(sentence.words, number)
        if feats.get("Person") == "1":
            feats.pop("Gender", None)
        if feats.get("PronType") == "Rel":
            feats = {"PronType": "Rel"}
        word.feats = {name: feats[name] for name in KEPT.get(word.upos, ()) if name in feats}


def _retag(word: Word) -> None:
    free_relative = word.upos in ("DET", "PRON") and word.form in ("ما", "من")
    if word.form in RELATIVES or free_relative:
        word.upos, word.feats = "PRON", {"PronType": "Rel"}
    elif word.form in DEMONSTRATIVES:
        word.upos, word.feats = "DET", {"PronType": "Dem"}
    elif word.upos == "PRON" and "Person" in word.feats:
        word.feats["PronType"] = "Prs"
    elif word.deprel == "mark" and word.form in ("ان", "لان"):
        word.upos = "SCONJ"


def _definiteness(words: list[Word], number: int) -> str:
    word = words[number - 1]
    if word.xpos[:2] in ("N-", "A-"):  # PADT marks the construct state itself
        return word.feats.get("Definite", "Ind").replace("Com", "Def")
    after_li = number > 1 and words[number - 2].form == "ل" and word.form.startswith("ل")
    if word.feats.get("Definite") == "Def" and (word.form.startswith("ال") or after_li):
        return "Def"
    following = words[number : number + 1]
    if any(owner.head == number and owner.deprel == "nmod" for owner in following):
        return "Cons"
    return "Def" if word.form.startswith("ال") and len(word.form) > 4 else "Ind"
