"""The Spanish pack."""

from pathlib import Path

from spacy_sieves import LanguagePack, standard
from spacy_sieves.learning.encoder_sieves import with_encoder
from spacy_sieves.rewrite import SubjectRewriter

from . import words
from .detection import SpanishDetector

HERE = Path(__file__).parent

pack = LanguagePack(
    code="es",
    sources=HERE / "SOURCES.md",
    encoder_data=HERE / "data",
    encoder_sieves=with_encoder(before=[standard.SPEAKER]),
    samples=(
        "[1 Marta] llamó a [2 Diego]. [2 Él] no contestó.",
        "[1 Diego] saludó a [2 Marta]. [2 Ella] vendía [2 su] bicicleta.",
        "[1 Los vecinos] [0 se] quejaron. [1 Tenían] frío.",
        "[1 Marta] llegó tarde. [0 Había] tráfico.",
        "[1 Marta] dijo: «[1 Yo] pago la cena».",
    ),
    detector=SpanishDetector(),
    rewriter=SubjectRewriter(),
    replace_threshold=0.8,
    reporting_verbs=words.REPORTING_VERBS,
    sieves=standard.UNIVERSAL,
    calibration=standard.UNIVERSAL_PRECISION,
)
