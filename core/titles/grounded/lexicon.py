"""The closed word classes that headline writing needs, in Sudachi's normalised forms."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Verbs that only say that their subject took place.
HAPPENING = _words("有る 起きる 起こる 発生")
STAGING = HAPPENING | _words("行う 開く 開催 実施 始まる 迎える")
# That one of these took place is news in itself.
INCIDENT = re.compile("(?:事故|事件|火災|火事|トラブル|地震|爆発|噴火|崩れ|テロ|障害|停電)$")
# These are held so that something can be won or decided, which is the news.
CONTEST = re.compile("(?:大会|選手権|試合|戦|リーグ|場所|杯)$")
MEETING = re.compile("(?:会|会議|会合|会談|公判|判決|試合|戦|決勝|千秋楽)$")
# A stage of a contest, for which the contest's name can stand: 県大会[の決勝]で.
ROUNDS = _words("決勝 決勝戦 準決勝 千秋楽 演技 試合 一戦 最終日")
# A call to the police. The news is what it was about.
ALARMS = _words("通報 番 届け出る 届け出")
DYING = _words("死亡 死去 亡くなる 死ぬ")

# Without what was said or decided, these tell nothing.
SAYING = _words(
    "発表 語る 述べる 伝える 指摘 表明 答申 報告 認める 決める 決定 合意 勧告 要請 指示 命じる 説明"
)
# Nor do these without the post or list: 会長に就任.
APPOINTING = _words("認定 選出 選ぶ 指名 就任 任命 登録 指定 当選 昇格 変更 承認")
# A date before one of these is the news, not when it happened.
RESCHEDULING = _words("延期 変更 ずれる ずれ込む 繰り上げる 繰り下げる 早める 決まる 決める 決定 為る 成る")
# Nor these nouns, until a modifier gives their content.
CONTAINERS = _words(
    "問題 訴訟 裁判 判決 記事 話題 内容 結果 疑惑 例 事例 事実 情報 声明 法案 権利 人事 計画 案 名称 成績 "
    "サービス 日程 メール 記録 命令 タイム 期間 区間 得点 事業 編成 方式 制度"
)
DEADLINES = _words("目処 めど メド 最後 期限")
DEGREES_OR_CLOCK = re.compile(r"[北南]緯|[東西]経\d|\d度\d+分|午[前後]\d+:\d")
KIN = re.compile("(?:[長次二三][男女]|息子|[父母]親?|[娘妻夫兄弟姉妹孫])[・･]")
PERSON = re.compile("(?:氏|さん|容疑者|被告|選手|投手|議員|大統領|[相長男女])$")

# Their subject passes on another's news, so it is never the subject of what is reported.
RELAYING = _words("報道 報ずる 報じる 伝える 確認 公示")
FINDING = _words("発見 見付かる 見つかる 確認 観測 分かる")
# These have no speaker: in Aは…したことが分かった, A did it.
EMERGING = _words("分かる 判明 発覚 成る")
# In the present tense these tell how things are, not what is planned.
STATES = _words("有る 居る 存在 位置 意味 相当 該当 違反 上る 当たる")
# Passives that read rightly as a bare noun, since their subject could not be the doer: 法案が可決.
PLAIN_PASSIVES = _words(
    "開催 発売 公開 可決 否決 採択 施行 公示 告示 実施 中止 延期 廃止 再開 開始 解禁 発足 設立 解除 公布 閉鎖"
)
# Compound verbs whose stem is a noun: 引き上げ, 見直し.
HAS_NOUN_STEM = re.compile(
    r".(?:上げる|下げる|入れる|替える)$|打ち切る|見直す|見送る|取り消す|取りやめる|建て直す"
)
# Intentions that a headline may write as へ.
INTENTIONS = _words("方針 予定")
PROSECUTING = _words("逮捕 送検 起訴 検挙 摘発")
# An arrest needs no subject: 窃盗の疑いで男を逮捕.
AUTHORITY = re.compile(r"(?:警|警察|警察署|署|警視庁|地検|特捜部|捜査本部|当局|課)$")
# The name of such a body or law is not a compound that can be cut: 国際サッカー連盟 is not サッカー連盟.
INSTITUTION = re.compile(
    r"(?:機構|機関|連盟|協会|委員会|学会|財団|銀行|金庫|大学|研究所|センター|[省庁党法賞])$"
)
# 静岡県浜松市の市長 is not 静岡県の市長.
LOCAL_OFFICE = re.compile("(?:長|知事|議|議員|議会|職員|委員会|役所)$")
# 俳優で、 describes someone, and is not where or how.
OCCUPATION = re.compile(r"[手家者員優長師士人官]$|出身$|在住$|無職$|所属$")
# Without all that modifies it, such a word claims more: 県内で初の is not 初の.
SUPERLATIVE = re.compile(
    r"初|最[大小高低多少長短古悪速年終後]|唯一|一の|[0-9０-９]位|ぶり|[度回人番例]目|連続"
)
# Without one of these, a word claims more or something else.
QUALIFIERS = _words("一部 一時 ほぼ 略 殆ど 事実 実質 偽 架空 未遂 模擬 仮 暫定 疑似")
BACK_REFERENCE = re.compile(
    r"(?:同(?![時性盟僚級窓居意行士一点率様等期志情伴棲乗姓名人])|両(?=[社国氏者校党チ]))(?P<kind>.+)"
    r"|これ|それ|当該|今回|うち(?=\d)|以下|下表|下記|ここ|そこ|彼女?ら?$"
)

# The short forms that newspapers use.
_SHORT_FORMS = {
    "高等裁判所": "高裁",
    "地方裁判所": "地裁",
    "最高裁判所": "最高裁",
    "地方検察庁": "地検",
    "県警察本部": "県警",
    "府警察本部": "府警",
    "国際連合": "国連",
    "安全保障理事会": "安保理",
    "アメリカ合衆国": "アメリカ",
    "大韓民国": "韓国",
    "中華人民共和国": "中国",
    "朝鮮民主主義人民共和国": "北朝鮮",
    "自由民主党": "自民党",
    "内閣総理大臣": "首相",
    "厚生労働省": "厚労省",
    "国土交通省": "国交省",
    "文部科学省": "文科省",
    "経済産業省": "経産省",
    "農林水産省": "農水省",
    "公正取引委員会": "公取委",
    "東京証券取引所": "東証",
    "原子力発電所": "原発",
    "高等学校": "高校",
    "ホールディングス": "HD",
    "オリンピック": "五輪",
    "ワールドカップ": "W杯",
    "アメリカ航空宇宙局": "NASA",
    "東日本旅客鉄道": "JR東日本",
    "西日本旅客鉄道": "JR西日本",
    "東海旅客鉄道": "JR東海",
    "衆議院議員": "衆院議員",
    "参議院議員": "参院議員",
    "選挙管理委員会": "選管",
    "株式会社": "",
    "マグニチュード": "M",
}
_CONTEXTS = {
    "オリンピック": "(?<!国際)(?<!日本)オリンピック(?![ァ-ヶ]|委員会)",
    "ワールドカップ": "ワールドカップ(?![ァ-ヶ])",
    "マグニチュード": r"マグニチュード(?=\d)",
    "株式会社": "株式会社(?=[ァ-ヶA-Z])|(?<=[^・]{2})株式会社$",
}
_LONG_FORM = re.compile("|".join(_CONTEXTS.get(long, long) for long in _SHORT_FORMS))


def with_short_forms(text: str) -> str:
    """A quoted name stays as it is."""
    if "「" in text or "『" in text:
        return text
    text = re.sub("^アメリカ合衆国(?=[ァ-ヶ])", "米", text)
    return _LONG_FORM.sub(lambda long: _SHORT_FORMS[long[0]], text)
