command-group = Study together in a channel or group
command-group-setup = Set this channel up for study
command-group-admit = Let this server's members in (owner only)
command-group-join = Join this study group
command-group-leave = Leave this study group
command-group-board = This week's leaderboard
command-group-focus = This week's focus minutes
command-group-round = Call a round now
command-group-solo = Play today's round by yourself

server-admitted = Everyone here can use Mynah now. /group setup makes a channel a study channel.

groups-only = Use this in the channel or group that it's for.
managers-only = That takes Manage Channels on Discord, or being an admin of a Telegram group.
setup-expired = This panel has expired. Send /group setup in the channel again.
no-group-here = No study group is open here. Someone who manages the channel can send /group setup.
not-a-member = You aren't in this study group. /group join adds you.
group-title = 👥 Study group: { $title }
group-deck = Deck
group-language = Language
group-voice = Voice in the thread
group-rounds = Rounds
group-open = Open and post
group-close = Close the group
group-is-open = The group is open.
group-is-closed = Nothing is posted until you open the group.
group-needs-zone = Set the group's time zone first.
group-lacks = ⚠️ In this channel I still need: { $names }.
group-lacks-content = Voice in the thread needs the Message Content Intent, which is off. Everything else works, voice in DMs too.
permission-view-channel = View Channel
permission-send-messages = Send Messages
permission-create-public-threads = Create Public Threads
permission-send-messages-in-threads = Send Messages in Threads
permission-read-message-history = Read Message History
ask-group-deck = Which deck will the group study? Members will see its cards, except private ones.
ask-group-zone = The group's city or time zone
ask-group-time = A time such as 20:30, or off
group-welcome = 👥 This is a study group now: cards in the morning, a round together in the evening.
group-terms = Joining adds the group's deck to yours. The group sees your name and the scores you earn here, never your answers; you can hide your name.
group-lost = I can no longer write in { $title }, so I've closed its study group. Once I have access, /group setup there opens it again.
group-has-no-cards = The group's deck has no cards to ask. /group setup chooses another.
group-morning =
    ☀️ Today's { $count } { $count ->
        [one] card
       *[other] cards
    }
group-streak = 🔥 Days in a row together: { $days }
join = Join
joined = You're in { $title }. Answers in its rounds count as your own reviews. For private reminders too, set times in /settings.
left-group = You've left the group. The deck and your progress stay with you.
name-shown = Your name appears with your scores.
name-hidden = You're left out of scores and the leaderboard.
hide-name = Hide my name
show-name = Show my name
posted = Posted.
board-title = 🏆 The week of { $day }
board-rules = 10 points for each day you have a real try, live or alone, and up to 1.5 for that day's first round.
board-empty = Nobody has finished a round this week yet.
focus-board-title = 🍅 Focus minutes, from { $day }
focus-board-empty = No member has focused here this week yet.
focus-board-rules = Minutes of /focus in this chat, by those who have joined the group. They earn no points.
streak-at-risk =
    ⏳ Your { $days }-day streak ends tonight, unless { $needed ->
        [one] one more of you plays
       *[other] { $needed } of you play
    }. Playing alone counts too.
and-others = … and { $count } more
start-round = Start the round
round-invitation =
    🌙 A round of { $count } { $count ->
        [one] question
       *[other] questions
    } is ready. Start it when you're all here.
round-under-way = A round is already under way.
round-how = { $seconds } seconds. Tap Answer, or send me a voice note privately.
round-how-aloud = { $seconds } seconds. Tap Answer, or send a voice note, here or privately.
round-how-tap = { $seconds } seconds. Tap a letter.
round-choose = What does it mean?
round-tap-a-choice = This one is a choice: tap its letter.
round-sound-refused = I'm not allowed to send sound here, so this one is in writing.
round-resumed = Sorry, I was away for a moment. Answers already given are safe; here is the question again.
round-answer = The answer to question { $number }:
round-over = 🏁 That's the round!
round-missed-it = Missed it, or came in late? Play it alone today, and it counts.
answer = Answer
your-answer = Your answer
ask-round-answer = Type or say your answer.
round-picked-wrong = Not this time. It's { $choice }
round-nonsense = ❌ No points for that. Next time have a real try: even a wrong one counts as taking part.
round-pasted = You've sent the same words for another question, so they score nothing.
round-tap-uncounted = Choices count once you've had a real try at a typed question.
answered-already = You've already answered this one.
too-late-for-round = That question has closed, so nothing was counted.
nobody-answered = Nobody answered this one.
commonest-mistake = Commonest mistake: { $error }
my-answer = How did I do?
no-answer-of-yours = You have no answer there, and it cost you nothing.
mark-for-yourself = Marking it changes your own progress, not the round's score.
new-to-you = This card was new to you, so it cost you nothing.

play-alone = Play alone
alone-intro = Today's round, just for you. There's no timer, and each question takes one answer.
alone-done = 🏁 Done: { $points } out of { $count }.
alone-counted = Today counts for the leaderboard and the group's streak.
alone-not-counted = 🏁 Done. None of that was a real try, so today doesn't count.
round-is-live = A round is being played right now, so join in. Afterwards you can play what you missed.
round-played-already = You've played today's round. There's a new one tomorrow.

round-summary =
    { $count } { $count ->
        [one] question
       *[other] questions
    } of { $kinds } { $kinds ->
        [one] kind
       *[other] kinds
    }, { $seconds } seconds each
round-setup-title = 🌙 Rounds in { $title }
round-setup-note = Tap a kind to turn it on or off. A card that suits none of them is translated. Changes apply from the next round.
round-setup-done = Done
round-kinds = Kinds
round-kind-translate = Translation
round-kind-mend = Mending
round-kind-choose = Choices
round-kind-listen = Listening
round-length = Questions
round-timer = Timer
round-seconds = { $seconds } seconds
round-needs-a-kind = A round needs at least one kind of question.
ask-round-length = Questions in a round, from 1 to 20
ask-round-seconds = Seconds for a question, from 15 to 180

round-voice-in-private = This group takes voice answers in private only. Send it to me here.
group-moved-here = The group's posts now go to the topic where you sent this.
post-refused = { $title } refused one of my posts, so members didn't see it. Its group's schedule is unchanged, and I won't tell you about each further post.
refused-topic-closed = Its topic is closed ({ $reason }). Reopen it, or make me an admin who can manage topics.
refused-topic-gone = Its topic has been deleted ({ $reason }). Send /group setup in another topic to move the group there.
refused-no-rights = I'm not allowed to post there ({ $reason }). Give me permission to send messages.
refused-removed = I've been removed from it, or it has been deleted ({ $reason }).
refused-other = The reason given: { $reason }
