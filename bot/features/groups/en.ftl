command-group = Study together in a channel or group
command-group-setup = Set this channel up for study
command-group-admit = Let this server's members in (owner only)
command-group-join = Join this study group
command-group-leave = Leave this study group
command-group-board = This week's leaderboard
command-group-round = Call a round now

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
board-rules = 10 points for each day you take part, and up to 1.5 for that day's first round.
board-empty = Nobody has finished a round this week yet.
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
round-resumed = Sorry, I was away for a moment. Answers already given are safe; here is the question again.
round-answer = The answer:
round-over = 🏁 That's the round!
answer = Answer
your-answer = Your answer
ask-round-answer = Type or say your answer to: { $cue }
answer-taken = Got it. You'll see how you did at the reveal.
answered-already = You've already answered this one.
too-late-for-round = That question has closed, so nothing was counted.
nobody-answered = Nobody answered this one.
commonest-mistake = Commonest mistake: { $error }
my-answer = How did I do?
no-answer-of-yours = You didn't answer that one, and it cost you nothing.
mark-for-yourself = Marking it changes your own progress, not the round's score.
new-to-you = This card was new to you, so it cost you nothing.

round-voice-in-private = This group takes voice answers in private only. Send it to me here.
group-moved-here = The group's posts now go to the topic where you sent this.
post-refused = { $title } refused one of my posts, so members didn't see it. Its group's schedule is unchanged, and I won't tell you about each further post.
refused-topic-closed = Its topic is closed ({ $reason }). Reopen it, or make me an admin who can manage topics.
refused-topic-gone = Its topic has been deleted ({ $reason }). Send /group setup in another topic to move the group there.
refused-no-rights = I'm not allowed to post there ({ $reason }). Give me permission to send messages.
refused-removed = I've been removed from it, or it has been deleted ({ $reason }).
refused-other = The reason given: { $reason }
