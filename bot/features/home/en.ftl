command-home = Today's next step
home-days-left =
    { $purpose } · { $days ->
        [one] 1 day left
       *[other] { $days } days left
    }
home-date-passed = Your date has passed. I hope it went well! You can choose what's next.
home-paused = Reminders are paused. Say “resume reminders” when you want them.
home-just-ask = Or paste an email, or just say what you want.
home-work = ✍️ Check my writing
home-rehearse = 🎭 Rehearse
home-progress = 📊 Progress
home-settings = ⚙️ Settings
home-new-aim = 🎯 What's next
home-help = Help
now-start = Next: a few taps, and you have your first cards.
now-resume = Next: finish the quiz that you left.
now-review = Next: a quick review of { $count }, and then today's new cards.
now-cards = Next: read today's cards.
now-homework = Next: homework from your teacher.
now-quiz = Next: today's quiz of { $count }, now or this evening.
now-pattern = Next: one minute on an error that keeps coming back: { $name }.
now-rehearse = Next: use it in a three-minute conversation.
now-done = That's today done. See you tomorrow!
go-start = ▶️ Set up
go-resume = ▶️ Go on
go-review = ▶️ Review
go-cards = ▶️ Today's cards
go-homework = ▶️ Homework
go-quiz = ▶️ Quiz
go-pattern = ▶️ One minute
go-rehearse = ▶️ Rehearse
go-done = One more batch

purpose-meetings = 💬 Meetings
purpose-interviews = 💼 Interviews
purpose-email = ✉️ Email
purpose-exam = 📝 An exam
purpose-own = 🗂 My own deck
ask-by-when = By when? Tap one, or type a date such as 7 June.
by-week = In a week
by-month = In a month
by-season = In three months
by-none = No hurry
purpose-set = { $purpose }: { $new } new cards a day, about { $minutes } minutes.
plan-for-meetings = We'll start with what people say in meetings, and rehearse stand-ups and discussions.
plan-for-interviews = We'll start with interview answers and small talk, and rehearse interviews.
plan-for-email = We'll start with email and requests. Paste a draft at any time, and I'll check it.
plan-for-exam = Send me your word list as a file at any time. Until then, here is everyday English from the starter pack.
plan-for-own = Send a file from Anki, Quizlet or Excel, or type some cards.
tool-set_purpose = Change what you are here for
argument-purpose = For
aiming-for = We're aiming for { $day }.
first-day-is-bigger = Today has a few more, since there is nothing to review yet.
no-change-to-undo = There is no recent change to undo.
now-words = Next: today's words, { $count } of them.
go-words = 🔤 Study words
