command-rehearse = 演练一段职场对话
option-scene = 场景类型，或你自己的情况
tool-start_rehearsal = 开始演练

scene-kind-stand-up = 站会
scene-kind-scope = 需求范围
scene-kind-bad-news = 坏消息
scene-kind-one-to-one = 一对一
scene-kind-interview = 面试
scene-kind-questions = 问答
scene-kind-small-talk = 闲聊
scene-kind-incident = 故障
scene-kind-negotiation = 谈判
scene-kind-meeting = 会议

scene-with = 对方：{ $counterpart }
scene-goals = 你的目标：
scene-cards = 你有 { $count } 张卡片用得上。不靠提示说出来，就算复习过了。
scene-how = 用英语回答，打字或发语音都行。中途不纠错，结束后一起复盘。
scene-others = 换个场景
scene-which = 想练什么？
scene-own = ✍️ 练我自己的情况
scene-describe = 你要和谁谈、谈什么、想达到什么目的？用中文说就行。
scene-nearest = 这是现成场景里最接近的一个。
scene-none-like-it = 没有这类场景，我按你的卡片挑了一个。
scene-needs-model = 要按你的真实情况演练，需要连接语言模型，见 /model。
scene-model-failed = 模型这次没能按你的情况搭好场景。
scene-starting = 正在准备场景…
scene-resumed = 接着上次继续。
scene-gone = 这个场景已经不在了。发送 /rehearse 看看别的。
scene-offer = 🎭 还有三分钟的话，把学过的句子放进对话里练练？
scene-harder = 这一次对方更难应付。
scene-hardest = 这一次对方更难应付，而且只能听，不显示文字。
scene-homework-terms = 这是作业。老师能看到你达成了哪些目标，以及你为每个目标说了什么。
scene-homework-doubts = 有 { $count } 个目标可能是我没听懂，留给老师来判。
scene-homework-open = 这份作业要练到结束才算提交。发送 /homework 可以重新开始。

scene-hint = 💡 提示
scene-hide = 🎧 隐藏文字
scene-reveal = 👀 看这一句
scene-show-all = 👀 一直显示文字
scene-finish = ⏹ 结束
scene-hidden = 从下一句起只放语音。请接着回答。
scene-shown = 已恢复显示文字。请接着回答。
scene-could-say = 可以这样说：
scene-now-you = 轮到你了：照着说，或换成自己的话。
scene-in-english = 试着用英语说，说得不完美也没关系。
scene-no-hint = 暂时给不出提示。能说多少说多少，或点“结束”。
scene-afterthought = 这句已并入你上一次的回答。请回答上面对方的话。
scene-script-takes-over = 模型没有回应，接下来按剧本继续。
scene-cut-short = 这个场景没法继续了，先复盘已经练过的部分。
scene-waiting = 不急，准备好了再回答。
scene-left = 先到这里。想再练，说“演练”就行。
scene-over = 这个场景已经结束了。发送 /rehearse 可以再练一个。

debrief-goals = 目标 { $met }/{ $count }
debrief-copied = 看了参考答案
debrief-clean = 没发现需要改的地方。
debrief-barely-checked = 语法模型没有在运行，这次基本没法检查你的英文。
debrief-cards = 你用上了 { $count } 张卡片，已记为复习：
debrief-pauses = 长停顿：{ $pauses } 次 · “um”之类的口头禅：{ $fillers } 次
debrief-typed = 下次用语音回答，我还能帮你看语速、停顿和口头禅。
debrief-smoother =
    你说的是：{ $reply }
    🔊 更地道的说法：
debrief-model-answer =
    你说的是：{ $reply }
    🔊 这一轮的地道答法，换上你自己的内容就能用：
debrief-doubtful = ❓ 这句可能有错，但我没把握改对：{ $sentence }
debrief-retry = 🔁 重练：{ $line }
debrief-add = ➕ 加 { $count } 张卡片
debrief-harder = 🔥 加难度
debrief-play-it = 🎭 练整场
fix-question = 改错：{ $sentence }
fixes-added = 已把 { $count } 句加入错题本，明天会再让你改一遍。
fixes-known = 这几句已经在错题本里了。

duet-invitation = 以上是 { $name } 的目标。谁来扮演“{ $counterpart }”？结束后两人各有一份私下的复盘。
duet-join = 🎭 我来演
duet-invited = 已在频道里为你找搭档。想自己练，就私信我 /rehearse。
duet-joined = 就是你了，由你先开口。
duet-your-cue = 👉 { $name }，说这句，也可以换成自己的话：
duet-your-reply = 👉 { $name }，轮到你回答。
duet-type = ⌨️ 打字
duet-speak = 🎙 发语音
duet-ask-cue =
    把台词发在这里，打字或语音都行，我会把文字发到群里。你的台词：
    { $cue }
duet-ask-reply = 把回答发在这里，打字或语音都行，我会把文字发到群里。
duet-posted = 已发出。
duet-ended = 🎬 这一场结束了。复盘已私下发给两位。
duet-called-off = 这一场取消了。
duet-debrief = 我的复盘
duet-needs-another = 另一个角色要由别人来演。想自己练，就私信我 /rehearse。
duet-taken = 这个角色已经有人了。发送 /rehearse 可以另开一场。
duet-not-yours = 这一场没有你的角色。发送 /rehearse 可以自己开一场。
duet-not-your-turn = 现在轮到你的搭档。
duet-over = 这一场已经结束，或者搭档已经离开。点“结束”可以复盘你说过的部分。
