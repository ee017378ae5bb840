ask-slot =
    { $slot }
    Fill the gap with something from your own life. It isn't scored.
slot-saved = Saved with the card:
slot-corrected = Saved with the card, corrected:
slot-not-saved = Something looks wrong here, so I haven't saved it yet:
slot-needs-english = Not saved yet: the sentence should be in English.
slot-again = Write it again
keep-mine = Keep mine as typed

no-feedback = Your model gave no feedback this time.
ask-own-sentence = Write a sentence of your own with “{ $text }”.
