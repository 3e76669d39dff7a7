"""The bundled catalogue, and how names are resolved in it."""

import re

import pytest

from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute, bundled_catalogue
from speechgrid.core.errors import InputError

# The values of SpeechParaling-Bench, as it spells them in English and Chinese.
SPEECHPARALING = {
    "age.child": ("child", "孩童"),
    "age.youthful": ("youthful", "青年"),
    "age.adult": ("adult", "中年"),
    "age.elderly": ("elderly", "老年"),
    "pitch.very_high": ("very high pitch", "极高音"),
    "pitch.high": ("high pitch", "高音"),
    "pitch.medium": ("medium pitch", "中音"),
    "pitch.low": ("low pitch", "低音"),
    "pitch.very_low": ("very low pitch", "极低音"),
    "timbre.bright": ("bright", "明亮"),
    "timbre.hoarse": ("hoarse", "沙哑"),
    "timbre.smooth": ("smooth", "圆润"),
    "timbre.rich": ("rich", "浑厚"),
    "timbre.gentle": ("gentle", "柔和"),
    "timbre.sweet": ("sweet", "甜美"),
    "pace.very_fast": ("very fast pace", "极快速"),
    "pace.fast": ("fast pace", "快速"),
    "pace.medium": ("medium pace", "中速"),
    "pace.slow": ("slow pace", "慢速"),
    "pace.very_slow": ("very slow pace", "极慢速"),
    "volume.shout": ("shouting manner", "喊叫"),
    "volume.loud": ("loudly", "大声"),
    "volume.normal": ("normal volume", "正常音量"),
    "volume.quiet": ("quietly", "小声"),
    "volume.whisper": ("whisper", "耳语"),
    "pause.after_word": ("with a clear pause after the word", "在一词后明显停顿"),
    "rhythm.steady": ("steady rhythm", "平稳"),
    "rhythm.lighthearted": ("lighthearted rhythm", "轻快"),
    "rhythm.soothing": ("soothing rhythm", "舒缓"),
    "rhythm.rushed": ("rushed rhythm", "急促"),
    "rhythm.emphatic": ("emphatic rhythm", "抑扬顿挫"),
    "rhythm.dragging": ("dragging rhythm", "拖沓"),
    "rhythm.halting": ("halting rhythm", "断断续续"),
    "stress.emphasis": ("with emphasis on", "重读"),
    "stress.word": ("with stress on", "强调"),
    "stress.heavy": ("with heavy stress on", "重音"),
    "stress.forceful": ("with a forceful tone on", "加重"),
    "emotion.neutral": ("neutral emotion", "中性"),
    "emotion.happy": ("happy emotion", "开心"),
    "emotion.sad": ("sad emotion", "伤心"),
    "emotion.angry": ("angry emotion", "生气"),
    "emotion.surprised": ("surprised emotion", "惊喜"),
    "emotion.disgusted": ("disgusted emotion", "厌恶"),
    "emotion.fearful": ("fearful emotion", "害怕"),
    "state.confident": ("confident tone", "自信"),
    "state.hesitant": ("hesitant tone", "犹豫"),
    "state.confused": ("confused tone", "困惑"),
    "state.doubting": ("doubting tone", "怀疑"),
    "state.tired": ("tired tone", "疲劳"),
    "state.curious": ("curious tone", "好奇"),
    "state.anxious": ("anxious tone", "焦虑"),
    "state.helpless": ("helpless tone", "无奈"),
    "state.nervous": ("nervous tone", "紧张"),
    "event.laugh": ("with laughter", "笑声"),
    "event.cry": ("with crying", "哭声"),
    "event.sigh": ("with a sigh", "叹气"),
    "event.cough": ("with coughing", "咳嗽"),
    "event.scream": ("with a scream", "尖叫"),
    "event.hiccup": ("with hiccups", "打嗝"),
    "event.yawn": ("with a yawn", "哈欠"),
    "event.lip_smack": ("with a smack of the lips", "咂嘴"),
    "attitude.polite": ("polite tone", "礼貌"),
    "attitude.sincere": ("sincere tone", "真诚"),
    "attitude.enthusiastic": ("enthusiastic tone", "热情"),
    "attitude.cold": ("cold tone", "冷淡"),
    "attitude.sarcastic": ("sarcastic tone", "讽刺"),
    "attitude.contemptuous": ("contemptuous tone", "轻蔑"),
    "attitude.rude": ("rude tone", "粗鲁"),
    "attitude.perfunctory": ("perfunctory tone", "敷衍"),
    "attitude.teasing": ("teasing tone", "调侃"),
    "manner.mischievous": ("lively and mischievous", "活泼搞怪"),
    "manner.professional": ("professional and objective", "专业客观"),
    "manner.awestruck": ("awe and admiration", "敬畏和赞叹"),
    "manner.evil": ("evil", "邪恶"),
    "manner.lazy": ("lazy and casual", "慵懒随性"),
    "manner.firm": ("firm and powerful", "坚定有力"),
    "manner.solemn": ("deep and solemn", "深沉庄重"),
    "manner.mysterious": ("mysterious and unpredictable", "神秘莫测"),
    "manner.rational": ("calm and rational", "冷静理智"),
    "manner.arrogant": ("arrogant and scornful", "傲慢轻蔑"),
    "manner.earnest": ("serious and earnest", "严肃认真"),
    "manner.terrified": ("fearful and trembling", "恐惧颤抖"),
    "manner.innocent": ("innocent and pure", "天真无邪"),
    "manner.dogmatic": ("rigid and dogmatic", "古板教条"),
    "manner.decisive": ("decisive and quick", "果断干脆"),
    "manner.investigative": ("curious and investigative", "好奇探究"),
    "manner.witty": ("humorous and witty", "诙谐幽默"),
    "manner.weary": ("exhausted and weary", "疲惫不堪"),
    "manner.carefree": ("confident and unrestrained", "自信洒脱"),
    "manner.urgent": ("urgent and pressing", "急切催促"),
    "manner.plain": ("plain and simple", "平淡如水"),
    "manner.noble": ("gorgeous and noble", "华丽高贵"),
    "manner.nostalgic": ("nostalgic and melancholy", "怀旧伤感"),
    "manner.feigned_composure": ("feigned composure", "故作镇定"),
    "manner.impatient": ("impatient and irritable", "不耐烦躁"),
    "manner.hopeful": ("hopeful", "充满希望"),
    "manner.puzzled": ("confused and puzzled", "困惑不解"),
    "manner.conservative": ("cautious and conservative", "谨慎保守"),
    "manner.bold": ("bold and unrestrained", "豪迈奔放"),
    "manner.elegant": ("elegant and restrained", "优雅克制"),
    "manner.aloof": ("indifferent and aloof", "冷漠疏离"),
    "manner.exaggerated": ("sensational and exaggerated", "煽情夸张"),
    "manner.tentative": ("cautious and tentative", "小心翼翼"),
    "manner.indignant": ("indignant", "义愤填膺"),
    "manner.narrative": ("narrative and engaging", "娓娓道来"),
    "manner.doubtful": ("full of doubt", "充满疑惑"),
    "manner.resigned": ("helpless and resigned", "无可奈何"),
}

# The `spoken_info` labels of EchoMind.
ECHOMIND = {
    "male": "gender.male",
    "female": "gender.female",
    "child": "age.child",
    "adult": "age.adult",
    "elderly": "age.elderly",
    "Hoarse voice": "timbre.hoarse",
    "vocal fatigue": "state.tired",
    "breathless sound / gasping sound / heavy breathing sound": "event.breath",
    "sobbing sound": "event.cry",
    "happy-toned expressive voice": "emotion.happy",
    "sad-toned expressive voice": "emotion.sad",
    "surprise-toned expressive voice": "emotion.surprised",
    "angry-toned expressive voice": "emotion.angry",
    "fear-toned expressive voice": "emotion.fearful",
    "disgust-toned expressive voice": "emotion.disgusted",
    "shout": "volume.shout",
    "whisper": "volume.whisper",
    "fast speaking pace": "pace.fast",
    "slow speaking pace": "pace.slow",
    "cough voice": "event.cough",
    "sigh sound": "event.sigh",
    "laughter sound": "event.laugh",
    "yawn sound": "event.yawn",
    "moan sound": "event.moan",
    "sound of wind blowing": "sound.wind",
    "sound of thunderstorm and thunder": "sound.thunder",
    "sound of raining": "sound.rain",
    "sound of driving a car": "sound.driving",
    "sound of subway": "sound.subway",
    "sound of sea waves": "sound.sea",
    "sound of playing basketball": "sound.basketball",
    "sound of applause from a crowd": "sound.applause",
    "sound of crowd cheering": "sound.cheering",
    "sound of crowd's chatter": "sound.babble",
    "sound of children playing": "sound.children_playing",
    "sound of children speaking": "sound.children_speaking",
    "sound of alarm clock ringing": "sound.alarm",
    "sound of ringtone": "sound.ringtone",
    "sound of vehicle honking": "sound.horn",
    "sound of dog(s) barking": "sound.dog",
    "sound of happy music": "sound.music_happy",
    "sound of funny music": "sound.music_funny",
    "sound of sad music": "sound.music_sad",
    "sound of exciting music": "sound.music_exciting",
    "sound of angry music": "sound.music_angry",
}


@pytest.fixture(scope="module")
def catalogue():
    return bundled_catalogue()


def ids(attributes):
    return [attribute.id for attribute in attributes]


def invented(attribute_id, name, *aliases):
    return Attribute(attribute_id, {"en": name}, "Made up for a test.", ("recorded",), aliases)


def test_there_are_150_attributes_with_all_their_fields(catalogue):
    assert len(list(catalogue)) >= 150
    for attribute in catalogue:
        for wording in (attribute.names, attribute.instruction):
            assert re.search("[a-z]", wording["en"]), attribute.id
            assert re.search("[\u4e00-\u9fff]", wording["zh"]), attribute.id
        assert attribute.definition.endswith("."), attribute.id
        assert attribute.origins, attribute.id
        assert attribute.takes_word == ("{word}" in attribute.instruction["zh"]), attribute.id


def test_no_two_attributes_share_a_definition(catalogue):
    assert len({attribute.definition for attribute in catalogue}) == len(list(catalogue))


def test_every_edited_delivery_has_an_edit_and_a_check(catalogue):
    made = [a for a in catalogue if {"edited", "simulated", "generated"} & set(a.origins)]
    deliveries = [attribute for attribute in made if attribute.dimension not in SCENE_DIMENSIONS]
    assert len(deliveries) >= 40
    assert [a.id for a in deliveries if not a.edit or not a.expect or a.check == "none"] == []


def test_every_id_and_alias_means_its_own_attribute_alone(catalogue):
    meant = {(name, a.id): ids(catalogue.matches(name)) for a in catalogue for name in (a.id, *a.aliases)}
    assert {key: found for key, found in meant.items() if found != [key[1]]} == {}


def test_every_name_means_its_own_attribute_within_its_dimension(catalogue):
    for attribute in catalogue:
        for name in attribute.names.values():
            assert ids(catalogue.matches(name, attribute.dimension)) == [attribute.id]


@pytest.mark.parametrize("side", [0, 1], ids=["en", "zh"])
def test_all_107_speechparaling_values_resolve(catalogue, side):
    assert len(SPEECHPARALING) == 107
    assert [catalogue.resolve(labels[side]).id for labels in SPEECHPARALING.values()] == list(SPEECHPARALING)


def test_all_45_echomind_labels_resolve(catalogue):
    assert len(set(ECHOMIND.values())) == 45
    assert {label: catalogue.resolve(label).id for label in ECHOMIND} == ECHOMIND


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Very-High  Pitch", "pitch.very_high"),
        ("emotion.anger", "emotion.angry"),
        ("情感: 高兴", "emotion.happy"),
        ("breathing", "event.breath"),
    ],
)
def test_other_spellings_resolve(catalogue, name, expected):
    assert catalogue.resolve(name).id == expected


def test_an_ambiguous_name_lists_its_meanings_and_a_dimension_settles_it(catalogue):
    with pytest.raises(
        InputError, match=r"'rising' could mean pitch_change\.rising or volume_change\.rising\. Write the"
    ):
        catalogue.resolve("rising")
    assert catalogue.resolve("rising", "volume_change").id == "volume_change.rising"


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("wisper", "volume.whisper"), ("emotion.hapy", "emotion.happy"), ("emotion.sarcastic", "attitude.sarcastic")],
)
def test_a_typo_is_answered_with_the_nearest_id(catalogue, typo, meant):
    with pytest.raises(InputError, match=re.escape(f"unknown attribute '{typo}'. Did you mean '{meant}'?")):
        catalogue.resolve(typo)


@pytest.mark.parametrize(("name", "dimension"), [("xqzzv", None), ("rain", "emotion"), ("sound.rain", "room")])
def test_nothing_is_suggested_when_nothing_in_the_dimension_is_near(catalogue, name, dimension):
    with pytest.raises(InputError, match=re.escape(f"unknown {dimension or 'attribute'} '{name}'. `build-dataset")):
        catalogue.resolve(name, dimension)


def test_an_alias_outranks_a_name_and_a_shared_alias_is_ambiguous(catalogue):
    extended = catalogue.extended([invented("mood.sunny", "joy"), invented("mood.stormy", "stormy", "anger")])
    assert extended.resolve("joy").id == "emotion.happy"
    assert ids(extended.matches("anger")) == ["emotion.angry", "mood.stormy"]
    assert "mood.sunny" not in catalogue
