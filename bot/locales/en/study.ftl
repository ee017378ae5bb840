todays-cards = Today's cards
lesson-title =
    ☀️ Today: { $theme } · { $count } { $count ->
        [one] card
       *[other] cards
    }
hold-review = Today's new cards come after a short review.
hold-backlog = New cards are waiting until no more than { $limit } are overdue. Every review brings them closer.
hold-none-left = You've met every card in your decks. /add or a file brings more.
hold-theme-fixed = You've already been tested on today's new cards, so they stay. /more brings others.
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
ask-slot =
    { $slot }
    Fill the gap with something from your own life. It isn't scored.
slot-saved = Saved with the card:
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
already-marked = It's already marked that way.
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
