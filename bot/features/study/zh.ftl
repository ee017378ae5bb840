command-learn = 今日卡片，可指定主题
command-quiz = 今日测验
command-review = 复习答错的和到期的卡片
command-more = 再来一组
command-stats = 学习进度
command-why = 今天为什么是这些卡片
command-resume = 继续测验或恢复提醒
command-stop = 先停一下
command-undo = 撤销上一个答案
command-next = 下一题
command-hint = 给个提示
command-skip = 跳过这一题
option-theme = 主题或卡组
command-due = 待复习的卡片

no-zone-yet = 告诉我时区后才会开始提醒：/start
ladder-is-full = 固定阶梯会让每张卡片 14 天内必定重现，容易占满每天的量。在 /settings 改用 FSRS，可以给新卡片腾出位置。

only-in-a-quiz = 这只能在测验里用。现在可以直接作答，或点“不知道”。

stats-focus = 专注学习：{ $minutes } 分钟

prompt-problem = 错题本里的题：
due-counts = 今天到期：{ $today } · 明天：{ $tomorrow }
card-is-stuck = 🧩 这张总是记不住，先不死磕，换个办法：
rewrite-it = 改写卡片
rest-it = 一周后再见
tip-general = 它可能一次考得太多。试着只留最关键的部分，或者和自己的经历联系起来。
tip-tense = 问题出在时态。先想清楚事情何时发生、是否完成；英语要把这些体现在动词上。
tip-preposition = 问题出在介词。别逐字翻译，把它和旁边的词当成一个整体，念几遍。
tip-article = 问题出在冠词。单数可数名词：对方不知道是哪个，用 a；双方都知道，用 the。
tip-word_order = 问题出在语序。英语先说“谁、做什么、对什么”，地点和时间放在后面。
tip-other_grammar = 总是漏掉词尾或小词。检查动词和主语是否一致，名词是否该用复数。
tip-word_choice = 你总想到另一个词。把两个词放在一起比较，各造一个自己的句子。
tip-missing_nuance = 大意对了，但漏了决定语气的那个词。带上和去掉各念一遍，体会差别。
tip-too_casual = 你的说法适合朋友之间。想象是对客户说，用完整的词。

todays-cards = 今日卡片
lesson-title = ☀️ 今日主题：{ $theme } · { $count } 张
hold-review = 完成一个小复习后，就有今天的新卡。
hold-backlog = 逾期卡片降到 { $limit } 张以内就会继续出新卡，每次复习都更近一步。
hold-none-left = 卡组里的卡片都学过了。可以用 /add 或发送文件添加更多。
hold-theme-fixed = 今天的新卡已经测验过，就不换了。/more 可以再学一组。
make-it-yours = ✍️ 换成我的话
used-one = 今天用上了
another-theme = 换个主题
quiz-me = 开始测验
start-review = 开始复习
morning-review = ☀️ 早上好！先快速复习 { $count } 张，再看今天的新卡。
ask-theme = 想学哪个主题？
unknown-theme = 启用的卡组里没有“{ $theme }”这个主题。现有：{ $themes }。
ask-card = 哪一张？
no-cards-today = 你还没打开今天的卡片：/learn
used-noted = 真的用上了，真棒！实用度现在是 { $utility }/5。
ask-rating = 每周小调整：这句对你有多实用？1 是几乎不用，5 是天天用。现在是 { $utility }。
ratings-saved = 谢谢，更实用的会优先出现。
evening-quiz =
    { $count ->
        [0] 🌙 来看看今天的卡片？一两分钟就好。
       *[other] 🌙 { $count } 道题，大约 { $minutes } 分钟。
    }
start = 开始
in-an-hour = 一小时后
skip-today = 今天跳过
snoozed = 好的，一小时后再叫你。
too-late-to-snooze = 那一天已经（快要）结束了。想测验随时发 /quiz。
skipped-today = 今天不测了，明天见！
nothing-to-quiz = 今天的题都答完了。
nothing-to-review = 现在没有需要复习的卡片。
quiz-after-cards = 先看看今天的卡片，再点“开始测验”。
review-after-cards = 没有需要复习的，直接看今天的卡片吧。
prompt-recall = 用{ $language }怎么说：
prompt-meaning = 用{ $language }说说它的意思：
prompt-situation = 这时你会怎么说？把句子补完：
prompt-cloze = 填空：
once-more = 再来一次
hint = 提示
skip = 跳过
stop = 暂停
next = 下一题
resume = 继续
more = 再来一组
i-was-right = 我答对了
i-was-partial = 差一点
i-was-wrong = 我答错了
verdict-correct = 答对了！
right-with-typo = 答对了！注意拼写：
verdict-partial = 差一点
verdict-wrong = 这次没对
verdict-unsure = 你的说法也可能对。卡片上是：
card-says = 卡片上是：{ $text }
you-said = 你的回答：{ $text }
mark-it = 你觉得算对吗？
back = { $when }再复习。
changed-fact = 否定或数字变了
marked-correct = 已改为答对，以后这个说法都算对。
marked-partial = 已记为差一点。
marked-wrong = 已记为答错。
error-tense = 时态
error-preposition = 介词
error-article = 冠词
error-word_order = 语序
error-other_grammar = 语法
error-word_choice = 用词
error-missing_nuance = 意思不完整
error-too_casual = 太随意
done = 完成：{ $counts }。
count-correct = 答对 { $count }
count-partial = 差一点 { $count }
count-wrong = 答错 { $count }
count-unsure = 未评 { $count }
count-skipped = 跳过 { $count }
tomorrow-starts = 明天先复习没答好的这 { $count } 张。
skipped = 已跳过，不影响进度。
stopped = 已暂停。答案都已保存，今天随时可以继续。
undone = ↩️ 上一个答案已撤销。
nothing-to-undo = 今天最近的测验里没有可撤销的答案。
no-quiz = 现在没有进行中的测验，发送 /quiz 开始。
no-prompt = 现在没有待回答的题，发送 /resume 继续。
tap-next = 准备好了就点“下一题”，现在不计时。
quiz-paused = 测验已暂停，这条没有算作答案。
before-the-question = 这条是在最新一题出现之前发的，没有算作答案。
stats-title = 📊 学习进度
stats-cards = 已学 { $seen }/{ $cards } 张 · 到期 { $due } 张
stats-mastery = 掌握度：{ $levels }
stats-streak = 连续学习：{ $days } 天
stats-week = 近 7 天：答对 { $correct }/{ $answers }
stats-thinking = 通常思考用时：{ $seconds } 秒
stats-top = 最值得花时间的
stats-card = • { $text }（掌握度 { $mastery }，实用度 { $utility }）
why-suspended = 已暂停学习，不会出现。
why-answered = 今天已答过，{ $when }再复习。
why-added = 今天的新卡，因为是你亲手添加的。
why-new = 今天的新卡：在你没学过的卡片里最实用。
why-priority = { $when }才到期，但在学过的卡片里优先级较高。
why-failed = 上次没答好。
why-due =
    { $days ->
        [0] 今天到期。
       *[other] { $days } 天前就到期了。
    }
why-sum = 优先级 { $priority } = 实用度 { $utility } ×（6 − 掌握度 { $mastery }）
earlier-answer = 关于你对“{ $cue }”的回答：
edit-marked = 已按修改后的内容重新批改，不计用时。
edit-not-marked = 看到你的修改了，不过只有今天测验里最近一条打字的回答能重新批改；测试、作业和群里答题以发出时为准。其他内容请重新发一条。

review-scheduled = { $when }复习：{ $text }
quiz-starting = 测验马上开始。
tool-schedule_review = 安排复习
tool-start_quiz = 开始测验
argument-in_days = 几天后
marked-by-model = 由你的模型评分。

prompt-listen = 听一听，然后写出或说出你听到的内容。
stats-pronunciation = 发音：{ $score }/100

why = 为什么？
say-it-again = 跟着说一遍吧，打字或语音都行，不计分。
said-again = 👍 就是这样。
said-again-nearly = 对照一下，可以再试一次：
back-in-next-quiz = 下次测验会再考这一句。
found-an-error = 改之前先说一声：我在你的句子里发现了错误。
accept-it-anyway = 我也可能看错。如果你确定，以后这个说法都算对。
still-right = 我确定是对的
reason-correct = 这句算对：意思和卡片一致。
reason-unsure = 我拿不准它和卡片是不是一个意思。
reason-partial = 这句记的是差一点。
reason-wrong = 它和卡片说的不是一个意思。
reason-changed-fact = 有一小处和卡片不同，意思就变了，比如否定、数字或符号。
no-nuance = 这次模型没有补充。
take-your-time = 不急，已停止计时。回来直接作答，或者点“继续”。
answer-in-english = 这条不算作答。不急，准备好了用英语回答；不会就发“不会”。
prompt-still-open = 这条不算作答，题目还在，直接回答就行。
cannot-answer-that = 这条不算作答。我可以查词（“… 是什么意思”）或给提示；别的问题需要先连接模型：/model
term-in-card = “{ $term }”在卡片里是这样用的：
go-on = 接着说，我在听。
thats-all = 就这些
taken-together = 两条消息合成一个回答来算。
