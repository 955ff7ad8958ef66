"""Fictional items that show a rater the whole scale before the real work, and reveal no corpus text."""

from core.evaluate.studies.plan import Plan, Protocol
from core.evaluate.studies.study import Task, TaskKind

_COMPRESSIONS = (
    (
        "青葉市は12日、老朽化が進んでいる市立図書館を駅前の再開発ビルに移転し、"
        "再来年の春に開館すると発表した。",
        (
            "老朽化が進んでいる駅前の再開発ビルに",
            "青葉市は市立図書館を移転すると発表した。",
            "青葉市は12日、発表した。",
        ),
    ),
    (
        "強い寒気の影響で、北浜空港では朝から雪が降り続き、国内線の42便が欠航して約5000人に影響が出た。",
        (
            "北浜空港では雪が降り続き、42便が欠航した。",
            "影響で、朝から国内線の約5000人に出",
            "朝から雪が降り続いた。",
        ),
    ),
)
_SUMMARIES = (
    (
        "青葉市は12日、市立図書館を駅前の再開発ビルに移転すると発表した。現在の建物は築50年を超え、"
        "雨漏りが相次いでいた。新しい図書館は再来年の春に開館する。",
        ("雨漏りが開館する駅前を発表", "青葉市、市立図書館を駅前に移転へ", "青葉市、再開発ビルの建設を中止"),
    ),
    (
        "北浜空港では8日、大雪のため国内線の42便が欠航した。滑走路の除雪が追いつかず、"
        "約5000人に影響が出た。9日は平常どおり運航する見込みだ。",
        ("北浜空港、大雪で42便が欠航", "滑走路の除雪", "大雪が運航する平常に5000人"),
    ),
)


def practice_tasks(plan: Plan) -> list[Task]:
    examples = _SUMMARIES if plan.protocol is Protocol.TITLES else _COMPRESSIONS
    return [Task(TaskKind.PRACTICE, None, source, texts) for source, texts in examples[: plan.practice_items]]
