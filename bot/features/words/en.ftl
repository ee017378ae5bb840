command-words = Study your word list in quick rounds
option-count = To change how many new words a day: 50
study-words = 🔤 Study words
stage-meet = A new word
stage-choose = Choose its meaning
stage-spell = Type it, or tap its pieces
word-next = Next ▶
word-hear = 🔊
word-know = I know this
word-unsure = No idea
word-stop = ⏸
word-skipped = ⏭ { $word } won't come up again.
word-not-known = ↩️ Study { $word } after all
word-pick-one = That isn't one of its meanings here. Tap the nearest.
words-paused = Paused at { $done }/{ $size }. Your answers are kept.
words-go-on = Go on
words-left = Left today: { $due } to review and { $new } new.
words-to-spell = Spell today's { $count } new { $count ->
        [one] word
       *[other] words
    } now, or this evening.
words-spell = ✍️ Spell them
words-all-done = Today's words are done. { $unseen ->
        [0] You've met every word in your list.
       *[other] { $unseen } are still to come; /words 30 sets 30 new ones a day.
    }
words-more = Ten more
words-a-day = New words a day: { $count }.
words-from-now-on = Your word list is studied in rounds from now on. To change that, see /decks.
no-word-list = You have no word list yet. Choose an exam's, or send me your own as a file.
round-of-words-done = Round done in { $minutes } min: { $right } right, { $missed } missed{ $known ->
        [0] .
       *[other] , { $known } known already.
    }
words-today = 🔤 Today's words: { $counts }. About { $minutes } min.
words-due = { $count } to review
words-new = { $count } new
words-spelt = { $count } to spell
tool-set_words_a_day = Change your new words a day
argument-words = Words
ask-words-a-day = How many new words a day?
