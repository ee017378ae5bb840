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
too-long = it is longer than { $limit } characters
too-many-lines = That's more than { $limit } lines, so I added none. Please send it as a file.
bad-languages = Send two language codes, the text's first: en-zh.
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
