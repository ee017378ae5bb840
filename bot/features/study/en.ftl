command-learn = Today's cards; add a theme to choose one
command-quiz = Take today's quiz
command-review = Review missed and due cards
command-more = One more batch
command-stats = Your progress, and all that is behind it
command-why = Why these cards today
command-resume = Resume a quiz, or reminders
command-stop = Stop for now
command-undo = Take back your last answer
command-next = Go to the next question
command-hint = Get a hint
command-skip = Skip this question
option-theme = A theme or deck
command-due = What is due for review

no-zone-yet = Reminders start once I know your time zone: /start
ladder-is-full = The fixed ladder brings every card back within 14 days, which fills your day. FSRS, in /settings, makes room for new ones.

only-in-a-quiz = That works only in a quiz. Here you can answer, or tap “I don't know”.

stats-focus = Focused study: { $minutes } min

prompt-problem = From your mistake book:
due-counts = Due today: { $today } · tomorrow: { $tomorrow }
card-is-stuck = 🧩 This one keeps slipping, so let's look at it instead of drilling it:
rewrite-it = Rewrite the card
rest-it = Rest it a week
tip-general = It may ask too much at once. Cut it down to the one part that matters, or tie it to something from your own life.
tip-tense = The tense trips you up. Ask first when it happens, and whether it's finished; English puts that in the verb.
tip-preposition = The preposition trips you up. Don't translate it: learn it as one piece with the word beside it, and say the pair aloud.
tip-article = The article trips you up. One countable thing needs “a” if it's new to the listener, and “the” if you both know which.
tip-word_order = The order trips you up. English says who, does what, to what, and only then where and when.
tip-other_grammar = A small ending or helper word keeps going missing. Check each verb against its subject, and each noun for a plural.
tip-word_choice = Another word keeps coming to mind. Put the two side by side, and write one sentence of your own with each.
tip-missing_nuance = You have the gist, and drop the word that sets the tone. Say it with and without, and listen to the difference.
tip-too_casual = Your version is for friends. Picture saying it to a client, in full words.

todays-cards = Today's cards
lesson-title =
    ☀️ Today: { $theme } · { $count } { $count ->
        [one] card
       *[other] cards
    }
hold-review = Today's new cards come after a short review.
hold-backlog = New cards are waiting until no more than { $limit } are overdue. Every review brings them closer.
hold-none-left = You've met every card in your decks. /add or a file brings more.
hold-theme-fixed = Today's new cards have been quizzed, so they stay.
make-it-yours = ✍️ Make it yours
used-one = Used one today
another-theme = Another theme
quiz-me = Quiz me
start-review = Start the review
morning-review =
    ☀️ Good morning! First a quick review of { $count } { $count ->
        [one] card
       *[other] cards
    }, then today's new ones.
ask-theme = Which theme?
unknown-theme = There's no theme “{ $theme }” in your active decks. You have: { $themes }.
ask-card = Which card?
no-cards-today = You haven't opened today's cards yet: /learn
used-noted = Well done for using it! Its utility is now { $utility }/5.
ask-rating = Weekly check: how useful is this to you, from 1 (hardly) to 5 (every day)? Now { $utility }.
ratings-saved = Thanks. The more useful ones will come up first.
evening-quiz =
    { $count ->
        [0] 🌙 Time for today's cards? It takes a couple of minutes.
        [one] 🌙 One question, under a minute.
       *[other] 🌙 { $count } questions, about { $minutes } min.
    }
start = Start
in-an-hour = In an hour
skip-today = Skip today
snoozed = I'll ask again in an hour.
too-late-to-snooze = That day is over, or nearly. /quiz works whenever you like.
skipped-today = No quiz today. See you tomorrow!
nothing-to-quiz = You've answered everything for today.
nothing-to-review = Nothing is due for review.
quiz-after-cards = Read today's cards first, then tap “Quiz me”.
review-after-cards = Nothing is due for review, so here are today's cards.
prompt-recall = Say it in { $language }:
prompt-meaning = What does it mean, in { $language }?
prompt-situation = What would you say? Finish the sentence:
prompt-cloze = Fill the gap:
once-more = Once more
hint = Hint
skip = Skip
stop = Stop
next = Next
resume = Resume
more = More
i-was-right = I was right
i-was-partial = Almost
i-was-wrong = I missed it
verdict-correct = Right!
right-with-typo = Right! Mind the spelling:
verdict-partial = Almost
verdict-wrong = Not this time
verdict-unsure = That may be right too. The card says:
card-says = The card says: { $text }
you-said = You said: { $text }
mark-it = How would you mark it?
back = Back { $when }.
changed-fact = a negation or a number changed
marked-correct = Marked right; I'll accept that wording from now on.
marked-partial = Marked almost right.
marked-wrong = Marked as missed.
error-tense = tense
error-preposition = preposition
error-article = article
error-word_order = word order
error-other_grammar = grammar
error-word_choice = word choice
error-missing_nuance = missing nuance
error-too_casual = too casual
done = Done: { $counts }.
count-correct = { $count } right
count-partial = { $count } almost
count-wrong = { $count } missed
count-unsure = { $count } unmarked
count-being-heard = { $count } still to be heard
count-skipped = { $count } skipped
tomorrow-starts =
    Tomorrow starts with { $count ->
        [one] the one that slipped
       *[other] the { $count } that slipped
    }.
skipped = Skipped, at no cost.
stopped = Stopped. Your answers are saved, and you can carry on any time today.
undone = ↩️ That answer no longer counts.
nothing-to-undo = There's no answer in today's latest quiz to take back.
no-quiz = No quiz is open. /quiz starts one.
no-prompt = No question is open. /resume brings the next one.
tap-next = Tap Next when you're ready. The clock is waiting for you.
quiz-paused = The quiz is paused, so I didn't take that as an answer.
before-the-question = That was sent before the latest question appeared, so I didn't count it.
stats-title = 📊 Your progress
stats-cards = { $seen } of { $cards } cards met · { $due } due
stats-mastery = Mastery: { $levels }
stats-streak = Days in a row: { $days }
stats-week = Last 7 days: { $correct } right of { $answers }
stats-thinking = Typical thinking time: { $seconds } s
stats-top = Worth your time most
stats-card = • { $text } (mastery { $mastery }, utility { $utility })
why-suspended = It's suspended, so it won't come up.
why-answered = You've answered it today; it's back { $when }.
why-added = New today, because you added it yourself.
why-new = New today: among the most useful that you hadn't met.
why-priority = It's due { $when }, but has a high priority among the cards you know.
why-failed = It slipped last time.
why-due =
    { $days ->
        [0] It's due today.
        [one] It was due yesterday.
       *[other] It was due { $days } days ago.
    }
why-sum = Priority { $priority } = utility { $utility } × (6 − mastery { $mastery })
earlier-answer = About your answer to “{ $cue }”:
edit-marked = Marked again after your edit, without its timing.
edit-not-marked = I saw your edit, but only your latest typed answer in today's quiz can be marked again. Answers in tests, homework and rounds stand as they were sent. For anything else, please send a new message.

review-scheduled = Next review { $when }: { $text }
quiz-starting = Starting your quiz.
tool-schedule_review = Schedule a review
tool-start_quiz = Start the quiz
argument-in_days = Days from now
marked-by-model = Marked by your model.

prompt-listen = Listen, then type or say what you hear.
stats-pronunciation = Pronunciation: { $score }/100

why = Why?
say-it-again = Say it once more, typed or spoken. It isn't scored.
said-again = 👍 That's it.
said-again-nearly = Compare, and try once more if you like:
back-in-next-quiz = It will be in your next quiz.
found-an-error = Before I change the mark: I found an error in your sentence.
accept-it-anyway = I may be mistaken. If you are sure, I'll accept that wording from now on.
still-right = I'm sure it's right
reason-correct = It was marked right: it says what the card says.
reason-unsure = I couldn't tell whether it says the same as the card.
reason-partial = It was marked as nearly right.
reason-wrong = It doesn't say what the card says.
reason-changed-fact = A small part differs from the card and changes the meaning, such as a negation, a number or a sign.
no-nuance = Your model had nothing to add this time.
take-your-time = Take your time: the clock has stopped. Answer when you're back, or tap Resume.
answer-in-english = That wasn't marked. Answer in English whenever you are ready, or send “I don't know”.
prompt-still-open = That wasn't marked. The question is still open.
cannot-answer-that = That wasn't marked. I can look up a word (“what does … mean?”) or give a hint; other questions need a model: /model
term-in-card = “{ $term }”, as it is used in your card:
go-on = Go on, I'm listening.
thats-all = That's all
taken-together = Your two messages, taken as one answer.
prompt-mend = Something is wrong here. Mend it; the changed words will do:
previews = 👀 is a preview: it isn't in your reviews yet.
study-previews = Study the 👀 ones too
see-level = 🧭 My level
see-mistakes = 📕 Mistake book
see-report = 📈 My week
see-due = ⏰ What's due
see-plan = 🗓 Today's plan
stats-logged = Study that you told me of: { $minutes } min

also-status-update = stand-up, standup, progress, update
also-meetings = meeting, call
also-requests = request, asking for help
also-disagreement = disagree, pushing back, saying no
also-planning = plan, schedule, deadline
also-small-talk = chat, chatting, socialising, socializing
also-email = mail, writing
also-presentations = presentation, presenting, talk, demo
also-engineering = software, coding, tech, code review
also-incidents = incident, outage, on-call
also-negotiation = negotiating, price, bargaining
also-interviews = interview, job hunting
prompt-flip = Think of the answer, and then turn the card over:
prompt-question = Answer this:
show-back = 🔄 Show the answer
show-solution = See the solution
rate-yourself = How well did you know it?
rating-again = Again
rating-hard = Hard
rating-good = Good
rating-easy = Easy
rating-with-days = { $rating } · { $days } d
no-answer-kept = No answer was kept for this one, so check it against your book.
after-the-solution = Go on when you've read the solution.
