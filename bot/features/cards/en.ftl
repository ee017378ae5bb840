command-add = Add cards: text | meaning
command-cards = Search and edit your cards
command-decks = Choose the decks you study
command-import = Import a deck from a file
command-export = Download your cards and progress
option-text = text | meaning
option-list = A pasted list, one card on each line
option-format = csv, apkg or json

deck-starter = Workplace English
deck-own = My cards
decks-title = 🗂 Decks
deck-line =
    { $deck } · { $count } { $count ->
        [one] card
       *[other] cards
    }
decks-help = Tap a deck to turn it on or off; its progress is kept. Send a file to add one.
starter-credit = The starter pack is model-written.
theme-status-update = status update
theme-scope = scope
theme-risk = risk
theme-alignment = alignment
theme-meetings = meetings
theme-requests = requests
theme-feedback = feedback
theme-disagreement = disagreement
theme-planning = planning
theme-small-talk = small talk
theme-email = email
theme-presentations = presentations
theme-engineering = engineering
theme-incidents = incidents
theme-negotiation = negotiation
theme-interviews = interviews
ask-cards =
    Send your cards, one a line, like this:
    Let's touch base on Friday. | 我们周五碰一下。
    Or send a deck as a CSV or TSV file.
card-added = Added: { $text }
card-merged = Added a meaning to: { $text }
card-known = You already have: { $text }
comes-next =
    { $count ->
        [one] It's
       *[other] They're
    } next in line for your new cards.
no-bar = put | between the text and its meaning
no-text = the text is empty
no-meaning = the meaning is empty
too-many-lines = That's more than { $limit } lines, so I added none. Please send it as a file.
bad-languages = Name two languages, the text's first: Spanish English, or es-en.
card-exists = Another of your cards already has that text.
card-gone = That card has been deleted.
no-cards = You have no cards to study. Choose a deck in /decks, or /add your own.
no-match = No card matches “{ $query }”.
cards-found = Cards { $first }–{ $last } of { $total }
cards-help = Tap a number to open a card. To search, add a word after /cards.
card-unseen = Not studied yet.
card-record = Mastery { $mastery }/5 · { $correct } right of { $attempts }
card-last-seen = Last answered: { $day }
card-due = Due { $when }
card-latency = Mean time to answer: { $seconds } s
card-errors = Recent errors: { $errors }
card-vouched = Also accepted, from your answers: { $text }
card-is-private = Private: this card and your answers never go to an outside model or voice service.
edit = Edit
suspend = Suspend
unsuspend = Study again
make-private = Make private
make-shareable = Not private
delete = Delete
keep = Keep it
confirm-delete = Delete “{ $text }” and your progress on it?
card-deleted = Deleted: { $text }
ask-field = What would you like to change?
ask-value =
    { $field }, now: { $value }
    Send the new value. Put | between several; send - to clear it.
field-text = Text
field-meaning = Meaning
field-alternatives = Alternatives
field-tags = Tags
field-examples = Examples
field-situation = Situation
field-slot = Slot
field-languages = Languages
field-utility = Utility
deck-of = { $name }'s cards
share-deck = Share a deck
ask-share = Which deck? Its private cards are never shared.
deck-shared = Anyone on this Mynah can follow the deck with this, and will get your later corrections:
withdraw-link = Withdraw the link
link-withdrawn = The link no longer works. Those who already follow the deck keep it.
deck-followed = You now follow { $deck }. Corrections will arrive by themselves; your progress is your own.
bad-deck-code = No shared deck has that code. The link may have been withdrawn.
not-your-deck = You can share only your own decks.
show-picture = 🖼 Picture
deck-pasted = Pasted list
deck-shared-once = Shared cards
deck-deleted-from = Deleted from “{ $name }”

how-to-import =
    Send me a word list (text, Word, PDF, or only the words), an Anki deck, an Excel, CSV or Markdown table, an export from Youdao, Eudic, Quizlet or Obsidian, Kindle's vocab.db, or a Mynah archive: up to 20 MB and 100,000 rows.
    Or paste a list after /import, one card on each line.
importing = Importing. You can keep studying meanwhile.
import-progress = Importing
imported =
    { $name }: { $rows } { $rows ->
        [one] row
       *[other] rows
    }, { $added } added, { $merged } merged, { $skipped } skipped.
line-added = Line { $line } added: { $text }
line-merged = Line { $line } merged: { $text } ({ $reason })
line-skipped = Line { $line } skipped: { $reason }
and-more = … and { $count } more
report-attached = What happened to every line.
report-option = For every line's outcome, import with --report FILE.
same-as-line = same text as line { $line }
same-as-card = you already have this card
title-row = a title or heading
extra-cells = it has { $found } cells where the others have { $expected }; put quotes round a cell that holds the separator
only-this-deck = Study only this deck
file-too-big = That file is over { $limit } MB, so I didn't read it. Please split it.
too-many-rows = That file has more than { $limit } rows, so nothing was imported. Please split it.
not-a-table = I can't read that kind of file. Save it as .xlsx, .docx, CSV or text, or export it from Anki as .apkg.
bad-encoding = Line { $line } has bytes that aren't text in the file's encoding. Please save it again as UTF-8.
empty-file = That file is empty.
one-column = I found only one column. Each row needs a text and a meaning, with a comma, semicolon or tab between them.
download-failed = I couldn't download that. Please send it again.
cannot-read = I can't read { $name }: { $reason }.
exported =
    Exported { $count } { $count ->
        [one] card
       *[other] cards
    }, with your progress.
only-a-header = That file has a header and no rows below it.
missing-column = The header on line { $line } has no “{ $name }” column, so nothing was imported.
package-broken = That file is damaged or cut short, so nothing was imported. Please export it again.
unpacks-too-big = That file unpacks to over { $limit } MB, so nothing was imported. Export one deck at a time, or without media.
too-many-reviews = That file has more than { $limit } reviews, so nothing was imported. Export one deck at a time.
sheet-skipped = the sheet “{ $name }” has no cards
line-updated = Line { $line } updated: { $text }
imported-updates = { $count } updated from Anki.
imported-answers = { $count } earlier { $count ->
        [one] answer
       *[other] answers
    } carried over.
ask-columns = Which column is the text to learn, and which is its meaning? Give two numbers, such as 1 3.
bad-columns = I need two different columns, from 1 to { $most }: the text's, then the meaning's.
columns-option = Nothing was imported. Run it again with --columns, such as --columns 1,3.
looks-like-a-list = That looks like a list of cards. Shall I import it?
archive-imported = The archive is in: { $count } { $count ->
        [one] card was
       *[other] cards were
    } added or brought up to date, with your settings, notes and memories.
archive-too-new = That archive is from a newer Mynah, so nothing was imported. Upgrade this one first.
archive-broken = That archive is damaged ({ $where }), so nothing was imported.
export-csv = As CSV
export-apkg = For Anki
export-json = Complete archive
export-too-big = That file would be over the { $limit } MB that I can send here. Whoever runs this bot can make it with “mynah export”.
line-too-long = Line { $line } has more than { $limit } characters. Put each card on a line of its own.
disk-full = The server's disk is full, so nothing was imported. Please tell whoever runs this bot, and send the file again later.

card-edited = { $text } · { $field }: { $value }
tool-add_card = Add a card
tool-edit_card = Edit a card
argument-meaning = Meaning
argument-tags = Tags
argument-situation = Situation
argument-field = Field
argument-value = New value
could-not-fill = Your model couldn't fill that in. Please send /add { $text } | its meaning.
ask-languages = Which two languages are they, the text's first? For example: Spanish English.
language-pair = { $text } → { $meaning }
other-languages = Other languages
field-reading = Reading
field-solution = Solution
read-cards = I read { $count } { $count ->
        [one] card.
       *[other] cards.
    }
left-out-lines = { $count } { $count ->
        [one] line is
       *[other] lines are
    } left out, and the report will say why.
guess-encoding = The file isn't in UTF-8, so I read it as { $encoding }. If the characters look wrong, save it as UTF-8.
guess-wrapped = I cut each entry into word, phonetics and senses, and joined the lines that run on.
guess-entries = I cut each line into word, phonetics and senses.
guess-commas = I cut the lines at their punctuation, though they may be whole sentences.
guess-side-by-side = I took the further columns for more of the same list.
guess-turned-round = A few lines have the Chinese first, so I turned them round.
guess-header = I took the first row for a header.
guess-dictionary = Words with no meaning in the file got one from the dictionary, which may not be the sense that you want.
guess-languages = I can't be sure of the languages from the letters. My guess: { $languages }.
is-it-read-rightly = Is that right? Nothing is imported until you say so.
import-them = Yes, import
import-declined = Nothing was imported. A table with a header such as “word, meaning” is always read as it stands.
yes-option = Nothing was imported. If those cards are right, run it again with --yes.
languages-option = To name the languages yourself, use --languages, such as --languages es,en.
is-running-text = That is running text, and no list of cards.
running-text-option = That is running text, and no list of cards, so nothing was imported. To pick phrases from it, send it to the bot, or use /file in “mynah chat”.
outside-table = outside the table
no-colons = no :: in it
broken-row = its first cell is the end of another row
no-entry = “{ $word }” is not in the dictionary
not-english-word = “{ $word }” isn't English, and I have no other dictionary
not-xml = The XML is broken at line { $line }, so nothing was imported. Please export it again.
studied-as-words = This is a word list, so you'll study it with /words.
undo-import = ↩️ Undo the import
undo-an-import = Undo an import
ask-which-import = Which import shall I take back?
no-import-to-undo = There's no such import to undo. One can be undone once, within 30 days.
undo-loses-answers = Since “{ $name }” was imported, you've answered { $count } of its cards. Undoing it deletes those answers too.
undo-anyway = Undo it anyway
undo-option = To go ahead, add --yes.
import-undone = The import of “{ $name }” is undone: its { $count } new { $count ->
        [one] card is
       *[other] cards are
    } gone, and what it changed is as it was.
deck-options = ⚙️ How to study
ask-which-deck = Which deck?
deck-is-studied = Answers: { $manner }
    Direction: { $direction }
manner-usual = Type or say; flip long ones
manner-typed = Always type or say
manner-flip = Flip and rate
manner-words = Word rounds
direction-usual = As each card says
direction-both = Both ways
direction-one = Only { $shown } → { $asked }
side-text = front
side-meaning = back
change-languages = Change the languages
ask-deck-languages = Which language is “{ $text }” in, and which “{ $meaning }”? For example: Spanish English.
all-decks = All decks
not-a-word-deck = Word rounds are for words and short phrases with a translation, and this deck has other cards.
not-yours-to-change = Only the deck's owner can change its languages.
exam-decks = 🎓 Exam words
ask-exam = Which exam? Its words come commonest first, from ECDICT.
exam-cet4 = CET-4
exam-cet6 = CET-6
exam-ky = Postgraduate entrance (考研)
exam-ielts = IELTS
exam-toefl = TOEFL
no-ecdict = Send me your exam's word list as a file, and I'll make a deck of it: a list of only the words will do. For ready-made CET-4, CET-6, 考研, IELTS and TOEFL decks, whoever runs this bot can run “mynah fetch --ecdict”.
no-exam-words = This server's copy of ECDICT has no words for that exam.
guess-questions = I took each question as the front of a card, and the answer below it as the back.
only-foreign-words = These words have no meanings, and my dictionary knows only English words. Please put a meaning after each.
