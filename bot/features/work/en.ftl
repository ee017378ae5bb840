command-check = Check my English: an email, a message, a sentence
command-phrases = Pick out phrases to learn from an email or a file
command-how = How do I say it in English?
option-draft = Your English, up to 1,000 words
option-passage = An English text
option-wanted = What you want to say

ask-draft = Send me your English, up to { $limit } words: typed, spoken, photographed, forwarded or as a file. It is checked on this machine.
ask-text = Send me an email, meeting notes, subtitles, a Word or PDF file, or your Kindle clippings. It is read on this machine.
pick-instead = 📌 Pick out phrases
check-instead = ✍️ I wrote it: check it
how-instead = How do I say…?
draft-too-long = That is over { $limit } words. Send it in parts.
text-too-long = That is over { $limit } characters. Send a part of it.
nothing-to-check = I found no English sentence in that to check. For how to say something, use /how.
no-english-in-it = I found no English text in that.
document-broken = I couldn't open that file: it is damaged, or isn't what its name says.
document-locked = That file has a password. Save a copy without one, or paste the text.
document-old = That is an old .doc file, or has a password. Save it as a plain .docx or a PDF.
pdf-is-a-scan = That PDF holds only pictures. Send a page as a photo.
too-many-pages = That has over { $limit } pages. Send a part of it.
stayed-here = That may be from your work, so it has stayed on this machine.
shall-i-send = Shall I send it to the tutor's model, at { $host }?
send-to-tutor = 🤖 Send it to the tutor
tutor-sends-it = This was done on this machine. Only a 🤖 button sends the text, to { $host }.

draft-changes =
    ⬆️ Ready to copy, with { $count ->
        [one] 1 change
       *[other] { $count } changes
    }:
draft-clean = I found no errors.
draft-unsure = I found nothing that I can mend for sure.
draft-doubtful = ❓ This may still have an error: { $sentence }
draft-tidied = I tidied capitals and punctuation.
draft-was-spoken = This is what I heard, and hearing can smooth over small slips.
draft-was-photographed = It was read from a photo, so check names and figures.
draft-limits = I miss some errors, so read it once before you send it.
draft-barely-checked = The grammar model isn't here, so only a few kinds of error were looked for.
tone-is-blunt = 🗣 This may sound blunt: { $sentence }
tone-is-casual = 🗣 This may be too casual for work: { $sentence }
tone-try = Try:
tone-advice-blunt = Give the facts without blame, and make an order a question: “Could you…?”, “It looks like…”, “I'm afraid…”.
tone-advice-casual = With a close colleague that's fine. For a manager or a client, use plain, full words.
not-mine = 📌 Not mine: pick out phrases
not-yours = Then its errors don't count as yours.
polish = 🤖 Polish it
polished-by-model = Written by your model. Check the facts before you send it.
no-polish = The model gave no version that I could use: it failed, or changed a figure or a link.

picks-title = 📌 Worth learning: { $count }. Tap a number to tick or untick it.
picks-known = Left out, since you have them: { $count }.
picks-rough = 📖 is from a general dictionary.
picks-are-private = The cards will be private: no model, voice service or group gets them.
picks-none = I found no phrase or rare word in that worth a card.
picks-all-known = You have cards for all that I found in it: { $count }.
mask = 🙈 Blank names and figures
unmask = Show names and figures
picks-private = 🔒 Private
picks-open = 🔓 Not private
add-ticked = ➕ Add the { $count } ticked
nothing-ticked = Nothing is ticked yet. Tap a number first.
picks-added =
    Added { $count ->
        [one] 1 card
       *[other] { $count } cards
    }: { $listed }
picks-come-first = They come first among your new cards.
picks-undone = ↩️ Those cards are gone again.
picks-kept = ↩️ Undone, but for the { $count } that you have studied since.
tool-add_cards = Add cards
argument-cards = Cards

ask-how = What do you want to say? Write it in Chinese.
wording-neutral = Neutral:
wording-polite = More polite:
only-the-nearest = This is no translation of “{ $wanted }”, only the nearest dictionary entries and cards.
nothing-near = No card or dictionary entry is near “{ $wanted }”.
nearest-entries = 📖 Dictionary
nearest-cards = 🗂 Cards
wording-needs-model = With a language model (/model), I give a neutral and a more polite wording.
model-gave-no-wording = Your model gave no wording this time.
try-and-check = ✍️ I'll try; you check
picks-usual-sense = Each has its usual meaning at work, so read it against its sentence.
only-the-dictionary = The dictionary has this for “{ $wanted }”. It is only an entry, so mind the context.
refine-picks = 🤖 Fit the meanings to my text
refined = Your model has fitted the meanings to the text. Any idioms that it found are at the end.
not-refined = The model gave nothing that I could use, so the list is as it was.
