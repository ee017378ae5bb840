command-words = 背单词，一轮几分钟
option-count = 要修改每天的新词数，就写个数字：50
study-words = 🔤 背单词
stage-meet = 新词
stage-choose = 选出词义
stage-spell = 直接打出来，或点碎片拼
word-next = 下一个 ▶
word-hear = 🔊
word-know = 我认识
word-unsure = 不会
word-stop = ⏸
word-skipped = ⏭ { $word } 以后不再出现。
word-not-known = ↩️ 还是要背 { $word }
word-pick-one = 卡片上没有这个意思，点最接近的那个吧。
words-paused = 已暂停（{ $done }/{ $size }），答过的都记下了。
words-go-on = 继续背
words-left = 今天还剩：复习 { $due } 个，新词 { $new } 个。
words-to-spell = 今天的 { $count } 个新词，现在或晚上再拼一遍。
words-spell = ✍️ 现在拼写
words-all-done = 今天的单词背完了。{ $unseen ->
        [0] 词表里的词都学过一遍了。
       *[other] 还有 { $unseen } 个没学；发 /words 30 可改成每天 30 个新词。
    }
words-more = 再背 10 个
words-a-day = 每天的新词数：{ $count } 个。
words-from-now-on = 你的词表以后就按轮来背。想换方式，见 /decks。
no-word-list = 你还没有词表。可以选一门考试的词库，或把自己的词表文件发给我。
round-of-words-done = 这一轮用了 { $minutes } 分钟：答对 { $right } 个，答错 { $missed } 个{ $known ->
        [0] 。
       *[other] ，跳过 { $known } 个认识的。
    }
words-today = 🔤 今天的单词：{ $counts }，约 { $minutes } 分钟。
words-due = 复习 { $count } 个
words-new = 新词 { $count } 个
words-spelt = 拼写 { $count } 个
tool-set_words_a_day = 修改每天的新词数
argument-words = 单词数
ask-words-a-day = 每天背多少个新词？
