deck-mistakes = Mistake book
prompt-problem = From your mistake book:
mistakes-title = 📕 Mistake book: { $count }
mistakes-common = Commonest in 30 days: { $errors }
mistakes-empty = Nothing here yet. Missed answers enter by themselves, and leave once mastered.
times-missed = missed ×{ $count }
add-problem = Add a problem
to-mistake-book = Add to the mistake book
ask-problem =
    Send a photo of the problem, or type:
    problem | answer | subject | concept | cause
    Only the problem is needed.
ask-problem-details = To keep it, send: answer | subject | concept | cause. A single - keeps it without them.
problem-added = In your mistake book, for review tomorrow: { $text }
due-counts = Due today: { $today } · tomorrow: { $tomorrow }
mood-logged = Mood noted: { $mood }
mood-1 = 😞 Low
mood-2 = 🙁 Down
mood-3 = 😐 OK
mood-4 = 🙂 Good
mood-5 = 😄 Great
note-saved = Note saved: { $text }
