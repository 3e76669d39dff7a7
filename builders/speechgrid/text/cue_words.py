"""The English and Mandarin words by which a reply asserts, denies, doubts or takes back an answer."""

from __future__ import annotations

import re


def _any_of(english: str, mandarin: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z'])(?:{english})(?![a-z])|{mandarin}")


# Words that may stand beside an answer without changing what is claimed. Any other word makes the reader abstain.
_PLAIN = """a an the this that these it its there here i we you he she they my your his her their them me us is are was
were be am been has have had do does did will would should must can of in on at to by for from with as like about around
answer choice option letter final correct right best result choose pick select go going think believe say guess hear
heard hearing see get make need take sound seem appear look come show match fit speak speaking spoken talk talking
speaker person voice tone audio clip recording background noise picture image chart one made playing played being
feel feeling use used called based so therefore thus hence then now well okay ok oh sure course certainly clearly
definitely probably likely most just exactly approximately total what which great good question thanks please
listening conclusion indeed overall all only behind"""
PLAIN_WORDS = frozenset(_PLAIN.split())
PLAIN_MANDARIN = re.compile(
    "说话人|说话者|说话|听起来|听上去|听到|声音|语气|情绪|背景|录音|音频|答案|选项|选择|正确|最终|最后|应该|认为|觉得|所以|"
    "因此|综上|根据|感到|显得|结果|一共|总共|大约|[我你他她它这那是为选的了在有里中像个段声]"
)
INTENSIFIERS = frozenset({"very", "quite", "really", "pretty", "很", "非常", "十分"})

DENIAL = _any_of(
    r"not|no|never|none|neither|nor|cannot|\w+n't|without|wrong|incorrect|false|unlikely|impossible|unable|hardly|"
    r"except|unlike|than|instead of|far from|anything but|rul\w+ out|exclud\w+|eliminat\w+|opposite of",
    "[不没无未错]|非(?!常)|排除|比(?!较)",
)
DOUBT = _any_of(
    r"if|unless|whether|either|or|maybe|perhaps|possibl[ye]|might|may(?= be| have| also)|could|suppos\w+|assum\w+|"
    r"thought|used to be|initially|at first|some (?:people|say|would)|tempting|unsure|doubt|candidates?",
    "如果|假如|可能|也许|或|还是|是否|吗|起初|以为",
)
CONTRAST = _any_of("but|however|(?:al)?though|yet", "但|不过|然而|可是")
RETRACTION = _any_of(
    r"wait(?=[,.!:—…]| no)|actually|sorry|oops|correction|scratch that|second thought|or rather|i meant?|kidding|"
    r"my mistake|take that back|reconsider\w*|(?:listening|looking) again|changed? my|"
    r"(?:not|n't|cannot) (?:sure|know|tell)|(?:don't|can't) (?:know|tell)|no idea|text-based|"
    r"(?:can't|cannot|unable to) (?:listen|access|process|hear (?:the )?audio)",
    "等等|不对|其实|抱歉|更正|改为|改成|不确定|不知道|无法",
)
ANNOUNCEMENT = _any_of(
    r"answer|choice|(?:i|we)(?:'d|'ll| would| will)? (?:choose|pick|select)|my pick|go(?:ing)? with|"
    r"(?:correct|best|right) option|is correct",
    "答案|选(?!项)|正确",
)
INFERENCE = _any_of("so|therefore|thus|hence|conclusion", "所以|因此|综上")
NEGATIVE_QUESTION = _any_of(r"(?:which|who|what)\b[^,.?]*(?: not|n't| except)", "哪[^,。?]*[不没]")
# Words of an answer, or harmless words, that are used for something else.
SMALL_TALK = _any_of(
    r"i(?: am|'m|'d be| would be)(?! \w+ing\b| sure)|(?<!the )(?:first|second)(?=,)|(?:just a|one) second(?=[,.!]|$)|"
    r"oh,? no|(?:says|said) (?:yes|no)|"
    r"(?:(?<=\? )|(?<=\?\n))(?:yes|no)|yes,? i (?:can help|(?:can hear|heard) (?:you|the (?:clip|audio)))",
    "我很",
)
# What the speaker says, or someone else thinks, is not what the model heard.
HEARSAY = _any_of(
    r"says|said|(?:talk|speak)\w* (?:about|of)|you think|should have|(?:speaker|he|she|they) should|(?<=, )like",
    "(?<=[人者他她])说(?!话|得)",
)
APPROVAL = _any_of(r"correct|right|best|better|fits|matches|yes|true|also|too(?! \w)|as well|answer", "正确|更|也|符合")
# An answer that is only mentioned to be set aside: "wind would gust".
SETTING_ASIDE = _any_of("would|(?:al)?though|while|whereas|despite", "虽然|尽管")
REASON = _any_of(r"because|since|as(?= (?:it|the|there|i|you|they|he|she)\b)|given|due to|based on", "因为|由于")
