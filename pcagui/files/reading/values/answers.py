"""Score the worded answers of a questionnaire, and tell a list of ticked choices from a number."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pcagui.files.reading.values.marked_numbers import scale_point
from pcagui.files.reading.values.numbers import is_number

MOST_LEVELS = 30
MOST_OTHER_WORDS = 3
"""Such as "Don't know". A column with more than this is no scale."""
MOST_CHOICES = 30

PLAIN, STRONGLY = 3, 5
DEGREES = {
    1: "slightly|有点|有些|稍微",
    2: "somewhat|moderately|mostly|partly|tend to|rather|比较|较|基本|部分",
    PLAIN: "",
    4: "很",
    STRONGLY: "strongly|very|非常|十分|强烈",
    6: "completely|totally|entirely|fully|extremely|very strongly|完全|极|极其",
}
SIDES = {
    "agreement": ("disagree", "agree", "同意|赞同|赞成|认同|符合"),
    "satisfaction": ("dissatisfied|unsatisfied", "satisfied", "满意"),
}
NEUTRAL = re.compile(
    r"neutral|undecided|neither( \w+,? n?or \w+)?|一般|中立|中性|不确定|说不清|不一定|既不.+也不.+"
)
FREQUENCIES = (
    "never|not at all|完全没有|从不|从来不|从未|从来没有",
    "almost never|hardly ever|very rarely|几乎不|几乎没有|几乎从不|极少",
    "rarely|seldom|很少|较少",
    "occasionally|偶尔",
    "sometimes|some of the time|several days|好几天|有几天|有时|有时候",
    "about half the time",
    "fairly often|more than half the days|一半以上的天数|较多",
    "often|frequently|经常|常常|时常",
    "very often|very frequently|usually|most of the time|频繁|通常",
    "almost always|nearly every day|几乎每天|几乎总是",
    "always|all of the time|总是|一直|始终",
)
FREQUENCY, MIDDLE = "frequency", "middle"
LETTER_BEFORE = re.compile(r"^[a-k][.、)] ?")
CHOICES = re.compile(r"[1-9][0-9]?(?:(?:[,;|]|[,;] )[1-9][0-9]?)*")

Scoring = Mapping[str, int]
"""The score of each answer, lowest first. It is empty if the answers carry their own numbers."""


class Answer(NamedTuple):
    scale: str
    position: int
    """Its order on the scale. Where the scale has two sides, the middle is 0."""


def _vocabulary() -> dict[str, Answer]:
    words = {
        word: Answer(FREQUENCY, position)
        for position, spellings in enumerate(FREQUENCIES)
        for word in spellings.split("|")
    }
    degrees = [(degree, each) for degree, text in DEGREES.items() for each in text.split("|")]
    for scale, (against, in_favour, chinese) in SIDES.items():
        verbs = [(-1, verb) for verb in against.split("|")] + [(1, in_favour)]
        for verb in chinese.split("|"):
            verbs += [(-1, f"不{verb}"), (1, verb)]
            words[f"不太{verb}"] = Answer(scale, -2)
        for degree, adverb in degrees:
            for side, verb in verbs:
                for phrase in f"{adverb} {verb}", f"{verb} {adverb}", adverb + verb:
                    words[phrase.strip()] = Answer(scale, side * degree)
    return words


VOCABULARY = _vocabulary()


@lru_cache(maxsize=1024)
def answer_of(cell: str) -> Answer | None:
    plain = unicodedata.normalize("NFKC", cell[:60]).casefold().replace("_", " ")
    phrase = LETTER_BEFORE.sub("", " ".join(plain.split())).rstrip(".。")
    return Answer(MIDDLE, 0) if NEUTRAL.fullmatch(phrase) else VOCABULARY.get(phrase)


def is_answer(cell: str) -> bool:
    return answer_of(cell) is not None or scale_point(cell) is not None


def score_of(cell: str, scoring: Scoring) -> int | None:
    """In any spelling, and in either language."""
    answer = answer_of(cell)
    if answer is None:
        return scale_point(cell)
    return next((score for text, score in scoring.items() if answer_of(text) == answer), None)


def find_scorings(columns: Mapping[str, Collection[str]]) -> dict[str, Scoring]:
    """How to score the columns that hold answers, given each one's distinct, filled cells.

    The columns of one scale are scored together, since each alone may lack a point.
    """
    scorings: dict[str, Scoring] = {}
    groups: dict[tuple[str, bool], list[str]] = {}
    for name, cells in columns.items():
        if _has_numbered_points(name, columns):
            scorings[name] = {}
        elif scale := _scale_of(cells):
            groups.setdefault((scale, any(map(str.isdecimal, cells))), []).append(name)
    for (_, has_numbers), group in groups.items():
        blocks = [group] if has_numbers else _by_length({name: columns[name] for name in group})
        for names in blocks:
            cells = sorted({cell for name in names for cell in columns[name]})
            scoring = _score_ends(cells) if has_numbers else _score_words(cells)
            if scoring:
                scorings |= dict.fromkeys(names, scoring)
    return scorings


def _by_length(columns: Mapping[str, Collection[str]]) -> Iterable[list[str]]:
    """Part a 5-point block from a 7-point one, as far as columns that use a whole scale show it."""
    used = {
        name: frozenset(answer.position for answer in map(answer_of, cells) if answer) - {0}
        for name, cells in columns.items()
    }
    every = frozenset[int]().union(*used.values())
    whole = [
        positions
        for positions in used.values()
        if len(positions) > 2 and max(every) in positions and positions == {-p for p in positions}
    ]
    blocks: dict[frozenset[int], list[str]] = {}
    for name, positions in used.items():
        scales = [scale for scale in whole if positions <= scale]
        blocks.setdefault(min(scales, key=len, default=every), []).append(name)
    return blocks.values()


def _has_numbered_points(name: str, columns: Mapping[str, Collection[str]]) -> bool:
    """Alone, "1 - Male" names a class. A scale has bare numbers too, or serves several columns."""
    cells = columns[name]
    points = {cell: point for cell in cells if (point := scale_point(cell)) is not None}
    bare = sum(cell.lstrip("-").isdecimal() for cell in cells)
    if not points or len(cells) - len(points) - bare > MOST_OTHER_WORDS:
        return False
    if bare:
        return True
    is_known = any(answer_of(re.sub(r"^[\W\d]+|[\W\d]+$", "", cell)) for cell in points)
    others = (columns[other] for other in columns if other != name)
    is_shared = any(len(points.keys() & set(other)) > 1 for other in others)
    return len(set(points.values())) == len(points) and (is_known or is_shared)


def _scale_of(cells: Collection[str]) -> str | None:
    words = [cell for cell in cells if not cell.isdecimal()]
    answers = list(filter(None, map(answer_of, words)))
    scales = {answer.scale for answer in answers} - {MIDDLE}
    few_others = len(words) - len(answers) <= min(MOST_OTHER_WORDS, len(answers))
    return scales.pop() if len(scales) == 1 and few_others else None


def _score_words(cells: Iterable[str]) -> Scoring:
    """1, 2, … along the scale. Its ends count, even if nobody chose them."""
    spellings = {answer: cell for cell in cells if (answer := answer_of(cell))}
    scale = next(answer.scale for answer in spellings if answer.scale != MIDDLE)
    positions = {answer.position for answer in spellings}
    if scale == FREQUENCY:
        spellings.pop(Answer(MIDDLE, 0), None)
        spellings.setdefault(Answer(scale, 0), "never")
        positions.add(0)
    else:
        positions = _both_sides(positions)
        for position in positions - {0}:
            word = next(text for text, each in VOCABULARY.items() if each == (scale, position))
            spellings.setdefault(Answer(scale, position), word)
    order = sorted(positions)
    scores = {text: order.index(answer.position) + 1 for answer, text in spellings.items()}
    return dict(sorted(scores.items(), key=lambda item: item[1]))


def _both_sides(positions: set[int]) -> set[int]:
    """With as many points against as in favour, though the two sides may be worded apart."""
    against, in_favour = {-p for p in positions if p < 0}, {p for p in positions if p > 0}
    strongest = max(against | in_favour)
    for side in against, in_favour:
        if max(side, default=0) <= PLAIN:
            side.add(strongest if strongest > PLAIN else STRONGLY)
    if len(against) < len(in_favour):
        against = _filled_up(against, in_favour)
    else:
        in_favour = _filled_up(in_favour, against)
    return {-degree for degree in against} | in_favour | (positions & {0})


def _filled_up(side: set[int], other: set[int]) -> set[int]:
    return side | set(sorted(other - side)[: len(other) - len(side)])


def _score_ends(cells: Sequence[str]) -> Scoring:
    """Where only the two ends are words, they lie one step beyond the numbers."""
    numbers = sorted(int(cell) for cell in cells if cell.isdecimal())
    ends = sorted((answer.position, cell) for cell in cells if (answer := answer_of(cell)))
    if len(ends) != 2 or not 0 < numbers[0] <= 2 or len(numbers) != numbers[-1] - numbers[0] + 1:
        return {}
    return {ends[0][1]: numbers[0] - 1, ends[1][1]: numbers[-1] + 1}


def lists_choices(cells: Iterable[str], commas_are_decimal: bool, fewest_pairs: int = 2) -> bool:
    """Whether a column holds rising lists of small codes, as "tick all that apply" gives."""
    lists = set()
    is_sure = False
    for cell in cells:
        if not CHOICES.fullmatch(cell):
            return False
        codes = tuple(map(int, re.split("[,;|]", cell)))
        if codes[-1] > MOST_CHOICES or any(a >= b for a, b in pairwise(codes)):
            return False
        lists.add(codes)
        is_sure |= not is_number(cell)
    if is_sure or commas_are_decimal:
        return is_sure
    # Each could be a decimal too. Halves are left out, and a true code also comes first somewhere.
    pairs = [codes for codes in lists if len(codes) == 2 and codes[1] != 5]
    firsts = {codes[0] for codes in lists}
    has_single = any(len(codes) == 1 for codes in lists)
    lasts = {last for _, last in pairs}
    are_codes = bool(lasts & firsts) and max(lasts) <= max(firsts) + 1
    return has_single and are_codes and len(pairs) >= fewest_pairs
