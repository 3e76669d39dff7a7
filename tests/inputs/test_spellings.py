import pytest

from speechgrid.core.errors import InputError
from speechgrid.inputs.spellings import language_code, license_id

LANGUAGES = {
    "en": ["EN", " en-US ", "en_GB.UTF-8", "eng", "English (US)", "British English", "英文"],
    "zh": ["Chinese", "中文", "zh_CN", "zh-Hant-TW", "cmn", "Mandarin Chinese", "Simplified Chinese", "ＺＨ"],
    "de": ["deu", "ger", "Deutsch"],
    "fr": ["Français", "francais"],
    "no": ["no"],
    "pl": ["Polish", "polski", "Polnisch", "波兰语"],
    "gd": ["Scottish Gaelic", "gla"],
    "tl": ["tl", "fil", "Tagalog", "Filipino"],
    "yue": ["zh-yue", "Chinese (Cantonese)", "粤语"],
}
LICENSES = {
    "cc-by-4.0": ["CC BY 4.0", "CC_BY_4", "cc-by 4,0", "Attribution 4.0 International (CC BY 4.0)"],
    "cc-by-nc-sa-4.0": ["Creative Commons Attribution-NonCommercial-ShareAlike 4.0 International License"],
    "cc-by-nc-3.0": ["http://creativecommons.org/licenses/by-nc/3.0/", "CC BY-NC 3.0 Unported"],
    "cc-by-2.5": ["CC BY 2.5"],
    "cc0-1.0": ["CC0", "CC-0", "CC0 1.0 Universal", "https://creativecommons.org/publicdomain/zero/1.0/deed.en"],
    "apache-2.0": ["Apache 2", "Apache License, Version 2.0", "https://www.apache.org/licenses/LICENSE-2.0"],
    "mit": ["The MIT License"],
    "gpl-3.0": ["GPLv3", "GPL-3.0-or-later"],
    "llama3.1": ["Llama 3.1"],
    "unknown": ["", " ", "Unknown", "N/A"],
    "other": [
        "CC",
        "GPL",
        "CC BY",
        "CC BY 4.0 (research only)",
        "MIT, non-commercial",
        "All rights reserved",
        "非商用",
    ],
}


@pytest.mark.parametrize(("code", "spellings"), LANGUAGES.items())
def test_languages(code, spellings):
    assert [language_code(text) for text in spellings] == [code] * len(spellings)


@pytest.mark.parametrize("text", ["", "xx", "en, zh", "en-zh", "English Chinese", "Englsh", "male", "roman", "in"])
def test_unknown_or_mixed_languages_are_refused(text):
    with pytest.raises(InputError, match="not a known language"):
        language_code(text)


@pytest.mark.parametrize(("name", "spellings"), LICENSES.items())
def test_licenses(name, spellings):
    assert [license_id(text) for text in [name, *spellings]] == [name] * (len(spellings) + 1)
