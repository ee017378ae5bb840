welcome = I'm Mynah: a few cards in the morning, a short quiz in the evening.
cancel = Cancel
cancelled = Cancelled.
on = on
off = off
not-set = not set
list-separator = ,{" "}
labelled = { $label }: { $value }
in-brackets = {" "}({ $text })
previous-page = ◀ Back
next-page = Next ▶
when-today = today
when-in-days =
    { $days ->
        [1] tomorrow
       *[other] in { $days } days
    }
language-en = English
language-zh = Chinese
language-ja = Japanese
language-ko = Korean
language-ru = Russian
language-fr = French
language-de = German
language-es = Spanish
failed = Sorry, something went wrong on my side and I couldn't do that. Your progress is safe; please try again.
busy = I'm very busy just now. Please send that again in a minute.
busy-with-yours = I'm still working on what you sent before. Please send this again when I've answered.
slow-down = That's more than I can take in a minute, so I'm skipping messages. Wait a moment, then send it again.
stale-button = That button is out of date. Please use the latest message.
unknown-command = I don't know that command. /help lists them all.
cannot-use-that = I can't use that kind of message. /help shows what I can do.
bad-time = I can't read “{ $value }” as a time. Try 08:00 or 8:30pm.
bad-number = “{ $value }” should be a whole number from { $low } to { $high }.
bad-choice = “{ $value }” isn't one of: { $choices }.

option-card = Words from a card
option-code = A code that you were given

invite-only = This Mynah is private. Ask the person who runs it for an invitation.
bad-invitation = That invitation has been used or has expired. Please ask for a new one.
now-owner = You're the owner of this Mynah. /invite lets others in.
see-dm = We'll carry on in your DMs.
cannot-dm = { $name }, I can't message you privately. Please open a chat with me (on Discord, allow DMs from this server), then try again.
not-admitted = This Mynah's owner has to send /group admit here first.

round-thread = Round, { $day }

anonymous-tap = That was sent anonymously, so I can't tell who you are. Tap below to send { $command } as yourself. Only I see who taps, and I'll answer privately: open a chat with me first, or I'll have to ask you here by name. A class is announced with its teacher's name.
anonymous-continue = Continue as myself
anonymous-cannot = That was sent in the name of a group or channel, so I can't tell who you are. Write to me privately, or send it again from your own account (admins: turn off “Remain anonymous”).
album-left-out = I left out { $count } of the { $total } you sent together:
album-item = No. { $number }
album-unusable = I can't use this kind of file.
album-one-at-a-time = Please send this one by itself.
reply-unreadable = I can't read that reply. Please write it as text; on Discord, leave the @ mention on.
files-out-of-reach = I can't reach the files on this bot's Telegram server, so sending it again won't help. Please tell whoever runs this Mynah.

shall-i = Shall I do this?
confirm = Yes
no-thanks = No
undo = Undo
argument-text = Text
argument-card = Card

home = 🏠 Home
share-line = { $bar } { $name } { $share }% ({ $tally } right, probably { $low }–{ $high }%)
share-thin = { $name }: { $tally } right, too few for a figure
share-right = { $tally } right
rates-title = ✏️ Errors per 100 words: { $rate }, in { $words } words
rates-too-few = ✏️ Errors found: { $count }, in { $words } words. That is too few words for a rate.
rates-line = • { $name } { $rate } (×{ $count })
rates-before = , before { $rate }
rates-improved = 📉 Improved: { $listed }
rates-nothing-clear = No pattern has clearly improved yet.
hours = { $count } h
minutes = { $count } min
not-an-answer-yet = Take your time. That didn't count as your answer.
