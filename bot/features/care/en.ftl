command-dnd = Do not disturb, and quiet hours
option-quiet = Hours, 22:00-08:00, on or off

nudge-mood = The last few days sound heavy. Studying can wait, and a lighter day or a talk with someone you like may do more good.
nudge-sitting = You've been at it for { $minutes } minutes. A stretch and some water will help it sink in.
nudge-night = You were studying deep in the night. Sleep is when it sticks, so go gently today.
nudge-absence = Hello! Everything is as you left it. Whenever you feel like it, the day is its usual size.
nudge-behind = Busy day? One short block would be plenty, and the rest can move to tomorrow.
nudge-streak = 🎉 You've studied on { $days } days in a row. Nicely done.
nudge-learnt = 🎉 You now know { $cards } cards well.
because-mood = You logged { $low_moods } low moods within { $days } days, and the latest was low too.
because-sitting = You had studied for { $minutes } minutes with no ten-minute break.
because-night = You studied for { $minutes } minutes between 00:30 and 05:00.
because-absence = I hadn't heard from you for { $days } days.
because-behind = By the evening, { $done } of the day's { $budget } planned minutes were ticked off.
because-streak = You answered cards on { $days } days in a row.
because-learnt = { $cards } of your cards have reached mastery 4.
checked-by-rules = A rule noticed that, and checked it again just before sending.
checked-by-model = A rule noticed that, your model weighed it, and it was checked again just before sending.
why-this = Why this?
fewer-of-these = Fewer of these
fewer-noted = Understood: I'll wait twice as long between those. /dnd has more.
none-of-those = Understood: no more of those. /dnd off brings them back.
pause-two-days = Pause for two days
dnd-title = 🔕 Do not disturb
dnd-until = No reminders and no nudges until { $day }, { $time }.
dnd-for =
    No reminders and no nudges for { $hours } { $hours ->
        [one] hour
       *[other] hours
    }.
dnd-hours = I send at most two caring nudges a day, and none from { $start } to { $end }.
dnd-always = Caring nudges are off. Your daily reminders still come; /pause stops those.
dnd-2 = For 2 hours
dnd-24 = For a day
dnd-on = No nudges at all
dnd-off = Back to normal
quiet-hours = Quiet hours
ask-quiet-hours = From when to when? For example 22:00-08:00.
comfort-low = That sounds really hard, and I'm glad you said it. You matter more than any card or exam. If you can, tell someone you trust how things are.
comfort-self-harm = I'm so sorry you're hurting this much, and I'm glad you told me. I'm only a bot, and you deserve a person right now. Please reach someone close to you, or one of these:
crisis-resources =
    • In danger now: your local emergency number
    • Mainland China: 12356
    • US and Canada: 988
    • UK and Ireland: 116 123
    • Elsewhere: https://findahelpline.com
comfort-paused = I've paused all reminders. Your progress will keep.
resume-reminders = Resume reminders
check-in = I'm thinking of you, and hope today is a little lighter. Reminders stay paused for as long as you like; I won't ask again, but you can always write to me.
only-studying = I'm OK, that was study material
glad-you-are-well = I'm glad, and sorry to have interrupted. Reminders are as they were.
comfort-still-here = I'm reading, and I'm glad you are still writing. I'm only a bot, so please let a person in too: a short message to someone you know is enough, and the people on these lines are used to callers who don't know how to begin.
comfort-when-ready = There is nothing you need to do here. /resume takes things up again whenever you like.
comfort-in-group = I can't write to you in private, so I'll leave this here for anyone who is having a very hard time. You can reach a person now:
comfort-for-another = That is frightening, and it's good that you are taking it seriously. Stay with them or keep them talking, and tell someone who can be there in person. If it may happen now, call the emergency number. These lines also help people who are worried about someone else:

tool-do_not_disturb = Do not disturb
tool-pause_for_distress = Pause all reminders
argument-hours = Hours
argument-self_harm = Show helplines
