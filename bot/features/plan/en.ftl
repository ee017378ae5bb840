command-focus = A pomodoro, alone or with the channel
option-minutes = How many minutes, and on which subject
command-mistakes = Your mistake book
option-problem = To add one: problem | answer | subject | concept | cause | solution
command-goal = Your exam date, subjects and minutes
command-plan = Today's study plan
command-mood = Log how you feel
command-note = Save a note, or read your notes
command-report = Your week in pictures
option-date = The exam's date, such as 2027-06-07
option-mood = 1 to 5, or a line
option-note = What to note

plan-focus = Your last test says to start with: { $name }.

focus-together =
    🍅 { $minutes } { $minutes ->
        [one] minute
       *[other] minutes
    } of focus, starting now. Join in!
focus-joined =
    🍅 { $minutes } { $minutes ->
        [one] minute
       *[other] minutes
    } to go. They count as study time.
focus-stop = Stop early
focus-left = Stopped. The minutes so far are counted.
focus-over = That pomodoro is over. /focus starts another.
focus-done =
    🍅 Time's up. { $people ->
        [one] Well done!
       *[other] Well done, all { $people } of you!
    } Take five minutes off.

deck-mistakes = Mistake book
mistakes-title = 📕 Mistake book: { $count }
mistakes-common = Commonest in 30 days: { $errors }
mistakes-empty = Nothing here yet. Missed answers enter by themselves, and leave once mastered.
times-missed = missed ×{ $count }
add-problem = Add a problem
ask-problem =
    Send a photo of the problem, or type:
    problem | answer | subject | concept | cause | solution
    Only the problem is needed. Labels work too, in a caption as well: “answer: B, cause: rushed”.
ask-problem-details = To keep it, send: answer | subject | concept | cause. A single - keeps it without them.
problem-added = In your mistake book, for review tomorrow: { $text }
mood-logged = Mood noted: { $mood }
mood-1 = 😞 Low
mood-2 = 🙁 Down
mood-3 = 😐 OK
mood-4 = 🙂 Good
mood-5 = 😄 Great
note-saved = Note saved: { $text }
goal-title = 🎯 Your goal
goal-date = Exam date
goal-subjects = Subjects
goal-minutes = Minutes
goal-clear = Remove the goal
set-goal = Goal
exam-in =
    { $day }, in { $days } { $days ->
        [one] day
       *[other] days
    }
pace-short = To meet your { $unseen } remaining cards with time to review, you need { $needed } new a day. You're at { $now }.
pace-enough = Your { $unseen } remaining cards need { $needed } new a day, and you're at { $now }. That's enough.
pace-too-high = I give at most { $most } a day, so keep only what matters in /decks, or use /more.
use-pace = New cards a day
ask-exam-day = When is the exam? For example 2027-06-07, or 7 June.
ask-subjects = Which subjects, and how much does each weigh? For example: maths 3, English 2, physics 1
ask-minutes = How long a day? One length for every day (45, or 2 hours), two for weekdays and the weekend (45 120), or seven from Monday.
bad-day = I can't read “{ $value }” as a day to come. Try 2027-06-07, or 7 June.
bad-subjects = Give 1 to { $limit } subjects with commas between, each with a short name and a weight above 0.
bad-minutes = Give one, two or seven numbers.
todays-plan = Today's plan
plan-title = 🗓 Today's plan · { $done } of { $budget } min done
block = { $name } · { $minutes } min
block-review = Due reviews
block-done = Done
block-skipped = Skip
block-moved = Move to tomorrow
rest-day = A day off. Enjoy it.
plan-by-rules = Made by rules.
plan-by-model = Minutes by rules; order and notes by your model.
plan-by-discarded = Made by rules: your model gave no version that kept to them.
start-focus = 🍅 Time it
reopen = ↩️ Reopen
focus-under-way = A pomodoro is already running.
ask-mood = How are you feeling?
ask-mood-level = I've kept that as a note. Which of these is closest?
ask-note = What shall I note?
notes-title = 📝 Notes
no-notes = None yet. /note and a line saves one.
add-note = Add a note
note-deleted = The note is deleted.
report-title = 📈 Your week, { $first } to { $last }
report-minutes = Minutes
report-plan_completion = Plan completed
report-recall = Recall
report-thinking = Thinking time (s)
report-pronunciation = Pronunciation
report-calendar = Minutes each day
report-load = Cards coming due
report-errors = This week's errors
report-no-data = Nothing yet
report-trends = Week by week.

tool-add_mistake = Add to the mistake book
tool-log_mood = Log a mood
tool-save_note = Save a note
argument-problem = Problem
argument-answer = Answer
argument-subject = Subject
argument-concept = Concept
argument-cause = Cause
argument-level = Mood, 1 to 5
tool-mark_block = Mark a block of the plan
tool-set_goal = Change your goal
tool-start_focus = Start a pomodoro
argument-block = Block
argument-state = As
argument-exam_date = Exam date
argument-subjects = Subjects
argument-minutes = Minutes
study-logged = Logged { $length } of study. That makes { $week } in 7 days, and it counts in your weekly report.
tool-log_study = Log study time
argument-what = What
goal-daily = { $length } a day
photo-kept = 📷 The photo is in your mistake book, and comes back tomorrow.
ask-photo-details = What's the answer? You can add more, as in “answer: B, subject: maths, cause: rushed, solution: …”, or send a photo of the solution.
add-solution = Add the solution
ask-solution = Type the worked solution, or send a photo of it. You'll see it after each attempt.
one-problem-at-a-time = Please send one problem at a time: its photo, and at most one more of its solution.
argument-solution = Solution
command-syllabus = Each subject's chapters, and when they'll be done
option-chapters = A subject and its chapters: maths: limits, derivatives
chapters = 📚 Chapters
syllabus-title = 📚 Your syllabus
syllabus-so-far = { $subject } { $finished }/{ $tasks }
syllabus-finished = 🎉 { $so_far }: all finished.
syllabus-no-time = 🔴 { $so_far }: your minutes leave no time for it. Raise them in /goal.
syllabus-ends = 📗 { $so_far }: finished around { $day }.
syllabus-in-time = 🟢 { $so_far }: finished around { $day }, { $days } { $days ->
        [one] day
       *[other] days
    } before the exam.
syllabus-late = 🔴 { $so_far }: not finished by the exam, but around { $day }. It needs { $more } more a day.
syllabus-empty = ⬜ { $subject }: no chapters yet.
task-left = { $length } left
tasks-help = Tap a number when it's finished, or again if it isn't.
tasks-added = Added { $count }.
tasks-usual-length = I allow { $length } for each that has no length of its own.
add-tasks = Add more
add-subject = Add a subject
other-subjects = All subjects
task-length = Time for each
clear-tasks = Clear
confirm-clear-tasks = Delete all { $count } of { $subject }, with your progress on them?
ask-tasks =
    Type or paste the chapters or tasks of { $subject }, in order, one on each line. A table of contents will do. Add a length where you know it:
    Limits 6h
ask-subject-and-tasks =
    Send a subject, and then its chapters or tasks, one on each line:
    Maths
    Limits 6h
    Derivatives
ask-task-length = How long does one take, about? For example 3 hours, or 45 min.
bad-tasks = A subject takes 1 to { $limit } chapters or tasks, one on each line.
bad-task-length = “{ $title }” needs a length from 5 minutes to 100 hours.
block-words = Words
block-is-done = Done: { $number }. { $name }
work-finishes = { $title } (finish it)
work-carried = ↪ { $work } (carried over)
work-revise = Revise, and go over your mistakes
plan-has-no-chapters = Give me each subject's chapters, and I'll say what to do in each block, and whether you'll finish in time.
focus-counts-towards = In today's plan: { $block }
word-pace-short = To meet your { $unseen } remaining words with time to review, you need { $needed } new a day. You're at { $now }.
word-pace-enough = Your { $unseen } remaining words need { $needed } new a day, and you're at { $now }. That's enough.
use-word-pace = { $count } words a day
tool-add_chapters = Add chapters to a subject
argument-chapters = Chapters
ask-whose-chapters = That looks like a table of contents. Which subject is it for?
goal-by-day = { $minutes }, Monday to Sunday
goal-by-week = { $weekday } on weekdays, { $weekend } at weekends
remove-tasks = Remove some
ask-which-tasks = Send the numbers to remove, such as 3 or 5-7.
task-finished = ✅ Finished: { $title }
