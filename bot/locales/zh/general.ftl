welcome = 我是 Mynah：早上几张卡片，晚上一个小测验。
cancel = 取消
cancelled = 已取消。
on = 开
off = 关
not-set = 未设置
list-separator = 、
labelled = { $label }：{ $value }
in-brackets = （{ $text }）
previous-page = ◀ 上一页
next-page = 下一页 ▶
when-today = 今天
when-in-days =
    { $days ->
        [1] 明天
       *[other] { $days } 天后
    }
language-en = 英语
language-zh = 中文
language-ja = 日语
language-ko = 韩语
language-ru = 俄语
language-fr = 法语
language-de = 德语
language-es = 西班牙语
failed = 抱歉，我这边出了点问题，没能完成。你的进度都还在，请再试一次。
busy = 现在有点忙，请过一分钟再发一次。
busy-with-yours = 你之前发的还在处理，等我回复后再发一次吧。
slow-down = 一分钟内消息太多了，后面的我先略过。请稍等片刻再发。
stale-button = 这个按钮已经过期，请用最新消息里的按钮。
unknown-command = 没有这个命令，/help 可以查看全部命令。
cannot-use-that = 这类消息我还处理不了，/help 可以看看我能做什么。
bad-time = 没看懂“{ $value }”是几点，可以写成 08:00 或 晚上8点半。
bad-number = “{ $value }”应为 { $low } 到 { $high } 的整数。
bad-choice = “{ $value }”不在可选范围内：{ $choices }。
