command-focus = 番茄钟，可独自或与频道一起
option-minutes = 多少分钟，学哪一科
command-mistakes = 错题本
option-problem = 添加错题：题目 | 答案 | 科目 | 知识点 | 错因 | 解析
command-goal = 考试日期、科目和每天时长
command-plan = 今天的学习计划
command-mood = 记录心情
command-note = 记笔记或查看笔记
command-report = 图解你的一周
option-date = 考试日期，如 2027-06-07
option-mood = 1 到 5，或一句话
option-note = 要记的内容

plan-focus = 上次测验建议先补：{ $name }。

focus-together = 🍅 一起专注 { $minutes } 分钟，现在开始，欢迎加入！
focus-joined = 🍅 还有 { $minutes } 分钟，会计入学习时长。
focus-stop = 提前结束
focus-left = 已结束，之前的时间已计入。
focus-over = 这个番茄钟已经结束，/focus 可以再开一个。
focus-done = 🍅 时间到，{ $people ->
        [1] 专注完成
       *[other] { $people } 人完成了专注
    }！休息五分钟吧。

deck-mistakes = 错题本
mistakes-title = 📕 错题本：{ $count } 条
mistakes-common = 30 天里最常见：{ $errors }
mistakes-empty = 还没有错题。答错的会自动进来，掌握后自动移出。
times-missed = 错 { $count } 次
add-problem = 添加错题
ask-problem =
    拍下题目发给我，或者输入：
    题目 | 答案 | 科目 | 知识点 | 错因 | 解析
    只有题目是必填的。也可以带标签写，写在照片说明里也行：“答案：B，错因：粗心”。
ask-problem-details = 要保存，请发送：答案 | 科目 | 知识点 | 错因。只发一个 - 则直接保存。
problem-added = 已加入错题本，明天复习：{ $text }
mood-logged = 已记录心情：{ $mood }
mood-1 = 😞 很低落
mood-2 = 🙁 不太好
mood-3 = 😐 一般
mood-4 = 🙂 不错
mood-5 = 😄 很棒
note-saved = 已保存笔记：{ $text }
goal-title = 🎯 你的目标
goal-date = 考试日期
goal-subjects = 科目
goal-minutes = 周一至周日的分钟数
goal-clear = 清除目标
set-goal = 目标
exam-in = { $day }，还有 { $days } 天
pace-short = 还有 { $unseen } 张卡片没学。要留出复习时间，每天需要 { $needed } 张新卡；现在是 { $now } 张。
pace-enough = 剩下的 { $unseen } 张卡片每天学 { $needed } 张即可；你现在是 { $now } 张，足够了。
pace-too-high = 每天最多安排 { $most } 张，建议在 /decks 只留最要紧的，或用 /more 加量。
use-pace = 每天新卡改为
ask-exam-day = 哪天考试？例如 2027-06-07 或 6月7日。
ask-subjects = 有哪些科目，各占多大比重？例如：数学 3，英语 2，物理 1
ask-minutes = 每天学多久？一个数表示每天（45，或 2小时）；两个数表示工作日和周末（45 120）；也可以从周一起给七个数。
bad-day = 没法把“{ $value }”理解为将来的某一天。试试 2027-06-07 或 6月7日。
bad-subjects = 请给出 1 到 { $limit } 个科目，用逗号隔开；名称要短，比重要大于 0。
bad-minutes = 请给一个、两个或七个数。
todays-plan = 今天的计划
plan-title = 🗓 今天的计划 · 已完成 { $done }/{ $budget } 分钟
block = { $name } · { $minutes } 分钟
block-review = 到期复习
block-done = 完成
block-skipped = 跳过
block-moved = 挪到明天
rest-day = 今天休息，好好放松。
plan-by-rules = 由规则制定。
plan-by-model = 时长由规则分配，顺序和说明来自你的模型。
plan-by-discarded = 由规则制定：模型没有给出符合要求的版本。
start-focus = 🍅 计时
reopen = ↩️ 撤回
focus-under-way = 已经有一个番茄钟在计时了。
ask-mood = 现在感觉怎么样？
ask-mood-level = 已记为笔记。下面哪个最接近？
ask-note = 要记什么？
notes-title = 📝 笔记
no-notes = 还没有笔记。发送 /note 加一句话即可保存。
add-note = 记一条
note-deleted = 笔记已删除。
report-title = 📈 你的一周：{ $first }至{ $last }
report-minutes = 学习分钟
report-plan_completion = 计划完成率
report-recall = 答对率
report-thinking = 思考时间（秒）
report-pronunciation = 发音得分
report-calendar = 每天学习分钟数
report-load = 接下来到期的卡片
report-errors = 本周错误类型
report-no-data = 暂无数据
report-trends = 每周趋势。

tool-add_mistake = 加入错题本
tool-log_mood = 记录心情
tool-save_note = 保存笔记
argument-problem = 题目
argument-answer = 答案
argument-subject = 科目
argument-concept = 知识点
argument-cause = 错因
argument-level = 心情（1–5）
tool-mark_block = 标记计划里的一项
tool-set_goal = 修改目标
tool-start_focus = 开始番茄钟
argument-block = 第几项
argument-state = 标记为
argument-exam_date = 考试日期
argument-subjects = 科目
argument-minutes = 分钟
study-logged = 记下了：学习 { $length }。近 7 天共记了 { $week }，会算进周报。
tool-log_study = 记录学习时长
argument-what = 内容
goal-daily = 每天 { $length }
photo-kept = 📷 照片已存进错题本，明天会再考你。
ask-photo-details = 正确答案是什么？也可以多写几项，如“答案：B，科目：数学，错因：粗心，解析：……”，或者把解析拍给我。
add-solution = 添加解析
ask-solution = 输入解题过程，或者拍照发给我。每次作答之后会给你看。
one-problem-at-a-time = 请一次发一道题：一张题目照片，最多再加一张解析。
argument-solution = 解析
command-syllabus = 各科的章节和任务，以及什么时候能学完
option-chapters = 科目和章节，如：数学：极限、导数
chapters = 📚 章节
syllabus-title = 📚 你的学习大纲
syllabus-so-far = { $subject } { $finished }/{ $tasks }
syllabus-finished = 🎉 { $so_far }：全部学完了。
syllabus-no-time = 🔴 { $so_far }：现在的时间不够排它，请在 /goal 里加时间。
syllabus-ends = 📗 { $so_far }：预计 { $day }学完。
syllabus-in-time = 🟢 { $so_far }：预计 { $day }学完，比考试早 { $days } 天。
syllabus-late = 🔴 { $so_far }：考前学不完，预计要到 { $day }。这一科每天再加 { $more }才来得及。
syllabus-empty = ⬜ { $subject }：还没有章节。
task-left = 还剩 { $length }
tasks-help = 学完了就点它的编号；没学完再点一次恢复。
tasks-added = 已添加 { $count } 项。
tasks-usual-length = 没写时长的，我先按每项 { $length }算。
add-tasks = 继续添加
add-subject = 添加科目
other-subjects = 全部科目
task-length = 每项时长
clear-tasks = 清空
confirm-clear-tasks = 删除“{ $subject }”的全部 { $count } 项和进度吗？
ask-tasks =
    按顺序发来“{ $subject }”的章节或任务，一行一项，直接粘贴目录也行。知道要多久就写上，如：
    函数与极限 6小时
ask-subject-and-tasks =
    第一行写科目，下面一行一个章节或任务，如：
    数学
    函数与极限 6小时
    导数与微分
ask-task-length = 每项大概要多久？如：3 小时，或 45 分钟。
bad-tasks = 每个科目可以有 1 到 { $limit } 个章节或任务，一行一项。
bad-task-length = “{ $title }”的时长要在 5 分钟到 100 小时之间。
block-words = 单词
block-is-done = 完成 { $number }. { $name }
work-finishes = { $title }（收尾）
work-carried = ↪ { $work }（上次没做完）
work-revise = 总复习，重做错题
plan-has-no-chapters = 把各科的章节发给我，我就能安排每一段学什么，并算出考前能不能学完。
focus-counts-towards = 计入今天的计划：{ $block }
word-pace-short = 还有 { $unseen } 个单词没学，要留出复习时间，每天得学 { $needed } 个新词；你现在是 { $now } 个。
word-pace-enough = 还有 { $unseen } 个单词没学，每天需要 { $needed } 个；你现在是 { $now } 个，够了。
use-word-pace = 每天 { $count } 个新词
tool-add_chapters = 给科目添加章节
argument-chapters = 章节
ask-whose-chapters = 这看起来是一份目录。是哪一科的？
