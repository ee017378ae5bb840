deck-mistakes = 错题本
prompt-problem = 错题本里的题：
mistakes-title = 📕 错题本：{ $count } 条
mistakes-common = 30 天里最常见：{ $errors }
mistakes-empty = 还没有错题。答错的会自动进来，掌握后自动移出。
times-missed = 错 { $count } 次
add-problem = 添加错题
to-mistake-book = 加入错题本
ask-problem =
    拍一张题目的照片，或者输入：
    题目 | 答案 | 科目 | 知识点 | 错因
    只有题目是必填的。
ask-problem-details = 要保存，请发送：答案 | 科目 | 知识点 | 错因。只发一个 - 则直接保存。
problem-added = 已加入错题本，明天复习：{ $text }
due-counts = 今天到期：{ $today } · 明天：{ $tomorrow }
mood-logged = 已记录心情：{ $mood }
mood-1 = 😞 很低落
mood-2 = 🙁 不太好
mood-3 = 😐 一般
mood-4 = 🙂 不错
mood-5 = 😄 很棒
note-saved = 已保存笔记：{ $text }
