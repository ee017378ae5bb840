command-dnd = 免打扰与安静时段
option-quiet = 小时数、22:00-08:00、on 或 off

nudge-mood = 这几天听起来不太轻松。学习可以等一等，少学一点，或找个喜欢的人聊聊，也许更有帮助。
nudge-sitting = 你已经连续学了 { $minutes } 分钟。起来动一动、喝口水，记得更牢。
nudge-night = 昨天深夜你还在学习。睡眠也是记忆的一部分，今天悠着点。
nudge-absence = 你好呀！一切都原样留着。什么时候想学了，还是平常的量，不会堆积。
nudge-behind = 今天挺忙吧？做一小项就很好，其余的可以挪到明天。
nudge-streak = 🎉 你已经连续学习 { $days } 天，真不错。
nudge-learnt = 🎉 你已经熟练掌握 { $cards } 张卡片了。
because-mood = { $days } 天内你记录了 { $low_moods } 次低落的心情，最近一次也是。
because-sitting = 你连续学习了 { $minutes } 分钟，中间没有超过十分钟的休息。
because-night = 你在 00:30 到 05:00 之间学习了 { $minutes } 分钟。
because-absence = 你有 { $days } 天没来了。
because-behind = 到傍晚时，计划的 { $budget } 分钟里完成了 { $done } 分钟。
because-streak = 你连续 { $days } 天都答了题。
because-learnt = 你有 { $cards } 张卡片达到了掌握度 4。
checked-by-rules = 这是规则发现的，发送前又核对了一次。
checked-by-model = 这是规则发现的，经你的模型斟酌，发送前又核对了一次。
why-this = 为什么发这条？
fewer-of-these = 少发这类
fewer-noted = 好的，这类消息的间隔会加倍。更多选项见 /dnd。
none-of-those = 好的，不再发这类消息。/dnd off 可恢复。
pause-two-days = 暂停两天
dnd-title = 🔕 免打扰
dnd-until = { $day } { $time } 之前不发提醒，也不发关心消息。
dnd-for = { $hours } 小时内不发提醒和关心消息。
dnd-hours = 关心消息每天最多两条，{ $start } 到 { $end } 不发。
dnd-always = 关心消息已关闭。每日提醒照常；想停用 /pause。
dnd-2 = 2 小时
dnd-24 = 一天
dnd-on = 关闭关心消息
dnd-off = 恢复正常
quiet-hours = 安静时段
ask-quiet-hours = 从几点到几点？例如 22:00-08:00。
comfort-low = 听起来你真的很不容易，谢谢你说出来。你比任何卡片和考试都重要。如果可以，和信任的人说说现在的感受吧。
comfort-self-harm = 听得出你现在非常难受，谢谢你告诉我。我只是个机器人，现在你值得有真人陪着。请联系身边的人，或者：
crisis-resources =
    • 有紧急危险：拨打 120、110 或当地急救电话
    • 中国大陆心理援助热线：12356
    • 台湾：1925
    • 美国、加拿大：988
    • 其他地区：https://findahelpline.com
comfort-paused = 我已暂停所有提醒，你的进度都会留着。
resume-reminders = 恢复提醒
check-in = 来问候一下，希望今天好过一些。提醒会一直暂停，直到你想恢复；我不会再来打扰，不过你随时可以找我。
only-studying = 我没事，那是学习内容
glad-you-are-well = 那就好，抱歉打断了你。提醒已恢复原样。
comfort-still-here = 我在看，也很高兴你还愿意说。我只是个机器人，所以也请让一个真人知道：给认识的人发一句话就够了；打热线时不知道怎么开口也没关系，接线的人会慢慢陪你说。
comfort-when-ready = 这里没有什么必须做的事。想继续学习时，发送 /resume 就好。
comfort-in-group = 我没法私信你，就把这些留在这里，给任何正难熬的人。现在就能找到人聊聊：
comfort-for-another = 这一定让你很担心，你重视它是对的。请尽量陪着对方或保持联系，并告诉能赶到身边的人。如果随时可能出事，请立刻拨打急救电话。这些热线也帮助为别人担心的人：

tool-do_not_disturb = 免打扰
tool-pause_for_distress = 暂停所有提醒
argument-hours = 小时
argument-self_harm = 显示求助热线
