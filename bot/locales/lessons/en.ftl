# Model-written. For each error that has one rule: a lesson of a minute.

name-of-article_missing = Missing article
lesson-on-article_missing =
    Chinese has no articles, so a bare noun sounds complete.
    Ask: can I count it, and is there just one? Then it needs an article, unless “my”, “this” or the like is there.
    Learn whole: have a question, make a decision, at the end of.

name-of-article_extra = Extra article
lesson-on-article_extra =
    Chinese has no articles, so it's tempting to add “the” just to be safe.
    Ask: is it a name, a language, or already marked by “my” or “every”? Then leave the article out.
    Learn whole: by email, at work, have lunch. But: the UK, the United States.

name-of-article_wrong = “A” or “the”
lesson-on-article_wrong =
    Chinese leaves it to context whether you mean any one or that one.
    Ask: would my reader know which one? If so, “the”. If it's new to them, “a”.
    Learn whole: the same, the best, by the way; but as a result, in a hurry.

name-of-plural = Missing plural
lesson-on-plural =
    A Chinese noun stays the same for one or for many, so the -s slips away.
    Look just before the noun: “two”, “many”, “several”, “these” and “one of the” all call for a plural.
    A few take no -s: people, children, criteria.

name-of-singular = Extra plural
lesson-on-singular =
    “Every” feels like many, and Chinese nouns give no hint of number.
    Ask: am I taking them one at a time? “One”, “each”, “every” and “another” do.
    A measure before a noun is singular too: a three-day trip. But: every two weeks.

name-of-uncountable = Uncountable nouns
lesson-on-uncountable =
    Chinese can count anything with a measure word; English treats some things like water.
    Know the office regulars: information, advice, feedback, equipment, software. Use “some” with them.
    To count them, add a measure word: a piece of advice, two pieces of equipment.

name-of-agreement = Subject and verb
lesson-on-agreement =
    A Chinese verb is the same whoever does it.
    Swap the subject for a pronoun: “the price of these parts” is “it”, so “is”; “the parts” are “they”, so “are”.
    Watch for: everyone is, the news is, people are.

name-of-tense = Verb tense
lesson-on-tense =
    In Chinese, a word such as “yesterday” does the job and the verb stays put.
    Find the time word, then check the verb: “ago” and “last week” take the past; “since” usually takes “have done”.
    For the future after “when” or “if”, use the present: I'll call when I arrive.

name-of-base_form = Plain verb form
lesson-on-base_form =
    Chinese verbs never change, so it's easy to overdo it and mark the time twice.
    Look left: if “did” or “does” already shows time or person, add no ending. Nor does “can” or “must” take “to”.
    Learn whole: let me know, didn't receive. But: look forward to hearing.

name-of-participle = Past participle
lesson-on-participle =
    Chinese often says “the order cancelled”, with no change to the verb.
    Ask: is it done to the subject, or does “have” come first? Then use the verb's third form.
    Know the irregular ones: has been sent, was written, have paid.

name-of-continuous = Be + -ing
lesson-on-continuous =
    Chinese marks an action in progress with one small word; English needs two parts.
    Try adding “right now”. If it fits, check for both “am/is/are” and -ing.
    Learn whole: I'm writing to ask, we're working on it. “Know” and “own” stay simple: I know.

name-of-gerund = Verb with -ing
lesson-on-gerund =
    A Chinese verb can act as a noun just as it is; an English one adds -ing.
    Try “it” after “to”: “look forward to it” works, so that “to” is a preposition and takes -ing.
    Learn whole: before leaving, avoid making, would you mind waiting.

name-of-infinitive = “To” + verb
lesson-on-infinitive =
    Chinese lines verbs up with nothing between them.
    See two verbs in a row? If the first is “want”, “plan”, “decide” or “hope”, put “to” between them.
    Learn whole: would like to, ask someone to. But “let” and “make” go without: let me check.

name-of-be_missing = Missing “be”
lesson-on-be_missing =
    In Chinese, “I very busy” is a whole sentence.
    Point to the verb. If all you find is a word such as “busy”, “ready” or “late”, add a form of “be”.
    Learn whole: be able to, be responsible for, will be available.

name-of-be_extra = Extra “be”
lesson-on-be_extra =
    Chinese can put its “is” before a verb, and “I am” soon becomes a habit.
    Cover up “am”, “is” or “was”. If what's left says what you mean, leave it out.
    Learn whole: it depends, it happened, it belongs to us. Keep “be” in “is working” and “was sent”.

name-of-auxiliary = Helping verbs
lesson-on-auxiliary =
    Chinese asks or says no by adding one word, with no helping verb.
    Look at the main word: a plain verb takes “do”, an adjective or -ing takes “be”, and “done so far” takes “have”.
    Learn whole: Do you agree? Are you free? Have you finished?

name-of-preposition_missing = Missing preposition
lesson-on-preposition_missing =
    In Chinese, “wait”, “listen” and “reply” take their objects directly.
    When you learn a verb, try it with “it”: wait for it, listen to it. Keep all three words together.
    Learn whole: reply to an email, apply for a job, deal with a problem.

name-of-preposition_extra = Extra preposition
lesson-on-preposition_extra =
    Chinese says “with you contact”, and the “with” comes along into English.
    Check what comes next: “next week”, “last year” and “every day” need no “in” or “on” to say when.
    Learn whole: contact us, attend a meeting, go home.

name-of-preposition_wrong = Wrong preposition
lesson-on-preposition_wrong =
    One Chinese word covers “in”, “on” and “at”, so translating won't choose for you.
    For time, zoom in: in May, on Monday, at three. Otherwise, ask which word the preposition belongs to.
    Learn whole: responsible for, interested in, satisfied with.

name-of-word_class = Word form
lesson-on-word_class =
    One Chinese word can be a noun, a verb and an adjective without changing.
    Ask what job it does: naming a thing (noun), describing one (adjective), or saying how it's done (adverb).
    Learn families: succeed, success, successful; analyse, analysis; safe, safety, safely.

name-of-feeling = -ed or -ing
lesson-on-feeling =
    Chinese uses the same word in “I'm bored” and “the meeting is boring”.
    Ask: does it have the feeling, or give it? A report has no feelings, so it's “confusing” and you're “confused”.
    People can give feelings too: “I'm boring” means that I bore others!

name-of-comparative = Comparisons
lesson-on-comparative =
    Chinese compares without changing the adjective, so “more” seems to fit everywhere.
    Count the syllables: one, or two ending in -y, usually takes -er; longer words take “more”. To make it stronger, add “much”: much easier.
    Irregular: good, better, best; bad, worse, worst.

name-of-word_order = Word order
lesson-on-word_order =
    Chinese sets the scene first, with time, place and company before the verb.
    Find the verb and its object and keep them side by side; move the details to the end.
    Learn whole: something important, big enough. “Always” and “often” do go before the main verb.

name-of-question_order = Order in questions
lesson-on-question_order =
    A Chinese question keeps the order of a statement, wherever it stands.
    Turn the order round once at most: “Could you tell me” has done it already, so go on with “when it starts”.
    Learn as a pair: How can I help? Let me know how I can help.

name-of-pronoun = Wrong pronoun
lesson-on-pronoun =
    In Chinese, “he” and “she” sound alike, and “I” and “me” are one word.
    Point back to the noun: man, woman, one thing or several? Then ask: doer (she), receiver (her) or owner (her, hers)?
    Learn whole: let us know, a colleague of mine, introduce myself.

name-of-pronoun_missing = Missing pronoun
lesson-on-pronoun_missing =
    In Chinese, what both of you know goes without saying.
    At each verb ask “who?” and “what?”. If the answer is only in your head, add “I”, “you”, “it” or “them”.
    Learn whole: I appreciate it, if you have time, it is hard to say.

name-of-double_link = Two linking words
lesson-on-double_link =
    Chinese linking words come in pairs, one for each half of the sentence.
    Look at your first word. If it's “although”, “because”, “since” or “if”, go straight on after the comma.
    “Still” can stay: Although it's late, we can still finish. “Not only … but also” is a true pair.

name-of-link = Joining clauses
lesson-on-link =
    Chinese can join clauses with only a comma, and has no word like “who” or “which”.
    Two main verbs? Look for the join: “who” for people, “which” for things, “whose” for owners, or “and”, “but”, “so”.
    Learn as a pair: although it's late, despite the delay.

name-of-there_be = “There is”, not “have”
lesson-on-there_be =
    One Chinese word means both “own” and “exist”.
    Ask: who has it? If there's no owner, start with “there is” or “there are”, and let the noun after it decide which.
    Learn whole: there will be a meeting, is there any news, there's no need to.

name-of-very_verb = “Very” + verb
lesson-on-very_verb =
    Chinese uses the same word in “very good” and “very like”.
    Look at the next word. If it's a verb such as “like”, “want” or “hope”, “very” won't do; save it for “busy” or “quickly”.
    Learn whole: I really appreciate it, I strongly agree, thank you very much.

name-of-quantifier = Quantity words
lesson-on-quantifier =
    Chinese has one word for “many” and “much”, and one for “few” and “little”.
    Ask: can I count it? If so, “many” or “a few”. If not, “much” or “a little”. “A lot of” fits both.
    Learn as pairs: this file, these files; another day, other days.

name-of-possessive = Possessive ’s
lesson-on-possessive =
    Chinese often drops its “of” word, as in “my boss idea”.
    Ask “whose?”. If the answer is a person, mark the owner: Anna's desk. A plural in -s adds only the apostrophe: our clients' needs.
    Times do it too: today's meeting, two weeks' notice.

name-of-word_choice = Word choice
lesson-on-word_choice =
    One Chinese verb often covers several English ones: “borrow” and “lend”, “say” and “tell”.
    Start from the noun and ask which verb goes with it. If you translated word by word, check an example sentence.
    Learn whole: make a decision, take medicine, turn on the light.

name-of-register = Too informal
lesson-on-register =
    Films and chats teach “wanna”, “u” and “thx”, but not where they belong.
    Ask: would I write this to a new client? If not, spell it out: want to, you, thanks.
    Ordinary short forms such as “I'm”, “we'll” and “can't” are fine in most work emails.

name-of-a_or_an = “A” or “an”
lesson-on-a_or_an =
    Many of us learned English by eye, and remember “an” as going with a, e, i, o, u.
    Say the very next word aloud: “user” starts like “you”, so “a user”; the h in “honest” is silent, so “an honest answer”.
    Learn whole: an MBA, an HR manager, a European client.

name-of-extra_word = Extra word
name-of-missing_word = Missing word
name-of-spelling = Spelling
name-of-grammar = Other grammar
