"""One spelling for each Hindi word, however it was typed, and its spelling in Latin letters."""

import re
import unicodedata

from spacy_sieves.text.spelling import plain

_NUKTA_AND_JOINERS = "\u093c\u200c\u200d"
_FOLDS = str.maketrans("ऩऱऴँ०१२३४५६७८९|॥॰", "नरळं0123456789।।.", _NUKTA_AND_JOINERS)
_HALF_NASAL = re.compile("(?<=[अ-ौ])(?:[ङञणन]्(?=[क-घच-झट-ढत-धशस])|म्(?=[प-भ]))")
# गये and गए, गयी and गई
_GLIDE = re.compile("(?<=[अ-ौ])य([ेी])(?=ं?(?:ग[ाीे])?$)")
_FULL_VOWELS = {"े": "ए", "ी": "ई"}
_ENDINGS = (("ियों", "ी"), ("ियां", "ी"), ("ओं", ""), ("एं", ""), ("ों", ""), ("ें", ""), ("े", "ा"))
_CONFUSED = str.maketrans("वषशीूईऊॉऑ", "बससिुइउाआ")
_CONSONANTS = "k kh g gh n ch chh j jh n t th d dh n t th d dh n p f b bh m y r l l v sh sh s h"
_VOWELS = "a i i u u ri e ai o au o".split()
_LATIN = str.maketrans(
    dict(zip("कखगघङचछजझञटठडढणतथदधनपफबभमयरलळवशषसह", _CONSONANTS.split(), strict=True))
    | dict(zip("आइईउऊऋएऐओऔऑ" + "ािीुूृेैोौॉ", 2 * _VOWELS, strict=True))
    | {"अ": "a", "ं": "n", "ः": "h", "्": ""}
)
_SPELLINGS = {"aa": "a", "ee": "i", "oo": "u", "ph": "f", "w": "v", "z": "j", "x": "ksh"}
_VARIANT = re.compile("|".join(_SPELLINGS))
_INHERENT_VOWEL = re.compile("(?<=[क-ह])(?=[ंअ-ह])")


def normalise(word: str) -> str:
    """Without nukta, joiners and inner spaces; nasals as anusvara; ASCII digits."""
    word = "".join(plain(word).translate(_FOLDS).split())
    word = _HALF_NASAL.sub("ं", unicodedata.normalize("NFC", word).replace("ॅं", "ं"))
    return _GLIDE.sub(lambda glide: _FULL_VOWELS[glide[1]], word)


def stem(key: str) -> str:
    """Without the endings of case and number, and with letters that writers confuse made one."""
    for ending, direct in _ENDINGS:
        if key.endswith(ending) and len(key) > len(ending) + 1:
            key = key.removesuffix(ending) + direct
            break
    return key.translate(_CONFUSED)


def romanise(word: str) -> str:
    """A normalised word in Latin letters, as names are usually written."""
    return _INHERENT_VOWEL.sub("a", word).translate(_LATIN)


def latin_key(word: str) -> str:
    """One key for Puja and Pooja, and for Kamala and Kamla."""
    word = _VARIANT.sub(lambda variant: _SPELLINGS[variant[0]], word)
    return re.sub("(?<=[aeiou][^aeiou])a(?=[^aeiou]h?[aeiou])", "", word)
