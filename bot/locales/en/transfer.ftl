how-to-import = Send me a CSV or TSV file with one column for the text and one for its meaning. Up to 20 MB and 100,000 rows.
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
not-a-table = That isn't a text file. In your spreadsheet or flashcard app, save it as CSV or TSV first.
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
