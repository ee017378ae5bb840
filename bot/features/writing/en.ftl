ask-slot =
    { $slot }
    Fill the gap with something from your own life. It isn't scored.
slot-saved = Saved with the card:

no-feedback = Your model gave no feedback this time.
