"""Seeded text in seven scripts, and what Godot makes of it: python -m tests.text.seeded SEED COUNT FILE"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.godot.record import play_in_godot
from tests.support.fonts import font_file

_LATIN = (
    "the office waffle AVATAR To Wave fjord well-known and/or don't café nai\u0308ve re\xadmark\xadable 3.14 50% (yes)"
)
WORDS = {
    "latin": ("roboto", " ", f"{_LATIN} wait... why? go! a—b $12 10\xa0km internationalisation"),
    "arabic": (
        "arabic",
        " ",
        "مرحبا بالعالم اللاعب الأول لا السلام عَلَيْكُمْ مستوى جديد، هل؟ ١٢٣ 45 (نعم) level OK! النتيجة:",
    ),
    "hebrew": ("open_sans", " ", 'שלום עולם שָׁלוֹם משחק חדש, בית-ספר צה"ל ניקוד: 120 3.5 (כן) למה? level Up! [א]'),
    "devanagari": ("devanagari", " ", "नमस्ते दुनिया खेल क्षत्रिय हिन्दी स्तर श्री विद्यार्थी पूर्ण है। क्यों? १२३ (हाँ) दृष्टि"),
    "thai": ("thai", "", "สวัสดี ครับ ผู้เล่น เกม ใหม่ ที่นี่ น้ำ ประเทศไทย คะแนน กำลัง โหลด และ เริ่มต้น _ _ 25 (ใช่) ต่างๆ"),
    "chinese": ("cjk", "", "你好 世界 游戏 开始 ， 。 玩家 分数 “勇者” （是） 北方的 古塔 ！ 、 100 HP _ 《传说》 ……"),
    "japanese": (
        "cjk",
        "",
        "こんにちは 世界 ゲーム を 、 。 始めましょう プレイヤー 「勇者」 ちょっと 待って ！ 30 OK _ 人々 ・",
    ),
}


def case(script, random):
    name, gap, words = WORDS[script]
    words = [word.replace("_", " ") for word in words.split(" ")]
    text = "".join(word + gap * random.choice([1] * 9 + [2]) for word in random.choices(words, k=random.randint(3, 9)))
    size = random.choice([11, 14, 16, 16, 20, 24, 31])
    return {
        "script": script,
        "font": name,
        "text": text if random.random() < 0.1 else text.strip(),
        "size": size,
        "width": random.randint(2 * size, 12 * size),
        "mode": random.choice([1, 2, 2, 3, 3]),
        "direction": random.choice([0, 0, 0, 1, 2]),
        "clicks": [random.randint(2, 98) / 100 for _ in range(5)],
    }


def record(seed, count):
    cases = [case(script, Random(f"{seed} {script} {index}")) for script in WORDS for index in range(count)]
    with tempfile.TemporaryDirectory() as folder:  # Godot's box shares only this part of the disk
        paths = {name: shutil.copy(font_file(name), folder) for name, _, _ in WORDS.values()}
        asked = [each | {"font": paths[each["font"]]} for each in cases]
        answers = play_in_godot(asked, Path(__file__).with_suffix(".gd"))
    return [each | answer for each, answer in zip(cases, answers, strict=True)]


if __name__ == "__main__":
    rows = (
        json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in record(sys.argv[1], int(sys.argv[2]))
    )
    Path(sys.argv[3]).write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
