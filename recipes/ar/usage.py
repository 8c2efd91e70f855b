"""Count how nouns and pronouns are used in plain text. Write `usage.npz` and `concord.tsv`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from scipy.sparse import coo_array
from sklearn.preprocessing import normalize
from spacy.symbols import ADJ, ADP, NOUN, PROPN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.subjects import subjects_above
from spacy_sieves.syntax import Syntax
from spacy_sieves.training.lexicon import context_vectors
from spacy_sieves_lang.ar import pack, words
from spacy_sieves_lang.ar.agreement import agrees
from spacy_sieves_lang.ar.rules import is_suffix
from spacy_sieves_lang.ar.usage import NOUN_HABITS, SCALE, base, slot

from ..job import Job
from ..sieves import plain_resolver
from .unlabelled import parsed_articles, parsed_news

DIMENSIONS = 32
LEAST_USES, LEAST_FILLERS, LEAST_VOTES = 5, 3, 3
PRIOR = 3  # uses, at the usual rate
SUFFIX_SHARES = {"ه": 0.45, "ها": 0.43, "هم": 0.1, "هما": 0.02}
CONCORD = {"الذي": "m", "التي": "f", "الذين": "p"}


def _counters() -> defaultdict[str, Counter[str]]:
    return defaultdict(Counter)


@dataclass
class Counts:
    contexts: dict[str, Counter[str]] = field(default_factory=_counters)  # by noun
    fillers: dict[str, Counter[str]] = field(default_factory=_counters)  # by slot
    nouns: dict[str, Counter[str]] = field(default_factory=_counters)
    slots: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(Counter))
    concord: dict[str, Counter[str]] = field(default_factory=_counters)

    def add(self, context: Context) -> None:
        syntax = context.syntax
        for word in range(1, syntax.size - 2):
            if syntax.pos[word] in (NOUN, PROPN):
                self._noun(syntax, word)
                self._concord(syntax, word)
        self._pronouns(context)

    def _noun(self, syntax: Syntax, word: int) -> None:
        stems, role = syntax.stems, syntax.role[word]
        noun, place = base(stems[word]), slot(syntax, word)
        around = f"<{base(stems[word - 1])}", f">{base(stems[word + 1])}"
        self.contexts[noun].update(
            (place, *around, f"^{base(stems[syntax.head[word]])}", str(role))
        )
        self.fillers[place][noun] += 1
        state = syntax.morph[word].get("Definite")
        habits = (
            role == roles.SUBJECT,
            state == "Cons",
            syntax.pos[word - 1] == ADP,
            syntax.morph[word - 1].get("Definite") == "Cons",
            syntax.keys[word - 1] in words.DEMONSTRATIVES
            or not CONCORD.keys().isdisjoint(syntax.keys[word + 1 : word + 3])
            or (state == "Ind" and syntax.pos[word + 1] == VERB),
            state == "Ind",
        )
        self.nouns[noun].update(
            ["uses", *(n for n, h in zip(NOUN_HABITS, habits, strict=True) if h)]
        )

    def _concord(self, syntax: Syntax, word: int) -> None:
        """Votes for "m", "f" or, of people alone, "p", from the word that agrees with the noun."""
        key, after, features = syntax.keys[word + 1], word + 1, syntax.morph[word + 1]
        if syntax.pos[word] == PROPN:
            verb = syntax.morph[word - 1] if syntax.pos[word - 1] == VERB else {}
            if syntax.role[word] == roles.SUBJECT and "Gender" in verb:
                self.concord[f"name {syntax.keys[word]}"][verb["Gender"][0].lower()] += 1
        elif "Cons" not in (syntax.morph[w].get("Definite") for w in (word - 1, word)):
            if key in CONCORD:
                self.concord[syntax.stems[word]][CONCORD[key]] += 1
            elif syntax.pos[after] == ADJ and syntax.head[after] == word and "Gender" in features:
                several = features.get("Number") == "Plur" and not key.endswith("ات")
                if features.get("Number") != "Dual":
                    vote = "p" if several else features["Gender"][0].lower()
                    self.concord[syntax.stems[word]][vote] += 1

    def _pronouns(self, context: Context) -> None:
        """A slot's pronoun repeats a phrase as often as it agrees with it beyond chance."""
        syntax = context.syntax
        ending_at = {
            one.core_end: one for one in filter(mentions.is_phrase, reversed(context.mentions))
        }
        for pronoun in filter(is_suffix, context.mentions):
            counts = self.slots[slot(syntax, pronoun.head)]
            counts["uses"] += 1
            counts["plural"] += bool(pronoun.traits & traits.PLURAL)
            phrases = {
                "neighbour": ending_at.get(pronoun.head - 1) or ending_at.get(pronoun.head - 2),
                "subject": next(
                    (s for s in subjects_above(context, pronoun) if mentions.is_phrase(s)), None
                ),
            }
            for name, phrase in phrases.items():
                if phrase:
                    chance = sum(
                        share * agrees(words.PRONOUNS[suffix], phrase.likely)
                        for suffix, share in SUFFIX_SHARES.items()
                    )
                    counts[name] += agrees(pronoun.likely, phrase.likely) - chance
                    counts[f"{name} at most"] += 1 - chance


def noun_vectors(counts: Counts, nouns: Sequence[str]) -> np.ndarray:
    """From the mutual information of each noun and its contexts."""
    spread = Counter(chain.from_iterable(counts.contexts[noun] for noun in nouns))
    columns = {key: i for i, key in enumerate(key for key, n in spread.items() if key and n > 1)}
    cells = [
        (row, columns[key], n)
        for row, noun in enumerate(nouns)
        for key, n in counts.contexts[noun].items()
        if key in columns
    ]
    row, column, seen = np.array(cells).T
    table = coo_array((seen**0.7, (row, column)), shape=(len(nouns), len(columns)))
    vectors = normalize(context_vectors(table, DIMENSIONS))
    return normalize(vectors - np.average(vectors, 0, [counts.nouns[n]["uses"] for n in nouns]))


def noun_habits(counts: Counts, nouns: Sequence[str]) -> np.ndarray:
    """From 1 to 7, with 4 for the usual rate."""
    seen = np.array([[counts.nouns[n][h] for h in ("uses", *NOUN_HABITS)] for n in nouns])
    uses, seen = seen[:, :1], seen[:, 1:]
    usual = seen.sum(axis=0) / uses.sum()
    return (1.5 * np.log2((seen + PRIOR * usual) / (uses + PRIOR) / usual) + 4.5).clip(1, 7)


def slot_vector(fillers: Mapping[str, int], vectors: Mapping[str, np.ndarray]) -> np.ndarray:
    known = [(n**0.5, vectors[noun]) for noun, n in fillers.items() if noun in vectors]
    total = sum((weight * vector for weight, vector in known), np.zeros(DIMENSIONS))
    return total / (sum(weight for weight, _ in known) + 2)


def slot_habits(counts: Mapping[str, float]) -> list[float]:
    """From 1 to 5, or 0 if too few pronouns were seen."""
    if counts.get("uses", 0) < LEAST_VOTES:
        return [0, 0, 0]
    shares = [
        (counts.get(name, 0) + 0.4 * PRIOR) / (counts.get(f"{name} at most", 0) + PRIOR)
        for name in ("neighbour", "subject")
    ]
    shares.append(3 * (counts["plural"] + 0.1 * PRIOR) / (counts["uses"] + PRIOR))
    return [min(max(1 + 6 * share, 1), 5) for share in shares]


def arrays(
    name: str, keys: Sequence[str], vectors: np.ndarray, habits: np.ndarray
) -> dict[str, np.ndarray]:
    unknown = ((1, 0), (0, 0))
    return {
        f"{name}_keys": np.frombuffer("\n".join(keys).encode(), np.uint8),
        f"{name}_vectors": np.pad(np.round(vectors * SCALE), unknown).astype(np.int8),
        f"{name}_habits": np.pad(habits, unknown).astype(np.int8),
    }


def concord_lines(counts: Counts) -> Iterable[str]:
    for key, votes in sorted(counts.concord.items()):
        letter, most = votes.most_common(1)[0]
        letter, most = (
            ("p", votes["p"] + votes["f"]) if votes["p"] > votes["f"] / 2 else (letter, most)
        )
        if most >= max(LEAST_VOTES, 0.75 * votes.total()) and key.replace(" ", "").isalpha():
            yield f"{key}\t{letter}\n"


def write(counts: Counts, job: Job) -> None:
    nouns = sorted(n for n, seen in counts.nouns.items() if seen["uses"] >= LEAST_USES)
    vectors = noun_vectors(counts, nouns)
    by_noun = dict(zip(nouns, vectors, strict=True))
    filled = {key for key, fillers in counts.fillers.items() if len(fillers) >= LEAST_FILLERS}
    used = {key for key, seen in counts.slots.items() if seen["uses"] >= LEAST_VOTES}
    slots = sorted((filled | used) - {""})
    np.savez_compressed(
        job.output("ar", "usage.npz"),
        **arrays("noun", nouns, vectors, noun_habits(counts, nouns)),
        **arrays(
            "slot",
            slots,
            np.array([slot_vector(counts.fillers[key], by_noun) for key in slots]),
            np.array([slot_habits(counts.slots[key]) for key in slots]),
        ),
    )
    job.output("ar", "concord.tsv").write_text("".join(concord_lines(counts)), "utf-8")


def make(job: Job) -> None:
    counts, resolver = Counts(), plain_resolver(pack, learned=False)
    for doc in chain(parsed_articles(job, resolver), parsed_news(job, resolver)):
        counts.add(resolver.analyse(doc))
    write(counts, job)
