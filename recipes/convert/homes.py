"""The repositories on GitHub that hold the corpora, and the commits that were used."""

HOMES = {
    "ewt": ("UniversalDependencies/UD_English-EWT", "15d613d8447b3478787d4c278730a1e48a945efb"),
    "gum": ("amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316"),
    "litbank": ("dbamman/litbank", "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8"),
    "litbank_splits": ("dbamman/lrec2020-coref", "e30de53743d36d1ea2c9e7292c69477fa332713c"),
    "winobias": ("uclanlp/corefBias", "0bce984dd081bbc10b0622f326727a024c607895"),
    "gap": ("google-research-datasets/gap-coreference", "83135f26025cdd705c04f77e940d0c9201116b80"),
    "ssa_names": ("hackerb9/ssa-baby-names", "0b1a1316457d55447d1a1f7bfe57ee15e53cc2f0"),
    "seraji": (
        "UniversalDependencies/UD_Persian-Seraji",
        "e53af38f4adc0edcdc056b8a2378cad791dc322a",
    ),
    "perdt": ("UniversalDependencies/UD_Persian-PerDT", "d728a98d73bd2e52b693c582f249e162a76b6b8f"),
    "iperudt": ("royakabiri/iPerUDT", "d40ef93391a039e09d87b1630338e0b2dee47337"),
    "persian_names": ("armanyazdi/persian-names", "d87db4d1abbd96b3858b69f714841fd93c0bf092"),
    "mehr": ("hasanhasanhaji/Mehr_corpus", "526ba0a715343342a1919cf664cdffa986912325"),
    "padt": ("UniversalDependencies/UD_Arabic-PADT", "e8945212080cf22ac9639e9a1061e257f4d9c4f5"),
    "arabic_pud": (
        "UniversalDependencies/UD_Arabic-PUD",
        "be733f45d21f42d506c62930f806ed2182a5ee3d",
    ),
    "anercorp": (
        "manelAffi/Random-Bi-GRU-CRF-for-ANER-Task-AnerCorp",
        "f5a57e9e7c443bc95609bebb9babe74188fedbd5",
    ),
    "aqmar": ("LiyuanLucasLiu/ArabicNER", "d1fae34cff5ab35d2a6a4b6b5f134e1b40655da7"),
    "camel_morph": ("CAMeL-Lab/camel_morph", "15f5aede4b609db54abd6f87aded1f5ec5d930af"),
    "chainbank": ("CAMeL-Lab/ArabicChainBank", "9f8585ad15ef352186f0bdb105a46b2d21312797"),
    "arabic_wikipedia": (
        "motazsaad/comparableWikiCoprus",
        "6e4a6e274b555a3c7e9a0f35c3828691a630f4d9",
    ),
    "qurana": ("karimouda/qurananalysis", "7faf65fdedc85d6bcb3f6d29d46786c2febcd5e4"),
    "eqtb": ("NoorBayan/Quranic", "828b33e8a4a05fa9da24c9ad0759bb0073613ae3"),
    "hindi_pud": ("UniversalDependencies/UD_Hindi-PUD", "8bc630f73e0737ce5ed9eaa97abf11f172ecc9bd"),
    "hiner": ("cfiltnlp/HiNER", "5e12e796a7a4b7b8880b2e876adb27894501a8e9"),
    "hdtb_coref": (
        "ayushi-mathur/Hindi-Coreference-Resolution",
        "d85a7c3fa284b38eecf0341fe8d33aad514f3849",
    ),
    "hdtb": ("paragj96/language-model-hindi-treebank", "f3e77e174fc790049b5e62025382fd2af3c261b2"),
    "openboek": ("andreasvc/openboek", "23f79692e336e073792cdf870341643c71335f4c"),
    "democrat": ("boberle/coreference_databases", "e396e6fe353ddd6c9039294c13f1e86231cb39b1"),
    "korkor": ("vadno/korkor_pilot", "3f051e534b751c9af62b57cbc06d83bef3ba41d7"),
    "szeged": (
        "UniversalDependencies/UD_Hungarian-Szeged",
        "8f08ba648e6f6345212a721b7cb1ad78c5924f0e",
    ),
}
