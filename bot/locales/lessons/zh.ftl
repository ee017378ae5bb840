# Model-written. For each error that has one rule: a lesson of a minute.

name-of-article_missing = 漏冠词
lesson-on-article_missing =
    中文没有冠词，名词单独用也很顺，所以容易漏。
    问自己：能数吗？只有一个吗？都是，前面又没有 my、this 之类，就补上冠词。
    整块记：have a question、make a decision、at the end of。

name-of-article_extra = 多加冠词
lesson-on-article_extra =
    中文没有冠词，拿不准时总想加个 the 求保险。
    先看看：是人名、城市、语言，或者已有 my、every 吗？是就不加。
    整块记：by email、at work、have lunch。例外：the UK、the United States。

name-of-article_wrong = 冠词用错
lesson-on-article_wrong =
    中文说“看报告”，是哪一份全靠上下文，英语却要标出来。
    试着加词：加“那个”通顺，用 the；加“某一个”通顺，用 a。
    整块记：the same、the best、by the way；as a result、in a hurry。

name-of-plural = 漏用复数
lesson-on-plural =
    “一个客户”“三个客户”，中文名词不变，-s 就容易丢。
    往名词前面看：有 two、many、several、these、one of the，就用复数。
    少数复数不加 -s：people、children、criteria。

name-of-singular = 误用复数
lesson-on-singular =
    “每个部门都……”感觉有很多个，就顺手加了 -s。
    问自己：是不是一个一个地说？one、each、every、another 都是。
    数量放在名词前作修饰也用单数：a three-day trip。但“每两周”是 every two weeks。

name-of-uncountable = 不可数名词
lesson-on-uncountable =
    中文加个量词什么都能数，英语却把有些东西看得像水一样。
    认准办公室里的常客：information、advice、feedback、equipment、software，前面可用 some。
    真要数，也加“量词”：a piece of advice、two pieces of equipment。

name-of-agreement = 主谓一致
lesson-on-agreement =
    “我做”“他做”，中文动词不随人变，所以容易忘。
    把主语换成代词试试：the price of these parts 是 it，用 is；the parts 是 they，用 are。
    特别留意：everyone is、the news is、people are。

name-of-tense = 时态
lesson-on-tense =
    中文有“昨天”“了”就够了，动词本身从不变。
    先找时间词，再查动词：ago、last week 配过去时，since 多配完成时。
    when、if 从句说将来的时间或条件，用现在时：I'll call when I arrive.

name-of-base_form = 动词原形
lesson-on-base_form =
    中文动词不变形，学了变形后，反而容易多变一次。
    往左看：did、does 已表明时间和人称，后面就不加词尾；can、must 后也不加 to。
    整块记：let me know、didn't receive。例外：look forward to hearing。

name-of-participle = 过去分词
lesson-on-participle =
    “订单取消了”不用说“被”，动词也不变，英语却要变。
    问自己：能加“被”吗？前面有表示“已经”的 have 吗？是就用动词的第三种形式。
    不规则的整块记：has been sent、was written、have paid。

name-of-continuous = 进行时
lesson-on-continuous =
    中文一个“在”字就够了，英语要两样东西，常会丢一样。
    加上“正在”读一读：通顺，就查 be 和 -ing 是否都在。
    整块记：I'm writing to ask、we're working on it。know、own 表示状态，不用进行时。

name-of-gerund = 动名词
lesson-on-gerund =
    中文动词能直接当名词用，英语得先加 -ing。
    遇到 to，接个 it 试试：look forward to it 说得通，这个 to 就是介词，后面用 -ing。
    整块记：before leaving、avoid making、would you mind waiting。

name-of-infinitive = 不定式
lesson-on-infinitive =
    “打算去”“决定买”，中文动词可以直接连着说。
    看到两个动词挨着：前一个是 want、plan、decide、hope，中间就放 to。
    整块记：would like to、ask someone to。let、make 后不加：let me check。

name-of-be_missing = 漏系动词
lesson-on-be_missing =
    “我很忙”不用“是”，照着翻就少了 be。
    找找句子的动词：如果只找到 busy、ready、late 这样的词，就补上 be 的相应形式。
    连 be 一起记：be able to、be responsible for、will be available。

name-of-be_extra = 多加系动词
lesson-on-be_extra =
    中文能说“我是同意的”，I am 又说得太顺口，be 就跟了出来。
    遮住 am、is、was 再读：意思照样完整，就删掉。
    整块记：it depends、it happened、it belongs to us。进行时和被动里的 be 要留着。

name-of-auxiliary = 助动词
lesson-on-auxiliary =
    中文加个“吗”“不”“没”就行，用不着助动词。
    看后面的词：动词原形配 do，形容词或 -ing 配 be，“已经做了”配 have。
    三句一起记：Do you agree? Are you free? Have you finished?

name-of-preposition_missing = 漏介词
lesson-on-preposition_missing =
    “等客户”“回邮件”，中文直接接宾语，英语有时要搭个桥。
    学动词时带上 it 念一遍：wait for it、listen to it，少了介词就听得出来。
    整块记：reply to an email、apply for a job、deal with a problem。

name-of-preposition_extra = 多加介词
lesson-on-preposition_extra =
    “和你联系”“在下周”，里面的“和”“在”很容易被一起翻过去。
    往后看：用 next week、last year、every day 说时间，前面不加 in、on。
    整块记：contact us、attend a meeting、go home。

name-of-preposition_wrong = 介词用错
lesson-on-preposition_wrong =
    一个“在”字，英语分成 in、on、at，光靠翻译选不出来。
    时间从大到小：in May、on Monday、at three。其他情况，看它跟哪个词搭配。
    整块记：responsible for、interested in、satisfied with。

name-of-word_class = 词性
lesson-on-word_class =
    “成功”在中文里能当名词、动词、形容词，样子都不变。
    试着加字：“……的”多是形容词，“……地”是副词，“一个……”是名词。
    成组记：succeed、success、successful；safe、safety、safely。

name-of-feeling = 感受形容词
lesson-on-feeling =
    “我很无聊”和“会议很无聊”，中文用的是同一个词。
    试着加字：“感到……”用 -ed，“令人……”用 -ing。报告是 confusing，你是 confused。
    人也能用 -ing，但意思变了：I'm boring 是“我这人很没劲”。

name-of-comparative = 比较级
lesson-on-comparative =
    中文加个“更”就行，于是到处都想加 more。
    数音节：单音节和以 y 结尾的双音节词一般用 -er，更长的用 more。“……得多”用 much：much easier。
    不规则的：good、better、best；bad、worse、worst。

name-of-word_order = 语序
lesson-on-word_order =
    “我明天在公司见你”，中文先铺背景，最后才说动作。
    先找出动词和宾语，让它们挨在一起，再把细节挪到句末。
    整块记：something important、big enough。always、often 则放在实义动词前。

name-of-question_order = 问句语序
lesson-on-question_order =
    中文提问不改语序，英语有时改、有时不改，容易混。
    一句话最多倒装一次：Could you tell me 已经倒过了，后面就说 when it starts。
    成对记：How can I help? 和 Let me know how I can help.

name-of-pronoun = 代词用错
lesson-on-pronoun =
    “他、她、它”同音，“我”放在哪里都是“我”，所以容易混。
    先回头找它指谁：男、女、一个还是几个？再看位置：作主语用 she，作宾语用 her。
    整块记：let us know、a colleague of mine、introduce myself。

name-of-pronoun_missing = 漏代词
lesson-on-pronoun_missing =
    “收到了，看完告诉你”，双方都明白的，中文就不说了。
    每个动词都问一句：谁做？对什么做？答案只在心里，就补上 I、you、it 或 them。
    整块记：I appreciate it、if you have time、it is hard to say。

name-of-double_link = 连词重复
lesson-on-double_link =
    “虽然……但是”“因为……所以”，中文的关联词总是成对出现。
    看句首：已有 although、because、since、if，逗号后就直接说下去。
    想说“还是”，可以用 still。not only … but also 才是真正成对的。

name-of-link = 句子连接
lesson-on-link =
    中文用逗号或一个“的”就能连句子，没有 who、which 这类词。
    有两个谓语就找连接处：指人用 who，指物用 which，“谁的”用 whose，并列用 and、but。
    成对记：although 接句子，despite 接名词。

name-of-there_be = 存在句
lesson-on-there_be =
    中文的“有”既是“拥有”，也是“存在”，英语要分开说。
    问自己：谁有？找不到主人，就用 there 开头，is 还是 are 看后面的名词。
    整块记：there will be a meeting、is there any news、there's no need to。

name-of-very_verb = “很”加动词
lesson-on-very_verb =
    “很好”“很喜欢”都用“很”，very 却只管得了前一种。
    看下一个词：是 like、want、hope 这样的动词，就换掉 very；是 busy、quickly 就没问题。
    整块记：I really appreciate it、I strongly agree、thank you very much。

name-of-quantifier = 数量词
lesson-on-quantifier =
    “很多人”“很多钱”，中文都是“很多”，不管能不能数。
    先问能不能数：能，用 many、a few；不能，用 much、a little。拿不准就用 a lot of。
    成对记：this file 和 these files；another day 和 other days。

name-of-possessive = 名词所有格
lesson-on-possessive =
    “我老板电话”，中文的“的”常能省，英语却省不得。
    问一句“谁的”：答案是人，就标出来，如 Anna's desk。以 s 结尾的复数只加撇号：our clients' needs。
    时间也这样用：today's meeting、two weeks' notice。

name-of-word_choice = 用词搭配
lesson-on-word_choice =
    一个“借”分 borrow 和 lend，一个“说”分 say、tell、speak，很容易挑错。
    先定名词，再想它常配哪个动词。发现自己在照着中文拼，就查个例句。
    整块记：make a decision、take medicine、turn on the light。

name-of-register = 过于随意
lesson-on-register =
    美剧和聊天教会了我们 wanna、u、thx，却没说该用在哪儿。
    问自己：给新客户会这样写吗？不会，就写全：want to、you、thanks。
    I'm、we'll、can't 这类普通缩写，在多数工作邮件里都可以放心用。

name-of-a_or_an = 冠词看读音
lesson-on-a_or_an =
    我们常靠眼睛学英语，容易记成“a、e、i、o、u 前用 an”。
    把紧跟的词念出来：user 开头像 you，用 a；honest 的 h 不发音，用 an。
    整块记：an MBA、an HR manager、a European client。

name-of-extra_word = 多余的词
name-of-missing_word = 缺词
name-of-spelling = 拼写
name-of-grammar = 其他语法
