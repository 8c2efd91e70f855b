"""Quotations and turns, with who says them to whom.

They lie in `user_data` as mentions do: as the value of a Span extension, with offsets that count
from the span's start. The value is `(format, checksum, entries)`, with an entry for each quotation
or turn of that extent: `(speaker, addressee, the caller's name for the speaker)`. A speaker or an
addressee is None or `(start, end, checksum)`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..errors import SievesError
from ..mentions import Mention
from ..mentions.discourse import Discourse
from ..text.markup import text_of
from .storage import EXTENSION, extension_values, text_checksum

FORMAT = 1
QUOTE = "sieve_coref_quote"


class Quote(NamedTuple):
    """A quotation with its marks, or a turn without its label."""

    span: Span
    speaker: Span | None  # the mention that tells who it is, such as the "she" of "she said"
    addressee: Span | None
    given_name: str | None = None  # from `coref_speaker`

    @property
    def speaker_name(self) -> str | None:
        """The given name, or else that of the speaker's cluster, or else the speaker's words."""
        if self.given_name or self.speaker is None:
            return self.given_name
        cluster = self.speaker._.coref_cluster
        return cluster.name if cluster else " ".join(self.speaker.text.split())


def write(doc: Doc, discourse: Discourse) -> None:
    """Into a Doc from which earlier results have been erased."""
    data: dict[Any, Any] = doc.user_data
    spoken = [one for one in discourse.likely[1:] if one.start < one.end]
    text, offsets, ends = discourse.syntax.source, discourse.syntax.offsets, discourse.syntax.ends

    def placed(mention: Mention | None, at: int) -> tuple[int, int, int] | None:
        if mention is None:
            return None
        start, end = offsets[mention.start], ends[mention.end - 1]
        return start - at, end - at, text_checksum(text, start, end)

    for one in spoken:
        first = one.start + (discourse.syntax.forms[one.start] == ":" and one.end > one.start + 1)
        start, end = offsets[first], ends[one.end - 1]
        addressee = discourse.called_in(one) or one.addressee
        name = discourse.given_names.get(one.voice)
        entry = placed(one.speaker, start), placed(addressee, start), name
        key = EXTENSION, QUOTE, start, end
        entries = data[key][2] if key in data else ()
        data[key] = FORMAT, text_checksum(text, start, end), (*entries, entry)


def quotes(doc: Doc) -> list[Quote]:
    """In text order, a turn before the quotations within it."""
    stored = [value for value in extension_values(doc, QUOTE) if value[2] is not None]
    text = text_of(doc) if stored else ""

    def span(start: int, end: int, own: int, at: int = 0) -> Span | None:
        """None if a slice has lost the words, or joining slices has moved others there."""
        start, end = at + start, at + end
        if start < 0 or end > len(text) or text_checksum(text, start, end) != own:
            return None
        return doc.char_span(start, end, alignment_mode="expand")

    found = []
    for start, end, value in sorted(stored, key=lambda value: (value[0], -value[1])):
        if value[0] > FORMAT:
            raise SievesError(
                f"This Doc's quotations are in format {value[0]}, and this release reads formats "
                f"up to {FORMAT}. Upgrade spacy-sieves."
            )
        if words := span(start, end, value[1]):
            for *people, name in value[2]:
                speaker, addressee = (one and span(one[0], one[1], one[2], start) for one in people)
                found.append(Quote(words, speaker, addressee, name))
    return found
