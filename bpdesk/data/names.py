"""What a column's name says about it. Each pattern is searched for in `words(name)`."""

import re
import unicodedata

ID = re.compile(
    r"^(unnamed \d+|index|idx|row|obs|observation|case|record|sample|specimen|run|trial|test|exp|experiment|order|"
    r"serial|s n|sn|number|num|std|pattern|pola|样本|样品|试样)$|(?<![a-z])(id|no|nr|uuid)$|^id\b|^#$|#$|"
    r"^(row|sample|specimen|run|trial|test|exp|experiment|serial|case|record|mix|std|standard|customer|patient|user|"
    r"part|item) ?(id|no|number|num|order|index|code)$|序号|编号|[组验样本品行学流水]号|id号"
)
SURE_ID = re.compile(r"(?<![a-z])(id|uuid)$|^id\b|序号|编号|[验样本品行]号")
GROUP = re.compile(
    r"^(batch|lot|references?|refs?|source|paper|study|doi|citation|subject|(heat|melt|cast)(?= ?(id|no|number)))"
    r" ?(id|no|nr|number|code|#)?$|^(批次|批号|批次号|批次编号|炉号|炉次|文献|参考文献|文献编号|来源|数据来源)$"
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
REMARK = re.compile(r"^(notes?|remarks?|comments?|description|备注|说明|注释)$")
CLASS = re.compile(
    r"\b(class|label|type|category|species|cultivar|digit|kind|status|state|fault)$|类|标签|型$|状态|等级"
)
DATE = re.compile(
    r"\b(date|datetime|timestamp|day|month|period|datum|fecha|tanggal)\b|^time$|日期|年月|月份|^(采样)?时间$"
)
CALENDAR_DATE = re.compile(r"\b(date|datetime|timestamp|datum|fecha|tanggal)\b|日期")
CODE = re.compile(r"\b(code|zip|postcode|sku)$|代码|编码|邮编")


def words(name: str) -> str:
    """The name in lower case, with single spaces for whatever stands between its words."""
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", name).casefold()))
