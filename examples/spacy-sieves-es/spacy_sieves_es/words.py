"""Spanish word lists."""

from spacy_sieves.wordlists import words

REPORTING_VERBS = words("dijo dice dijeron preguntó respondió contestó añadió explicó afirmó")
IMPERSONAL_VERBS = words("hay había hubo habrá llueve llovía llovió nieva nevaba nevó")
# First names whose ending does not give their gender, or gives the wrong one.
WOMEN = words("beatriz carmen consuelo dolores inés irene isabel pilar raquel rocío rosario")
MEN = words("andrés borja carlos daniel david javier jorge josé juan luis manuel miguel")
