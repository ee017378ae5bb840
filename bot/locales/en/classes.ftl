class-opened = 🏫 This group is now a class, taught by { $name }.
class-terms = If you join, the teacher sees your name and, from then on, your results on this class's deck, your answers to its homework and tests, and your next steps with the figures behind them. They can limit your daily time with the tutor. They never see your chats, moods, notes, memories or private cards. /group leave ends it.
join-class = Join the class
you-teach = You teach { $title }. Send me /console in private to see how the class is doing.
class-has-teacher = This class has another teacher, who can close it in the console.
not-your-class = That isn't one of your classes.
console-in-private = Send me /console in a private chat.
console-is-for-teachers = The console is for teachers and for whoever runs this bot. To teach a study group, send /class there.
console-is-off = The console is turned off on this bot.
console-link = This link signs you in once, within { $minutes } minutes. Don't pass it on.
homework-set = 📝 Homework: { $title }. { $count } { $count ->
        [one] question
       *[other] questions
    }, due { $day }.
no-homework = You have no homework to do.
homework-done = Homework handed in: { $score } of { $count }.
homework-kept = Your answers so far are kept. /homework carries on.
marks-waiting = { $count } more { $count ->
        [one] waits
       *[other] wait
    } for your teacher's mark.
teacher-will-mark = 🤔 I'm not sure, so your teacher will mark this one.
not-counted = 🤔 I'm not sure about that, so it doesn't count.
teacher-marked = Your teacher gave { $score }% for “{ $question }”.
mark-full = ✅ Right.
mark-part = 🟡 Partly right.
mark-none = ❌ Not this time.
answer-was = Answer: { $text }
translate-it = Translate this.
type-your-answer = Type your answer.
choose-a-letter = Tap or type one of the letters.
do-not-know = I don't know
test-begins = Up to { $most } questions, each chosen from your earlier answers. There is no clock, and your cards aren't affected.
test-done = Done: { $score } of { $count }.
test-stopped = Stopped here.
nothing-to-test = Your active decks have no concepts to test. Give your cards tags, or turn the starter pack on in /decks.
weekly-test-offer = 🧭 Your weekly test: up to { $most } questions, to bring your path and plan up to date.
band-gaps = Gaps
band-shaky = Nearly there
band-strong = Strong
band-untested = Not tested yet
my-path = My path
take-placement = Placement test
me-title = 🧭 What your answers show
me-empty = I have no answers to go by yet. The placement test takes about five minutes.
concept-line = { $bar } { $name } { $share }% ({ $right } of { $count } right)
me-pace = Pace and errors
me-typing = About { $pace } keystrokes a minute, from { $count } answers.
me-preferences = Preferences
path-title = 🧭 Your path
your-choice = your choice
needed-for = needed for { $name }
next-step = Next step
choose-concepts = Choose my own
ask-concept = What would you like on your path? You can have up to three.
weekly-test-on = Turn weekly test on
weekly-test-off = Turn weekly test off
plan-focus = Your last test says to start with: { $name }.
move-review = Review
move-new = New cards
move-explain = An explanation
move-test = A quick check
move-rest = Rest
because-review = { $due } { $due ->
        [one] card is
       *[other] cards are
    } due, and those come first.
because-new = { $name } is next on the path, at { $mastery }%.
because-explain = { $errors }% of recent answers on { $name } went wrong, so explaining comes before another test.
because-test = { $name } stands at { $mastery }%, and hasn't been checked today.
because-rest = That's enough for today ({ $minutes } min). Rest helps it stick.
chosen-by-teacher = The teacher has chosen the next step.
chosen-by-policy = Chosen by the learned policy, mostly because of { $factor }. { $name }: { $mastery }% mastery, { $errors }% errors; { $due } due; { $minutes } min today.
factor-due = the cards that are due
factor-mastery = mastery
factor-errors = recent errors
factor-unexplained = whether the errors have been explained
factor-minutes = the time studied today
factor-unseen = whether new cards are left
factor-new_today = today's new cards
factor-untested = whether it was checked today
model-class-capped = You've used the time with the tutor that your teacher allows for today.
diagnosed-skill = Skill { $name }: mastered by { $share }%
diagnosed-item = Item { $name }: slip { $slip }, guess { $guess }
diagnosed-pupil = Pupil { $name }, gaps: { $gaps }
too-many-cells = { $name } has more than { $limit } cells.
no-scores = { $name } has no rows of 0s and 1s.
ragged-row = { $name }, line { $line }: { $found } cells where the others have { $expected }.
bad-score = { $name }, line { $line }: “{ $value }” is no score. Use 0 to 1, or leave it empty.
tables-differ = The responses have { $items } items, but the skills table has { $rows } rows. It needs one for each item.
item-needs-skills = Item { $item } needs a 1 for at least one skill, and nothing but 0s and 1s.
test-waits = Your test is still open, and your next answer goes to it.
homework-waits = Your homework is still open, and your next answer goes to it.
show-question = Show the question
end-test = Stop
only-in-a-quiz = That works only in a quiz. Here you can answer, or tap “I don't know”.
class-closed = 🏫 The teacher has left, so this is a class no longer. Your cards and answers stay yours, and the group goes on.
confirm-forget-classes = Your classes will close, and their groups will be told.
