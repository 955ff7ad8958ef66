"""The closed word classes that the rules refer to, in Sudachi's normalised forms."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Verbs that form a particle with the case marker before them: 新聞によると, 問題をめぐり.
COMPOUND_PARTICLE_VERBS = _words(
    "よる 因る 依る 拠る 寄る つく 付く 就く 対する 関する おく 置く 於く 巡る めぐる 通じる 通ずる 通す "
    "伴う 基づく 向ける 向く 渡る わたる 亘る かける 掛ける 当たる あたる 際する 先立つ 先駆ける 従う "
    "沿う 応じる 応ずる 代わる 変わる 比べる 加える 続く 次ぐ 含む 含める 除く 受ける 踏まえる 始める "
    "経る とる 取る 言う 関連"
)
# Verbs that mean little without the complement before them: 子会社にする, 明らかになる.
LIGHT_VERBS = _words("為る 成る 有る 言う 見る 行う 出来る 無い 至る 遣る 見做す 呼ぶ 思う 考える")

# Their subject is no earlier clause's: 委員が機体を見つけて明らかになった.
IMPERSONAL = _words("明らか 分かる 判明 発覚")
# Their subject reports the acts of others.
NEWS_VERBS = _words("報ずる 報じる 報道 伝える")
STAGING_VERBS = _words("行う 開く 開催 実施 有る 発生 起きる 起こる 始まる 投開票 開幕")

# Nouns that mean little without the modifier before them.
RELATIONAL_NOUNS = _words(
    "こと 事 物 もの 為 ため 所 ところ 内 うち 他 ほか 外 際 時 後 前 上 中 間 末 下 元 点 旨 方 訳 筈 "
    "通り 侭 儘 由 故 度 毎 頃 余り 限り 程 形 件 分 側 様 よう 途中 途端 直前 直後 以来 以降 以外 最中 "
    "結果 席上 一方 反面 場合 理由 目的 影響 関係 原因 一環 一部 一つ 一人 予定 方針 見通し 見込み 意向 "
    "考え 構え 模様 様子 可能 恐れ 虞 疑い 容疑 罪 必要 見解 見方 認識 姿勢 状態 状況 内容 趣旨 傾向 程度 "
    "対象 責任 代わり 付近 近く 周辺 沖 沖合 北 南 東 西 北部 南部 東部 西部 中部 全て 多く 大半 半数 "
    "中心 機 せい 所為 お陰 次第 際中 たび つもり 積もり 等 時点 切っ掛け 目処 総称 部分 ケース 範囲 時期 "
    "動き 意 意思 気 姿 成績 愛称 名 差 割合 一種 人 者 構造 平均 声 感じ 有無 是非 距離 水準 時代 基盤 "
    "能力 機能 方法 規模 大台 速度 名称 半分 後任 前身 父 母 妻 夫 息子 娘 長男 長女 兄 弟 姉 妹"
)
# In a compound, each needs the word before it: 100冊以上, 銃刀法違反.
BOUND_HEADS = RELATIONAL_NOUNS | _words(
    "以上 以下 未満 単位 行為 地帯 向け 出身 在住 所属 製 主義 周年 役 違反 漏れ 大手"
)
DIRECTIONS = _words("北 南 東 西 北東 北西 南東 南西 北北東 北北西 南南東 南南西 東北東 東南東 西北西 西南西")
# One of these holds only within its scope: 県内で初の, 世界最大.
SUPERLATIVES = _words("初 初めて 最初 最大 最多 最高 最低 最小 最少 最悪 最長 最古 最速 唯一")
# How a thing was done, where that is what is wrong with it.
WRONGFUL_MANNERS = _words("無断 許可 資格 免許 不正 違法 不法 不当 誤る 勝手")
FALSEHOODS = _words("嘘 虚偽 偽 偽物 架空")
# Each is a share of the noun before it: 前年の2倍.
RATIOS = _words("倍 割 % パーセント")
# Each belongs to the word after it: 株式会社, 共和国.
BOUND_MODIFIERS = _words("株式 有限 特定 共和 合衆 人民 主義 民主 財団 社団")

# Dropping one of these from a noun makes it name someone or something else.
MEANING_PREFIXES = _words("元 前 副 旧 準 次期 非 不 無 未 反 偽 自称 名誉 臨時 一部")
OPTIONAL_PREFIXES = _words("新 現 各 故 計 全 両 大 総")
HONORIFICS = _words("氏 さん 様 君 ちゃん")
PLACE_UNITS = _words("都 道 府 県 市 区 町 村 州 省")

# A compound of one of these kinds can be cut back to an earlier one: 東京都[八王子市], 兵庫県警[明石署].
PLACES = PLACE_UNITS | _words("国 島 地方 地区 東部 西部 南部 北部 中部")
ORGANISATIONS = _words(
    "警 警察 裁 地裁 高裁 地検 庁 省 署 院 党 局 部 課 本部 支部 法廷 大学 大 会議 室 支店"
)
AUTHORITIES = _words("警 警察 署 地検 当局 地裁")
# Nouns that add little at the end of a compound: 東京[都内], 12日[付].
REDUNDANT_NOUNS = _words("内 付 付け 付き 時点 現在 等 ら 方面 付近 番組 競走 事業 本部 地方 側 当局")
SITES = _words(
    "地域 街 地 海上 上空 ホテル 施設 住宅 マンション アパート 病院 会場 道路 国道 路上 交差点 工場 "
    "自宅 民家 駅 空港 球場 場 店 学校 海岸 ビル 館 園 公園 港 線 山中"
)
# Xの2人が says no more than Xが.
TRANSPARENT_NOUNS = _words(
    "人 二人 名 中 内 付近 チーム 成績 スコア 開催 発生 適用 実施 競走 つ 箇国 状態 試合"
)
# Xの息子の逮捕 is not Xの逮捕, and Xの息子が is not Xが.
PEOPLE = _words(
    "息子 娘 妻 夫 父 母 父親 母親 親 両親 長男 長女 次男 次女 兄 弟 姉 妹 子 子供 孫 家族 遺族 友人 知人 "
    "秘書 職員 社員 者 員 男 女 男性 女性 長 社長 会長 議員 幹部 会社 選手 監督 生徒 学生 教諭 教授 士 師 "
    "官 客 氏 さん"
)

SAME_KINDS = PLACE_UNITS | _words("社 国 氏 校 店 署 庁 党 法 日 月 年 紙 誌 所 局 会 島 駅 線 大")

# The number after one of these means nothing without it.
SCALES = _words("マグニチュード 震度 北緯 南緯 東経 西経 台風 国道 県道 レベル 懲役 禁錮 罰金")

DATE_UNITS = _words("年 年度 月 日")
CLOCK_UNITS = _words("時 分 秒")
HALVES_OF_DAY = _words("午前 午後")
TIME_WORDS = HALVES_OF_DAY | _words(
    "朝 早朝 昼 正午 夕 夕方 夜 深夜 未明 晩 夜間 明け方 頃 過ぎ 今年 昨年 去年 来年 今月 先月 来月 今日 "
    "昨日 本日 同日 同月 同年 上旬 中旬 下旬 末 半"
)
TIME_ZONES = _words("UTC JST GMT")

# Function words that a sentence can lose from its end and still claim the same.
NEUTRAL_ENDINGS = _words("為る て で 居る おる た ます です だ 有る が と し の ので など けれど ながら 。 .")
# A clause under one of these is stated as fact, so it can stand without it.
FACTUAL_VERBS = _words(
    "発表 公表 報道 報ずる 報じる 伝える 分かる 判明 発覚 確認 決める 決まる 決定 公示 告知 明かす"
)
# …する方針を固めた can end at 方針, which keeps the hedge.
PLAN_NOUNS = _words("方針 見通し 見込み 意向 予定 考え")
HEDGE_NOUNS = PLAN_NOUNS | _words(
    "疑い 容疑 虞 恐れ 性 計画 案 予想 予測 噂 未遂 中止 延期 否定 撤回 検討 禁止"
)
PLAN_VERBS = _words("示す 固める 表明")
NEGATIONS = _words("ない 無い ず まい")
FACTUAL_STATES = _words("明らか")
FACTUAL_NOUNS = _words("こと 事 の")
EVENT_NOUNS = _words("事故 事件 火災 火事 トラブル")
# 事件で、 opens a lead only with the clause that says which case.
CASE_NOUNS = EVENT_NOUNS | _words("問題 訴訟 裁判 地域")

COORDINATORS = _words("及び 並びに 又は 若しくは 対 兼")
RANGE_ENDS = ("まで", "へ")
