"""What a column's name says about it. Each pattern is searched for in `words(name)`."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

from bpdesk.data.times.calendar import pivoted

ID = re.compile(
    r"^(unnamed \d+|index|idx|row|obs|observation|case|record|sample|specimen|run|trial|test|exp|experiment|order|"
    r"serial|s n|sn|number|num|std|pattern|pola|样本|样品|试样)$|(?<![a-z])(id|no|nr|uuid)$|^id\b|^#$|#$|"
    r"^(row|sample|specimen|run|trial|test|exp|experiment|serial|case|record|mix|std|standard|customer|patient|user|"
    r"part|item) ?(id|no|number|num|order|index|code)$|序号|编号|[组验样本品行学流水]号|id号"
)
SURE_ID = re.compile(r"(?<![a-z])(id|uuid)$|^id\b|序号|编号|[验样本品行]号|^(观测)?期次$")
GROUP = re.compile(
    r"^(batch|lot|references?|refs?|source|paper|study|doi|citation|subject|(heat|melt|cast)(?= ?(id|no|number)))"
    r" ?(id|no|nr|number|code|#)?$|^(批次|批号|批次号|批次编号|炉号|炉次|文献|参考文献|文献编号|来源|数据来源)$"
)
# One of many things that are each measured several times.
INDIVIDUAL = re.compile(
    r"^(test )?(cell|battery|tool|insert|specimen|sample|coupon|machine|engine|bearing|well|borehole|core|wafer|device|"
    r"patient|participant|animal|vehicle|turbine)( ?(name|no|nr|number|code|#))?$|"
    r"^(电池|电芯|刀具|试件|试样|试块|样品|样本|机器|机台|设备|发动机|轴承|井|钻孔|岩心|晶圆|患者|车辆|风机)(号|名|名称)?$"
)
# A sort of thing, which new rows will be of too.
KIND = re.compile(
    r"(alloy|grade|type|material|formula|formulation|recipe|mix|mixture|blend|treatment|class|category|kind|variety|"
    r"cultivar|genotype|species|model|series|design|method|process|condition|mode|level|steel|resin|polymer|catalyst|"
    r"additive|solvent|coating|composition|size|stage|month|week|hour)(e?s)?(?![a-z])|"
    r"合金|牌号|钢[种号]|[类型级]|材[料质]|配[方比]|配合比|处理|品种|工[艺况]|方[法案式]|规格|催化剂|添加剂|涂层|树脂|水平|阶段"
)
# What is measured on the thing that an experiment made.
PROPERTY = re.compile(
    r"\b(strength|hardness|elongation|modulus|toughness|ductility|stiffness|roughness|conductivity|resistivity|"
    r"permeability|porosity|shrinkage|slump|yield|conversion|selectivity|efficiency|uts|ys)\b|"
    r"强度|硬度|[伸延][长伸]率|收缩率|模量|韧性|冲击功|粗糙度|[电热]导率|导热系数|电阻率|渗透系数|孔隙率|坍落度|"
    r"[产收得效]率|转化率|选择性"
)
YEAR = re.compile(r"^(year|yr|years|jahr|tahun|année|año|ano|年|年份|年度|时间)( 年)?$")
TARGET = re.compile(
    r"^(y|output|out|target|response|label|class|outcome|result)s? ?\d*$|^(target|output|actual|measured)\b|"
    r"^(输出|目标|标签|类别|分类|结果|因变量|实际|实测|期望输出)"
)
PREDICTED = re.compile(r"\b(predicted|prediction|pred|fitted|residual error)$|^(predicted|pred)\b|^预测|预测值$")
# A word that says “prediction”, and the wider set of those that may.
PREDICTION = re.compile(r"\b(predict(ed|ions?|s)?|preds?|fitted|hat)\d*\b|\by(hat|pred)\b|预测|拟合")
ESTIMATE = re.compile(
    rf"{PREDICTION.pattern}|\b(forecast(ed)?|fcst|fit|estimated?|est|calc(ulated)?|computed|sim(ulated)?|"
    r"model(l?ed)?|theoretical|ann|bp|nn|net)\d*\b|预报|计算|估计|估算|模拟|仿真|理论|模型|网络输出"
)
ACTUAL = re.compile(r"\b(actual|measured|meas|observed|obs|true|real|exp|experimental|test)\b|实际|实测|真实|试验")
COUNTER = re.compile(
    r"^(data )?(point|pt|step|counter|tick|frame|scan|seq|sequence|line|rank|entry|i)$|点号|测点|序列|排名|名次"
)
REPLICATE = re.compile(r"^(rep|repl|replicate|replication|repeat|repetition|trial|run)( (no|number))?$|^(重复|平行)")
TIME = re.compile(r"\b(t|time|elapsed|clock|sec|seconds?|minutes?|hours?|days?)\b|时间|时刻")
TIME_UNIT = re.compile(r"m?s|sec|mins?|h|hrs?|d|(second|minute|hour|day)s?|秒|分钟|小时|天")
# What an experimenter sweeps.
QUANTITY = re.compile(
    r"^x ?\d*$|\b(temp|temperature|pressure|dose|dosage|conc|concentration|content|ph|speed|velocity|voltage|current|"
    r"frequency|freq|wavelength|angle|load|force|strain|depth|distance|length|thickness|ratio|age|flow|power)\b|"
    r"[温浓速角深长厚湿]度|压力|电[压流]|频率|波长|[含掺剂用流]量|荷载|应变|距离|龄期|功率"
)
# What is known before the result, though it shares a word or a unit with it.
BEFOREHAND = re.compile(
    r"\b(in|inlet|input|influent|feed|initial|start|before|pre|ambient|set|setpoint|nominal|design|previous|prev|"
    r"last|yesterday|lag ?\d*|t [1-9])\b|进水|进口|入口|初始|原始|设定|设计|环境|昨日|前"
)
VERDICT = re.compile(r"^(pass( or)? fail|ok( or)? ng|verdict|(综合|结果)?(判定|结论)(结果)?|是否(合格|达标)|合格与否)$")
# What every run has, so that 0 does not mean that there was none.
CONDITION = re.compile(
    r"\b(temp|temperature|deg ?[cf]|ph|humidity|density|viscosity|size)\b|温度|湿度|密度|[粘黏]度|粒径|ph值"
)
TEMPERATURE = re.compile(r"\b(temp|temperature)\b|温度")
RAIN = re.compile(r"^(?!.*(annual|year|mean|average|年|均)).*(\b(rain|rainfall|precip\w*|snowfall)\b|降[雨水雪]|雨量)")
RESULTS = re.compile(r"^((test )?results?|properties|(测试|检测|试验|实验)?(结果|性能)(指标)?) .")
SIGNATURE = re.compile(
    r"^(operator|tester|analyst|technician|inspector|(tested|checked|recorded|prepared|made) by)$|"
    r"^(操作|[试实化检]验|测试|检测|记录|审核|复核|负责|制样)(人|员|者|人员)$"
)
SECTION = re.compile(r"^(section|分组)( \d+)?$")  # As bpdesk names the headings among the rows.
REMARK = re.compile(r"^(notes?|remarks?|comments?|description|备注|说明|注释)$")
CLASS = re.compile(
    r"\b(class|label|type|category|species|cultivar|digit|kind|status|state|fault)$|类|标签|型$|状态|等级"
)
DATE = re.compile(
    r"\b(date|datetime|timestamp|day|month|period|datum|fecha|tanggal)\b|^time$|日期|年月|月份|^(采样)?时间$"
)
CALENDAR_DATE = re.compile(r"\b(date|datetime|timestamp|datum|fecha|tanggal)\b|日期")
STAMP = re.compile(rf"{CALENDAR_DATE.pattern}|\b(time stamp|unix\w*|epoch|posix\w*|datenum|ts|utc)\b|时间戳")
YEAR_WITHIN = re.compile(r"year|年|^yr$|jahr|année|año|tahun")
ELAPSED = re.compile(r"^(time|elapsed|epoch)\b|时间|时刻")
TIME_STEP = re.compile(r"^(t|time|step|week|hour|minute|second|quarter|周|天|小时|期|月)( |$)")
DURATION = re.compile(r"\b(duration|elapsed|start|end|stop|lap|pace)\b|时长|历时|[耗用]时")
RATIO = re.compile(r"\b(ratio|proportion|scale|score|odds|dilution|mix|[wv] [wv])\b|比")
# As bpdesk names a column that has no heading, or a column of a matrix.
NAMELESS = re.compile(r"^([a-z ]+|列 )\d+$")
ROW_SUMMARY = re.compile(
    r"^(annual|ann|year(ly)?|daily|total|sum|mean|average|avg|max(imum)?|min(imum)?|djf|mam|jja|son|j d|d n)\b|"
    r"[合总累]计|全[年月天日]|平均|[年月日][均总]|最[大小高低]"
)
# A period by its number, such as Q1, 3月 or hour 7, and the marks that may stand round the number of each.
NUMBERED_PERIOD = re.compile(r"(?P<before>[^\W\d]*) ?(?P<number>\d{1,6}) ?(?P<after>[^\W\d]*)")
PERIOD_MARKS = {
    "year": re.compile(r"|y|year|年"),
    "quarter": re.compile(r"q|qtr|quarter|第?季度?"),
    "month": re.compile(r"|m|mon|month|月份?"),
    "day": re.compile(r"|d|day|日|号"),
    "hour": re.compile(r"|h|hr|he|hour|t|时|点"),
}
PERIOD_START = re.compile(rf"({'|'.join(mark.pattern for mark in PERIOD_MARKS.values())}|第)[\W_]*\d", re.IGNORECASE)
# The headings of a clock's parts.
_FIELDS = {
    "year": r"((fiscal|financial|water) )?years?|fy|财年|yr|yy|yyyy|jahr|tahun|année|año|ano|年|年份|年度",
    "quarter": r"quarter|qtr|季|季度",
    "month": r"month|mon|mo|mnth|monat|bulan|mois|mes|mês|月|月份",
    "day_of_year": r"doy|day of (the )?year|dayofyear|julian( day| date)?|jday|yday|jd|年积日|日序数?|儒略日",
    "day": r"day|dd|dy|da|date|day of month|tag|jour|d[ií]a|tanggal|日|日期",
    "hhmm": r"hhmm|hrmn|hrmin|hour minute|hourmin|时分",
    "hhmmss": r"hhmmss|时分秒",
    "hour": r"hour|hr|hh|hour (ending|of day)|stunde|时|小时|时次|钟点",
    "time": r"((log|record|sample|sampling|system|pc) )?time( ?stamp| of day)?|clock( time)?|(uhr)?zeit|heure|hora|jam|"
    r"(采[样集]|记录|[监观]测|系统)?(时间|时刻)|時間|時刻",
    "minute": r"minute|min|mi|mn|分|分钟",
    "second": r"second|sec|ss|秒",
}
_ANY_FIELD = re.compile("|".join(f"(?P<{field}>{pattern})" for field, pattern in _FIELDS.items()))
_CASED_FIELDS = {"MM": "month", "mm": "minute", "Mn": None}  # As in YY MM DD hh mm; Mn is manganese.
_BRACKETED = re.compile(r"[(\[（].*")
_ZONE = re.compile(r"#|\b(utc|gmt|lst|[ecmp][sd]t|local|rtm)\b")
_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "januari februari maret april mei juni juli agustus september oktober november desember",
    "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
)
_MONTH_NUMBERS = {
    name[:length]: number
    for language in _MONTH_NAMES
    for number, name in enumerate(language.split(), 1)
    for length in (3, 4, None)
}
_FINANCIAL_YEAR = re.compile(r"(?:[fw]y ?)?(\d{4}|(?<=y)\d\d)(?: (?:19|20)?(\d\d))?(?:年度)?")
CODE = re.compile(r"\b(code|zip|postcode|sku)$|代码|编码|邮编")


def words(name: str) -> str:
    """The name in lower case, with single spaces for whatever stands between its words."""
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", name).casefold()))


def names_a_clock(name: str) -> bool:
    """Whether `words` of a name say that the column tells the time, or counts its steps."""
    return bool(YEAR.search(name) or DATE.search(name) or TIME_STEP.search(name))


@lru_cache(maxsize=4096)
def time_field(heading: str) -> str | None:
    """The key in `_FIELDS` that the whole heading stands for, apart from a unit, a format or a zone."""
    if heading in _CASED_FIELDS:
        return _CASED_FIELDS[heading]
    name = _ZONE.sub("", words(_BRACKETED.sub("", heading))).strip()
    found = _ANY_FIELD.fullmatch(name)
    return found.lastgroup if found else None


def financial_year(text: str) -> float:
    """The first year of 2019/20 or 2019-2020, or that of FY2020 or FY20. NaN for any other text."""
    found = _FINANCIAL_YEAR.fullmatch(words(text))
    if not found or (found[2] and int(found[2]) != (int(found[1]) + 1) % 100):
        return np.nan
    return int(found[1]) if len(found[1]) == 4 else int(pivoted(np.array(int(found[1]))))


def spans_years(text: str) -> bool:
    return bool((found := _FINANCIAL_YEAR.fullmatch(words(text))) and found[2]) and financial_year(text) > 0


def month_number(name: str) -> int | None:
    """1 to 12 for a month's name, whole or shortened."""
    name = name.casefold().rstrip(".").removesuffix("份")
    return _MONTH_NUMBERS.get(name)
