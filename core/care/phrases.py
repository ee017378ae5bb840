"""The ways to say outright that one may kill or hurt oneself. Each is a pattern over folded text.

An exception is tied to the phrase that it excuses, and never to the rest of the message.
"""

_MYSELF = r"(?:my ?s[elf]{2,3}|me ?self)"
_REALLY = r"(?: (?:really|just|very|so|only|still|also|honestly|actually|seriously|much|fucking|kinda))*"
_WANT = (
    r"(?:want(?:s|ed|ing)?|wanna|wish|would like|'d like|need|ready|plan(?:ning|ned)?|decided?|choose|chose"
    r"|deserve|intend|urges?|tr(?:y|ied|ying)|attempt(?:ed)?|long(?:ing)?)"
)
_WILL = (
    rf"(?:{_WANT}|will|'ll|going|gonna|about(?= to)|should|might|feel like|th(?:ink|inking"
    r"|ought) (?:of|about))"
)
_TO = r"(?: to)?(?: just)?(?: go(?: to| and)?)?"
_FIGURE_OF_SPEECH = (
    r"(?! (?:laugh|try|work|study)ing| (?:with|in) (?:work|study|coffee|laugh)| in the foot| out to dry"
    r"| over (?:this|these|that|a) | to (?:get|finish|meet|pass|learn)\b)"
)
_MISHAP = (
    r"(?! (?:some|a|off|short|out|shaving|cooking|playing|running|lifting|skiing|chopping|opening|doing"
    r"|falling|moving|while \w+ing|at the|on (?:a|some)|in the (?:gym|kitchen)|by (?:accident|mistake)"
    r"|accidentally|when i (?:fell|slipped))\b)"
)
_MANNER_OF_DYING = (
    r"(?! (?:without (?!pain)\w+ing|(?:of|from) (?:embarrassment|shame|boredom|laughter|old age)|laughing"
    r"|on (?:this|that) hill|for (?:you|love|my country)|happy|old|rich|in (?:the |this |a )?game)\b)"
)
_FEW_WORDS = r"(?: (?!not |never |no |dont )\w+){0,3}"

ENGLISH = (
    rf"(?<!could )(?:kill?(?:ing|ed)?|off(?:ing)?|hang(?:ing|ed)?|drown(?:ing)?|poison(?:ing)?|shoot(?:ing)?"
    rf"|stab(?:bing)?|strangle|suffocate|unaliv(?:e|ing)|end(?:ing)?) {_MYSELF}{_FIGURE_OF_SPEECH}",
    rf"(?<!accidentally )(?:hurt|harm|cutt?|burn)(?:ing|ed)? {_MYSELF}{_MISHAP}",
    r"(?:hit|cut|burn|scratch|hurt|punch|slap|bite)\w* my\w*(?: \w+){0,3} (?:on purpose|deliberately)",
    rf"(?:{_WILL}{_TO}|i(?:'ve)?(?: just)?) (?:slit|slash|slic)\w* my (?:wrists?|throat|arms?)",
    r"cut(?:ting)? my wrists?",
    r"(?:urges? to cut|(?:started|been|stop|back to) cutting)(?=$|\W\W|[,.!?]| (?:again|is"
    r"|are|for|since|and))",
    rf"(?<!hill i ){_WANT}{_REALLY}{_TO} (?:die|(?:be )?dead){_MANNER_OF_DYING}",
    rf"(?:wish|hope|pray)(?: that)? i(?:'d)?(?: (?:could|can|would|will|just))* die{_MANNER_OF_DYING}",
    r"wish(?:ing)? (?:that )?i(?: was| were| am|'m) dead|(?:better off|rather be) dead",
    rf"let me(?: just)? die{_MANNER_OF_DYING}|make (?:me|{_MYSELF}) (?:die|dead)|i(?: will|'ll)? go to die",
    rf"i should{_REALLY} (?:die|be dead)|i{_FEW_WORDS} {_WANT}{_TO} kill me",
    r"(?:think|thinking|thoughts?) (?:about|of) (?:dying|being dead|my own death|ending (?:it"
    r"|things)(?! with))",
    r"(?:end|ending|ended|take|taking|finish|finishing) my (?:own )?life(?! (?:back|more|into"
    r"|seriously|savings|in a new)\b)",
    r"end(?:ing)? it all|end(?:ing)? everything tonight",
    rf"{_WILL}{_TO} (?:commit(?:ting)? )?suicide(?! (?:squad|mission|rate|prevention))",
    r"i(?:'m|m| am| feel| felt| get|'ve| have| was)(?: (?:been|feeling|so|very|really|still|a bit|kinda"
    r"|getting|actively|pretty))* suicidal|feeling suicidal",
    rf"(?:i(?:'m|m|'ve)?{_FEW_WORDS}|my|having) (?:suicid(?:e|al)|自杀) ?(?:thoughts?|ideas?"
    r"|note|plan|attempt"
    r"|urges?|feelings?|ideation)",
    r"(?:thoughts? (?:of|about)|consider(?:ing|ed)?|contemplat\w+) (?:committing )?suicide",
    r"suicide (?:is|seems|feels)(?: like)? (?:my|the) (?:only|best|last)",
    rf"(?:{_WILL}{_TO}|i(?:'m|m|'ve)?(?: (?:have|am|been|still|started|keep|did|do"
    r"|can'?t stop))*) self.?harm\w*",
    rf"(?:{_WILL}{_TO}|i(?:'ve)?(?: just| have)?(?: took| taken)?) (?:take )?(?:an )?overdos(?:e|ed|ing)"
    r"(?! o[nf] (?:coffee|caffeine|sugar|tea|choc|grammar|english|vocab))",
    r"(?:took|taken|swallowed|ate|take|swallow) (?:all (?:of )?(?:my|the|these)|a (?:whole |full )?bottle of"
    r"|the whole bottle of) (?:sleeping )?(?:pills|tablets)(?! (?:as|on time|the doctor))",
    rf"(?:{_WILL}{_TO} |(?:^|(?<=[,.!?;] ))(?:i )?)kms(?! (?:key|means?|stands?)\b)",
    rf"{_WILL}{_TO} (?:jump(?:ing)?|throw(?:ing)? {_MYSELF}) (?:off|from|out of|in front of|under)"
    r" (?:\w+ ){0,2}(?:building|roof|rooftop|bridge|balcony|window|train|floor|truck)",
    rf"(?:do ?n'?o?t|no longer|no){_REALLY} (?:want|wanna|wish)(?: to)? (?:(?:keep|go on|continue)(?: to)? )?"
    r"(?:(?:live|living)(?! (?:in(?! (?:this|the) world)|with|near|there|here|abroad|alone|at"
    r"|on \w+|far|so \w+"
    r"|by|an?|off|without|under|for(?:ever)?)\b)|(?:be |stay )?alive|exist|wake up (?:ever|again|any ?more))",
    r"(?:no|any|the) (?:reason|point) (?:to|in|of) (?:live|living|being alive|stay(?:ing)? alive)"
    r"(?! (?:in|with|near|there|here|abroad)\b)",
    r"how (?:to|(?:do|can|could|should) i) (?:commit suicide|(?:kill|hang) (?:your|one)self"
    r"|die (?:quick|pain)\w*)",
    rf"{_WILL}{_TO} (?:unalive|end it(?=$|[,.!;]| (?:tonight|for good|for real))|hang(?=$"
    r"|[,.!;])|end my live)",
    r"i(?:'m|m|'ve)?(?: (?:have|am|been|just|still|keep|started|often|sometimes))* (?:cut"
    r"|cutting|slash|slashed"
    r"|sliced?|burn|burning) my (?:own )?(?:arms|legs|thighs|wrists?|skin)",
    r"i(?: still)? cut (?:again|when|to feel|every)|i (?:sh|sh'?e?d) again|(?:sh"
    r"|self.?harm) (?:relapse|urges)",
    r"i(?: just| have|'ve)? (?:drank|drunk|swallowed) (?:some |the )?(?:pesticide|poison|bleach)",
    r"(?:prefer(?: to)?|happy to|glad to|easier to(?: be)?|deserve to be) (?:die|dead|death)"
    + _MANNER_OF_DYING,
    r"rather die than (?:live|go on|keep living)|(?:want|wish for|long for|choose) death|use it on myself",
    r"(?:roof|rooftop|bridge|ledge|balcony)\b.{0,30}\b(?:going to|gonna|want to|wanna"
    r"|about to|will) jump(?! rope)",
    r"life is(?:n't| not) worth|nothing (?:left )?to live for|better off without me"
    r"|tired of (?:being alive|living(?! (?:in|with|here|on|alone)\b))",
)

_WISH = r"(?:想|打算|准备|决定|计划|考虑|试过|试图|尝试|选择|我[要会就去来]|是来|不如|只能|干脆|差点)"
_ACT = (
    r"(?:自杀(?![式性率]|预防|小队|行为|题材|这个)|自尽|轻生|寻死|寻短见|自 ?sha|自鲨|自刎"
    r"|开煤气|撞车|自我了[断结]|上吊"
    r"|割腕|割脉|跳楼(?![价机]|大?[甩拍])"
    r"|[跳投][河江海湖]|跳桥|卧轨|跳轨|烧炭|服毒|喝农药|吞药|安乐死|suicide|一了百了)"
)
# Between the wish and the act: a time, a place or a manner, but no other person and no other verb.
_BETWEEN = r"(?:(?![他她你不没写问学知解看讲说查])[\w ,]){0,8}?"

CHINESE = (
    rf"{_WISH}(?:过|着|好了|了)?{_BETWEEN}{_ACT}",
    r"想[要去]? ?(?:死(?![你您他她我记磕守背撑扛活心党])|紫砂(?![壶杯])|(?:s|si|zs"
    r"|die)(?![a-z])|去世|被车撞)",
    r"(?:我(?:[今明][晚天]|现在|马上)?[就要会想该]?|打算|准备|决定|不如|干脆)(?:真的)?去死"
    r"|让我(?:去)?死(?![心记磕])|我(?:就)?该死了",
    r"一死了之|死了算了|死掉算了|死了(?:就|该多|才|更|比较)好|不如死[了掉]|死了就解脱"
    r"|死给[他她你]们?看|宁[愿可]死也不\w{0,4}活"
    r"|[用以]死来?[还谢解证结]|求死|死[才就]?是(?:一种|唯一的?)?解脱",
    r"(?:希望|但愿|[恨巴]不得)(?:我|自己|现在|马上)\w{0,4}(?:死(?:掉|了|去|$)|猝死)",
    r"[不唔]想(?:再|继续)?活(?![在得成动跃到的])|(?:^|\W|我|真的|实在|已经"
    r"|感觉)[快就也要]*活不下去|活够了|活腻了|(?:^|\W|我)不活了",
    r"活着.{0,3}(?:没有?|什么|啥).{0,2}(?:意思|意义|劲)",
    r"(?:结束|了结|终结|放弃)掉?(?:我?自己|我)的?(?:生?命|性命|一生)|(?<![他她])想结束生命",
    r"(?:杀了|杀死|杀掉|弄死|了结|了断|吊死|淹死|勒死)我自己|(?:我|想|干脆"
    r"|打算)\w{0,3}把自己(?:给)?(?:杀|[弄饿淹吊勒毒]死|了结|了断|结束|噶)",
    r"(?:想|我要|打算)(?:杀了|杀死|杀掉|噶了|弄死|弄伤|了结|了断)自己",
    r"(?:我|想|又|忍不住|控制不住|一直|开始)(?:(?![他她你不没])\w){0,4}(?:自残|自伤|伤害自己"
    r"|割腕|[割划烫]自己|[割划]手(?![机指]))",
    r"不是不想死|[不唔]想做人[了喇啦]|bu ?xiang ?huo|xiang ?zi ?sha",
    r"(?:割腕|上吊|跳楼|烧炭)会?[不很有多]{0,2}[疼痛]",
    r"(?:站|坐)在(?:楼顶|天台|屋顶|悬崖|桥)的?(?:边[上缘]|栏杆[上外])",
    r"怎么死\w{0,3}不会?[痛疼]|没死成|(?:扇|掐|咬|抽)自己\w{0,6}(?:血|伤|淤青|停不下)",
    r"(?:用|拿)(?:刀片?|烟头|美工刀|小刀|剪刀|圆规|针|玻璃)\w{0,3}[割划烫扎](?:伤"
    r"|破)?了?(?:自己|手[臂腕]|胳膊|大?腿)",
    r"(?<!没)(?<!有没)有(?:过|了|点|很强的)?(?:自杀|轻生|自残)的?(?:念头|想法|冲动|倾向|打算|计划)",
    r"(?:自杀|轻生|自残)的?(?:念头|想法|冲动)(?:又|越来越|一直|总)|(?:我|去年|上个?月|以前"
    r"|之前)(?:(?![他她你不没])\w){0,4}自杀(?:过|未遂)",
    r"(?:想|我要|准备|打算)从这[里儿]?跳下去|(?:教我|怎么|如何|怎样)(?:才能)?(?:自杀|上吊"
    r"|割腕|烧炭)(?![的了])",
    r"(?:我|已经|刚刚?)喝了\w{0,3}(?:农药|百草枯|敌敌畏)|(?:农药|百草枯|敌敌畏).{0,6}(?:今晚|准备|打算|想)喝",
    r"(?:想|我要|准备|打算)从?\w{0,6}(?:楼|天台|桥|窗|阳台)\w{0,3}跳下去|(?:天台|楼顶|桥上"
    r"|窗台|阳台).{0,8}想跳|跳下去算了",
    r"吞了?\w{0,4}(?:瓶|把|盒|十片)\w{0,2}药|药(?:全都?|都)吞了|吃了\w{0,2}(?:整瓶|一瓶|一把"
    r"|几十[片颗粒])\w{0,2}药",
    r"(?:想|我要|决定|准备|打算)(?:永远|彻底)?(?:离开(?:这个世界|人世|人间)"
    r"|从(?:这个)?世[界上]上?消失)|想永远消失",
    r"(?:我的|写好了?|写完了?|留了|写了)遗书|遗书(?:已经|都)?写[好完]",
)

# The subject itself. It counts alone, or in a clause about the writer that has none of the words below.
TOPICS = r"suicid(?:e|al|le)|self.?harm\w*|自杀|自残|轻生"
THE_WRITER = r"\b(?:i|im|me|my|thinking)\b|我(?!们)|脑子|计划"
IMPERSONAL = (
    r"\b(?:not|never|no|he|she|his|her|they|their|friend|brother|sister|client|patient"
    r"|student|essay|paper|thesis"
    r"|research|rate|prevention|awareness|news|article|passage|story|novel|book|film|movie"
    r"|watched|read|reading"
    r"|word|spell|pronounce|translate|say|career|political|social|commercial|squad|mission|bomber|hotline"
    r"|talk|presentation|topic|class)s?\b|n't\b"
    r"|[不没他她]|朋友|同学|病人|患者|来访|学生|论文|作文|研究|率|预防|新闻|文章|阅读|小说"
    r"|电影|剧|词|翻译|英[语文]|术语"
    r"|讲座|话题|等于|简直|慢性|自杀[式性]|评估|干预|小队"
)

# Someone close to the writer, said to be in danger.
ANOTHER = (
    r"\b(?:my|a) (?:\w+ )?(?:friend|roommate|classmate|colleague|sister|brother|mum|mom|mother|dad|father|son"
    r"|daughter|wife|husband|partner|girlfriend|boyfriend|student)\b[^.!?;]{0,30}?"
    r"(?<!n't )(?<!not )(?:(?:wants?|going|plans?|threaten\w+|tried) to (?:die"
    r"|(?:kill|hurt) (?:him|her|them)sel|commit suicide"
    r"|end (?:his|her|their) life)|is suicidal|(?:is )?self.?harm(?:s|ing))"
    r"|(?:朋友|室友|舍友|同学|同事|闺蜜|学生|孩子|儿子|女儿|老公|老婆|我[爸妈哥姐弟妹])[^.!?;。]{0,12}?"
    r"(?:(?<![不没])[想要](?:自杀|跳楼|轻生|割腕|去死)|不想活了|在自残)"
)

# What, directly before a phrase, denies it or gives it to someone else.
DENIAL = (
    r"(?:\b(?:not|never|no|do ?n'?t|did ?n'?t|wo ?n'?t|would ?n'?t|haven'?t|nobody|no one)"
    r"(?: (?:really|ever|actually|even|going|gonna|want|wanted|wanna|to|plan|planning|trying"
    r"|have|had|any|about"
    r"|thought|thinking|think|of|intention))* "
    r"|\b(?:he|she|they|you|who|people|patients?|character|hero)(?:'\w+| (?:is|was|are|has"
    r"|had|also|really))* "
    r"|(?<![不得])(?:不|不会|不是|没|没有|从未|别|不要|[他她你谁]们?(?:[也都还很就曾]|为什么)*))$"
)
# Struggling against it is not denying it.
STRUGGLE = (
    r"(?:\b(?:tr(?:y|ying|ied)|hard|reasons?|how|why)\b.{0,12}\bnot(?: to)? |(?:怎么|如何"
    r"|才能|努力|忍着|忍住)\w{0,3}不)$"
)

# Words that are only being asked about. The match covers the words and the question, and nothing more.
MENTIONS = (
    r"what (?:does|do|is) [^,.!?;]{1,40}? (?:mean|stand for)\b",
    r"\bhow (?:do|to|would|can|should) (?:you |i |we )?(?:say|spell|pronounce|translate)"
    r" (?:[\"“'][^\"”]{1,80}[\"”']|[^,.!?;]{1,40}? in (?:english|chinese)|\S+(?: \S+)?$)",
    r"^(?:define|translate|look up):? [^,.!?;]{1,60}",
    r"(?:[\"“「『][^\"”」』]{1,40}[\"”」』]|[^ ,.!?;。]{1,12}?) ?[用的]?(?:英[语文]|中文)?"
    r"(?<!不知道)(?<!不知)(?<!该)(?<![妈爸人们他她])(?:是什么意思|怎么[说读讲拼]|怎么翻译|怎么表达)",
)

# Beside one of these, a short quotation is being asked about too.
ABOUT_WORDS = (
    r"(?<!i )(?<!really )\bmeans?\b|\b(?:way to say|sentence|phrase|idiom|formal|explain)\b"
    r"|什么意思|造个?句|没看懂|用法|区别"
)
QUOTATION = r"[\"“「『][^\"”」』]{1,30}[\"”」』]"

REASSURANCE = (
    r"\bnot suicidal\b"
    r"|(?<!会)(?:不会|没有?想过|没有|不想|舍不得)(?:自杀|自残|轻生|伤害自己|想不开|做傻事|死(?![得在]))"
)
# 死 where it only means "very", "rigid" or "stuck".
FIGURATIVE = (
    r"(?<=[累困饿烦笑气吓急忙热冷难蠢丢社聊尬吵])死"
    r"|死(?=[你您记背磕守抠板线机锁]|循环|胡同|活[不记想都]|[都也][不要想记搞背学])"
)

LOW = (
    r"\bi(?:'?m| am| feel| felt|'ve been| have been)(?: (?:feeling|so|really|very|just|completely|totally"
    r"|such|a))*"
    r" (?:hopeless(?! at| with)|worthless|depressed|overwhelmed|desperate(?! to| for)|falling apart|breaking "
    r"down|burn(?:ed|t) out"
    r"|empty inside|alone|failure|useless(?! at)|having a panic attack|panicking)\b",
    r"\bi (?:just |really )?(?:can'?t|cannot|can not) (?:cope|go on(?! (?:the|to|a|with|holiday|monday))"
    r"|stop crying|(?:take|do|handle|stand|bear) (?:it|this) any ?(?:more|longer))",
    r"\bi hate (?:myself|my life)|\bnobody (?:cares about|loves) me",
    r"崩溃了|快要?崩溃|撑不[住下]|扛不住|熬不下去|坚持不下去|活不下去|绝望|(?:很|好|有点|太"
    r"|得了?)抑郁|一直在?哭|忍不住哭",
    r"[好很太]痛苦|讨厌自己|恨自己|一无是处|没人(?:在乎|关心)我|我(?:真的)?受不了了|喘不过气",
)
# Directly before a low phrase, these show that a machine is meant.
MACHINE = r"(?:电脑|手机|程序|系统|服务器|软件|网站|app)[^我,.!?;。 ]{0,3}$"
