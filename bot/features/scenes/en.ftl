command-rehearse = Rehearse a workplace conversation
option-scene = A kind of scene, or your own situation
tool-start_rehearsal = Start a rehearsal

scene-kind-stand-up = Stand-up
scene-kind-scope = Scope
scene-kind-bad-news = Bad news
scene-kind-one-to-one = One-to-one
scene-kind-interview = Interview
scene-kind-questions = Audience questions
scene-kind-small-talk = Small talk
scene-kind-incident = Incident
scene-kind-negotiation = Negotiation
scene-kind-meeting = Meeting

scene-with = You're talking to { $counterpart }.
scene-goals = Your goals:
scene-cards =
    { $count ->
        [1] One of your cards fits this scene. Use it unprompted, and that's its review done.
       *[other] { $count } of your cards fit this scene. Use one unprompted, and that's its review done.
    }
scene-how = Reply in English, typed or as a voice note. Corrections wait until the end.
scene-others = Other scenes
scene-which = What would you like to rehearse?
scene-own = ✍️ My own situation
scene-describe = Who will you be talking to, about what, and what do you need from it? Any language will do.
scene-nearest = This is the nearest ready-made scene.
scene-none-like-it = I have no scene like that, so I chose one for your cards.
scene-needs-model = Rehearsing your own situation takes a language model: see /model.
scene-model-failed = The model couldn't set up your own situation just now.
scene-starting = Setting the scene…
scene-resumed = Back where you left off.
scene-gone = That scene is no longer on this Mynah. /rehearse has others.
scene-offer = 🎭 Three minutes to spare? Try your phrases in a conversation.
scene-harder = This time they're tougher on you.
scene-hardest = This time they're tougher, and you only get to listen.
scene-homework-terms = This is homework. Your teacher will see which goals you met, and what you said for each.
scene-homework-doubts = Goals left for your teacher to mark, since I may have misunderstood you: { $count }.
scene-homework-open = This homework counts once you play it to the end. /homework starts it again.

scene-hint = 💡 Hint
scene-hide = 🎧 Hide the text
scene-reveal = 👀 Show this line
scene-show-all = 👀 Always show the text
scene-finish = ⏹ Finish
scene-hidden = From the next line on you'll only hear it. Go ahead and reply.
scene-shown = The text is back. Go ahead and reply.
scene-could-say = You could say:
scene-now-you = Your turn: say it, or something like it.
scene-in-english = Try it in English. It needn't be perfect.
scene-no-hint = I can't get a hint just now. Say what you can, or tap Finish.
scene-afterthought = I've added that to your last reply. Now answer the line above.
scene-script-takes-over = The model isn't answering, so I'll carry on from the script.
scene-cut-short = I can't carry this scene on, so here is your debrief so far.
scene-waiting = Take your time. Reply when you're ready.
scene-left = We'll leave it there. /rehearse starts another.
scene-over = That scene is over. /rehearse starts another.

debrief-goals = Goals { $met }/{ $count }
debrief-copied = with the model answer
debrief-clean = I found nothing to correct.
debrief-barely-checked = My grammar model isn't running, so I could hardly check your English.
debrief-cards =
    { $count ->
        [1] You used one of your cards, which counts as its review:
       *[other] You used { $count } of your cards, which counts as their review:
    }
debrief-pauses = Long pauses: { $pauses } · Fillers such as “um”: { $fillers }
debrief-typed = Reply by voice next time, and I'll measure your pace, pauses and fillers.
debrief-smoother =
    You said: { $reply }
    🔊 Smoother:
debrief-model-answer =
    You said: { $reply }
    🔊 A smooth way to answer there, to fill with your own details:
debrief-doubtful = ❓ This may have an error that I can't mend for sure: { $sentence }
debrief-retry = 🔁 Retry: { $line }
debrief-add = ➕ Add { $count } { $count ->
        [1] card
       *[other] cards
    }
debrief-harder = 🔥 Harder
debrief-play-it = 🎭 Whole scene
fix-question = Correct this: { $sentence }
fixes-added = Added to your mistake book: { $count }. They come back tomorrow for you to correct.
fixes-known = Those are in your mistake book already.

duet-invitation = { $name } has those goals, and needs someone to play { $counterpart }. Each of you gets a private debrief.
duet-join = 🎭 I'll take that part
duet-invited = I've asked the channel for a partner. To rehearse alone, send /rehearse in your DMs.
duet-joined = You're in, and you speak first.
duet-your-cue = 👉 { $name }, say this, or put it your own way:
duet-your-reply = 👉 { $name }, your reply.
duet-type = ⌨️ Type it
duet-speak = 🎙 Speak it
duet-ask-cue =
    Send your line here, typed or as a voice note, and I'll post its words in the group. Your cue:
    { $cue }
duet-ask-reply = Send your reply here, typed or as a voice note, and I'll post its words in the group.
duet-posted = Posted.
duet-ended = 🎬 That's the scene. I've sent each of you a private debrief.
duet-called-off = The scene is called off.
duet-debrief = My debrief
duet-needs-another = The other part is for someone else. To rehearse alone, send /rehearse to me privately.
duet-taken = That part is taken. /rehearse starts another scene.
duet-not-yours = You have no part in this scene. /rehearse starts one of your own.
duet-not-your-turn = It's your partner's turn.
duet-over = That scene is over, or your partner has left it. Finish gives a debrief of what you said.
