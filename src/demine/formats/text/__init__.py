"""All reading of text. `forms` has the formats, and `reader` reads whatever is left, in steps:

- `lines` splits the text, and `dressing.markup` undoes what chats and Markdown did to it.
- `header` looks for a header. Plain rows under one go straight to the last step.
- `grid` takes off drawings, brackets and frames (`dressing`), and `totals` reads the prose.
- `rows` picks the board's lines by their `shape`. Then labels, blanks and edges are dealt with.
- `mines` recognises a grid that shows every mine. In any other, `meanings` gives each mark a code.

People's posts have no end of forms, so the reader follows three general rules:

1. Every line is accounted for. A line that is skipped must not look like part of a board, and a
   line that is kept must be spelt and spaced as the other rows are (`rows`).
2. The game's rules choose the meaning of marks (`meanings`).
3. If two readings remain, claim only what holds in both. Where neither is the weaker, refuse, and
   name the choice. So a number that may not be the total is only offered (`totals`).

A *mark* is the character that stands for a cell. *Dressing* is what a post puts round the cells.
In the examples, ` / ` stands for a line break.
"""
