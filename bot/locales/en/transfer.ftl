how-to-import = Send me an Anki deck (.apkg, .colpkg or text), a Quizlet export, an Excel, CSV or TSV file, or a Mynah archive: up to 20 MB and 100,000 rows. Or paste a list after /import, one card on each line.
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
not-a-table = I can't read that kind of file. Save it as .xlsx, CSV or TSV, or export it from Anki as .apkg.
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
