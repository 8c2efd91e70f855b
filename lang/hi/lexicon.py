"""Word lists. Those of nouns hold stems; the others hold normalised words."""

from __future__ import annotations

from pathlib import Path

from .spelling import normalise, stem

DATA = Path(__file__).with_name("data")


def words(text: str) -> frozenset[str]:
    return frozenset(map(normalise, text.split()))


def nouns(text: str) -> frozenset[str]:
    """With each noun in ā also what is left of its plural in õ."""
    stems = {stem(word) for word in words(text)}
    return frozenset(stems | {word[:-1] for word in stems if word[-1] == "ा" and len(word) > 4})


def verbs(roots: str) -> frozenset[str]:
    """The participles and other forms of regular verbs."""
    shared = ["", *"ता ती ते तीं ना नी ने कर".split()]
    after_consonant = [*shared, *"ा ी े ीं ें ेगा ेगी ेंगे ेंगी".split()]
    after_vowel = [*shared, *"या ई ए ईं एं एगा एगी एंगे एंगी".split()]
    return frozenset(
        root + ending
        for root in words(roots)
        for ending in (after_vowel if root[-1] in "ाआ" else after_consonant)
    )


def _read(name: str) -> str:
    return (DATA / f"{name}.txt").read_text("utf-8")


LETTER_NAMES = dict(
    zip(
        "ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई जेड".split(),
        "abcdefghijklmnopqrstuvwxyz",
        strict=True,
    )
)
GENITIVES = words("का के की")
DEMONSTRATIVES = words("यह ये इस इन इसी इन्हीं वह वे वो उस उन उसी उन्हीं यही वही उक्त")
RELATIVE_DETERMINERS = words("जो जिस जिन")
INDEFINITES = words("एक कोई किसी कुछ कई अन्य दूसरा दूसरे दूसरी ऐसा ऐसे ऐसी अनेक")
QUANTIFIERS = words("हर प्रत्येक कोई किसी")
CONJUNCTIONS = words("कि और लेकिन मगर क्योंकि चूंकि तो अगर यदि जबकि ताकि बल्कि")

REPORTING_VERBS = verbs("कह बता बोल पूछ लिख समझा दोहरा सुना जता") | words(
    "मानना दावा आरोप ऐलान घोषणा स्पष्ट बयान आश्वासन चेतावनी जवाब स्वीकार गौरतलब उल्लेखनीय"
)
SOURCE_MARKERS = words("अनुसार मुताबिक बकौल")
MOTION_VERBS = verbs("जा आ पहुंच लौट भेज") | words("गया गई गए गईं")

DECLINING_NOUNS = frozenset(
    map(stem, _read("declining_nouns").split())
)  # लड़का, whose plural लड़कों hides its ā
FEMALE_NAMES = words(_read("female_names"))
MALE_NAMES = words(_read("male_names"))
PLACE_NAMES = words(_read("place_names")) - FEMALE_NAMES - MALE_NAMES
FEMALE_HONORIFICS = words("श्रीमती सुश्री कु मिस मिसेज बेगम")
MALE_HONORIFICS = words("श्री श्रीमान मिस्टर पंडित पं जनाब")
HONORIFICS = FEMALE_HONORIFICS | MALE_HONORIFICS | words("डॉ डा प्रो स्व जी साहब")
FEMALE_SURNAMES = words("देवी कुमारी कौर बाई खातून बानो बेगम")

WOMEN = nouns(
    "महिला औरत स्त्री लड़की युवती बच्ची बेटी पुत्री बहन मां माता पत्नी बीवी दादी नानी चाची मौसी बुआ "
    "भाभी बहू सास रानी राजकुमारी अभिनेत्री लेखिका गायिका शिक्षिका अध्यापिका छात्रा सहेली प्रेमिका "
    "विधवा दीदी बुढ़िया नर्स"
)
MEN = nouns(
    "आदमी पुरुष लड़का युवक बेटा पुत्र भाई पिता पति दादा नाना चाचा मामा दामाद ससुर राजा राजकुमार युवराज बादशाह"
)
# One of these in the direct case with a plural verb is one person, spoken of with respect.
RESPECTED = nouns(
    "पिता पिताजी दादा दादाजी नाना चाचा मामा गुरु गुरुजी राजा महाराज अध्यक्ष राष्ट्रपति राज्यपाल "
    "मंत्री मुख्यमंत्री प्रधानमंत्री सचिव निदेशक न्यायाधीश जज प्रवक्ता प्रधानाचार्य प्रोफेसर"
)
GROUPS = nouns(
    "सरकार पार्टी दल संगठन संस्था संस्थान कंपनी बैंक समिति आयोग बोर्ड परिषद मंत्रालय विभाग अदालत "
    "कोर्ट न्यायालय हाईकोर्ट पीठ खंडपीठ पुलिस सेना वायुसेना नौसेना बल टीम गठबंधन मोर्चा संघ एजेंसी "
    "प्रशासन निगम प्राधिकरण सदन संसद मंत्रिमंडल कैबिनेट समूह गुट गिरोह परिवार यूनियन एसोसिएशन "
    "विपक्ष अखबार चैनल प्रतिनिधिमंडल ब्यूरो स्टाफ जनता"
)
PEOPLE = (
    nouns(_read("people"))
    | WOMEN
    | MEN
    | RESPECTED
    | nouns(
        "दोस्त पड़ोसी मजदूर नौकर मालिक मेहमान अध्यापक विद्यार्थी मरीज चोर कवि गायक कलाकार इंजीनियर "
        "चालक प्रबंधक मैनेजर कोच बल्लेबाज प्रभारी सुप्रीमो न्यायमूर्ति जस्टिस आयुक्त मेयर महापौर "
        "सरपंच इंस्पेक्टर मेजर कर्नल कैप्टन ब्रिगेडियर मजिस्ट्रेट स्पीकर कुलपति संस्थापक सरगना डॉन "
        "स्टार सूत्र शख्स इंसान मनुष्य साधु संत पुजारी माली धोबी दर्जी शिकारी सेठ बालक शिष्य दर्शक"
    )
) - GROUPS
PEOPLE_ENDINGS = tuple(nouns("मंत्री सचिव ध्यक्ष धिकारी निदेशक कर्ता कर्मी वादी वासी धारक धीश"))
PLACES = nouns(
    "देश मुल्क राष्ट्र राज्य प्रदेश सूबा प्रांत रियासत जिला शहर नगर राजधानी कस्बा गांव इलाका क्षेत्र "
    "घाटी द्वीप मोहल्ला बस्ती कॉलोनी जगह स्थान स्थल घर मकान आवास कमरा भवन इमारत महल किला मंदिर "
    "मस्जिद स्कूल विद्यालय कॉलेज विश्वविद्यालय अस्पताल जेल थाना दफ्तर कार्यालय होटल दुकान बाजार "
    "स्टेशन अड्डा मैदान पार्क बगीचा खेत जंगल पहाड़ नदी झील सीमा शिविर"
)
TIMES = nouns(
    "सोमवार मंगलवार बुधवार गुरुवार बृहस्पतिवार शुक्रवार शनिवार रविवार जनवरी फरवरी मार्च अप्रैल मई "
    "जून जुलाई अगस्त सितंबर अक्टूबर अक्तूबर नवंबर दिसंबर आज कल समय वक्त दिन रात सुबह शाम साल वर्ष "
    "महीना माह सप्ताह हफ्ता घंटा मिनट बार"
)
# What one has or does of an event, rather than of a thing: इसकी वजह, इसकी पुष्टि.
OF_EVENTS = nouns(
    "वजह कारण नतीजा परिणाम असर फायदा श्रेय मतलब अर्थ जानकारी सूचना खबर पुष्टि खंडन घोषणा ऐलान "
    "फैसला अनुमति इजाजत स्वीकृति मंजूरी विरोध जवाब शिकायत संकेत सबूत"
)
# Writers alternate between these for one thing, often a Sanskrit and a Persian or English word.
SYNONYMS = {
    stem(word): stem(group.split("/")[0])
    for group in words(
        "देश/मुल्क राज्य/सूबा/रियासत अदालत/कोर्ट/न्यायालय पार्टी/दल क्षेत्र/इलाका शहर/नगर मुद्दा/मसला "
        "बातचीत/वार्ता यात्रा/दौरा दुर्घटना/हादसा समझौता/करार विधेयक/बिल चिट्ठी/पत्र किताब/पुस्तक "
        "आतंकवादी/आतंकी अधिकारी/अफसर समिति/कमेटी समुद्र/समंदर विस्फोट/धमाका फैसला/निर्णय "
        "पाकिस्तान/पाक अमेरिका/अमरीका भारत/हिंदुस्तान भाजपा/बीजेपी"
    )
    for word in group.split("/")
}

_MEMBERS = {
    "देश मुल्क": (
        "भारत हिंदुस्तान पाकिस्तान पाक चीन नेपाल भूटान बांग्लादेश श्रीलंका म्यांमार अफगानिस्तान ईरान "
        "इराक इजरायल रूस जापान अमेरिका अमरीका ब्रिटेन इंग्लैंड फ्रांस जर्मनी इटली कनाडा ब्राजील "
        "ऑस्ट्रेलिया इंडोनेशिया मलेशिया थाईलैंड सिंगापुर"
    ),
    "राज्य प्रदेश सूबा रियासत": (
        "प्रदेश बिहार झारखंड बंगाल उड़ीसा ओडिशा असम मणिपुर मेघालय मिजोरम नागालैंड त्रिपुरा सिक्किम "
        "उत्तराखंड उत्तरांचल हिमाचल कश्मीर पंजाब हरियाणा राजस्थान गुजरात महाराष्ट्र गोवा छत्तीसगढ़ "
        "कर्नाटक केरल तमिलनाडु तेलंगाना यूपी"
    ),
    "पार्टी": (
        "पार्टी दल कांग्रेस भाजपा बीजेपी सपा बसपा राजद लोजपा जदयू माकपा भाकपा राकांपा एनसीपी शिवसेना "
        "द्रमुक अन्नाद्रमुक झामुमो पीडीपी तेदेपा"
    ),
    "अदालत कोर्ट न्यायालय": "कोर्ट हाईकोर्ट न्यायालय",
    "सदन": "लोकसभा राज्यसभा विधानसभा संसद",
}
# The last word of a name, and the common nouns that may stand for it.
CATEGORIES = {name: nouns(kinds) for kinds, names in _MEMBERS.items() for name in nouns(names)}
