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
