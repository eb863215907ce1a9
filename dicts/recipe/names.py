"""Invent people and put them where the text has a person.

The invented name is one word by construction, so these lines need no teacher. They show the
student far more pairs of a name's last character and a common word than the text does.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from .contexts import contexts
from .word_lists import Entry

_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程"
    "苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝"
    "龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左"
    "柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈"
    "饶解牟艾尤穆卓古吉缪简车项连褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟应臧闵邬边卞姬仇栾隋"
    "刁沙荣巫寇桑郎甄丛虞敖巩佘池麦邝萧傅阎赖洪"
)
_LONG_SURNAMES = ("欧阳", "司马", "上官", "诸葛", "皇甫", "司徒", "令狐", "慕容", "夏侯", "公孙")
_LONG_SURNAME_SHARE = 0.015
_SHORT_GIVEN_NAME_SHARE = 0.25
# A pronoun stands wherever a name could, and in everyday sentences, which name few people.
_PRONOUNS = ("他", "她")


def name_lines(
    sentences: Sequence[Sequence[str]], entries: Mapping[str, Entry], count: int, random: Random
) -> Iterator[str]:
    """Yield up to `count` segmented fragments, each around an invented surname and given name."""
    people = _known_names(sentences, entries)
    surnames = [name[0] for name in people]
    firsts = [name[1] for name in people]
    lasts = [name[2] for name in people]
    roles = dict.fromkeys(people, "name") | dict.fromkeys(_PRONOUNS, "pronoun")
    places = contexts(sentences, roles, random, unlimited=_PRONOUNS)
    slots = places["name"] + places["pronoun"][: len(places["name"]) // 2]
    for _ in range(count if slots else 0):
        long = random.random() < _LONG_SURNAME_SHARE
        name = random.choice(_LONG_SURNAMES if long else surnames)
        if random.random() >= _SHORT_GIVEN_NAME_SHARE:
            name += random.choice(firsts)
        name += random.choice(lasts)
        if name not in entries:
            before, after = random.choice(slots)
            yield " ".join((*before, name, *after))


def _known_names(sentences: Sequence[Sequence[str]], entries: Mapping[str, Entry]) -> list[str]:
    """Find the three-character names in the text and the word lists."""
    words = {word for sentence in sentences for word in sentence if len(word) == 3}
    words.update(word for word in entries if len(word) == 3)
    candidates = {
        word
        for word in words
        if word[0] in _SURNAMES and (word not in entries or entries[word].tag in ("nr", "nrfg"))
    }
    # Many candidates are places or things (黄巾军), whose characters seldom follow a surname.
    named = Counter(place for word in candidates for place in enumerate(word))
    overall = Counter(place for word in words for place in enumerate(word))
    return sorted(
        word
        for word in candidates
        if all(named[i, word[i]] > 0.3 * overall[i, word[i]] + 1 for i in (1, 2))
    )
