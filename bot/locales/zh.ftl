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

option-card = 卡片里的词
option-code = 你收到的代码

invite-only = 这个 Mynah 需要邀请才能使用，请向管理员索取邀请。
bad-invitation = 这个邀请已被使用或已过期，请重新索取。
now-owner = 你现在是这个 Mynah 的管理员，用 /invite 邀请其他人。
see-dm = 我们在私信里继续。
cannot-dm = { $name }，我没法私信你。请先和我开启私聊（Discord 上请允许来自本服务器的私信），然后再试。
not-admitted = 需要这个 Mynah 的管理员先在这里发送 /group admit。

round-thread = { $day }答题

anonymous-tap = 这条是匿名发送的，我认不出你是谁。点下面的按钮，就会以你本人的身份发送 { $command }。只有我知道是谁点的，我会私信回复：请先和我开启私聊，否则我只能在群里点名提醒你。开班时会公布老师的名字。
anonymous-continue = 以本人身份继续
anonymous-cannot = 这条是以群组或频道的名义发送的，我认不出你是谁。请私信我，或用自己的账号重发一次（管理员请关闭“保持匿名”）。
album-left-out = 你一起发来的 { $total } 项里，有 { $count } 项没有处理：
album-item = 第 { $number } 项
album-unusable = 这类文件我处理不了。
album-one-at-a-time = 请单独发送这一项。
reply-unreadable = 我读不到这条回复。请用文字回复；在 Discord 上请保持 @ 提及开启。
files-out-of-reach = 我读不到这个机器人所用 Telegram 服务器上的文件，重发也没有用。请告知这个 Mynah 的管理员。

shall-i = 要这样做吗？
confirm = 好
no-thanks = 不用
undo = 撤销
argument-text = 内容
argument-card = 卡片

home = 🏠 主页
share-line = { $bar } { $name } { $share }%（对 { $tally }，大概 { $low }–{ $high }%）
share-thin = { $name }：对 { $tally }，还太少，先不下结论
share-right = 答对 { $tally }
rates-title = ✏️ 每 100 词出错 { $rate } 处（共写了 { $words } 词）
rates-too-few = ✏️ 写了 { $words } 词，发现 { $count } 处错误。词数太少，先不算错误率。
rates-line = • { $name } { $rate }（{ $count } 次）
rates-before = ，之前 { $rate }
rates-improved = 📉 有进步：{ $listed }
rates-nothing-clear = 还看不出哪一类有明显进步。
hours = { $count } 小时
minutes = { $count } 分钟
not-an-answer-yet = 不急，这条不算作答。
