"""A rebuild after editing one chapter, beside a full build."""

import tempfile
from itertools import product
from pathlib import Path

from benchmarks.copies import build, copy_book
from benchmarks.table import Row, markdown

EDITED = ["02-conjugate-prior", "08-checking-the-model", "12-mcmc", "13-customers"]
# What is added to the chapter, and what must then be on its page.
EDITS = {
    "words": ("This sentence is new.", "This sentence is new."),
    "code": ("```{code-cell}\nprint(123 * 4567)\n```", str(123 * 4567)),
}


def run() -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        copy_book(folder := Path(name))
        full = build(folder)
        for (kind, (added, shown)), chapter in product(EDITS.items(), EDITED):
            source = folder / "chapters" / f"{chapter}.md"
            text = source.read_text(encoding="utf-8")
            source.write_text(text.replace("## Summary\n", f"## Summary\n\n{added}\n"), "utf-8")
            again = build(folder)
            page = folder / "_build" / "html" / "chapters" / f"{chapter}.html"
            if shown not in page.read_text(encoding="utf-8"):
                raise AssertionError(f"the edit did not reach {page.name}")
            rows.append(
                Row(
                    work=f"A rebuild after editing {kind}",
                    size=f"chapter {int(chapter[:2])}",
                    peer="a full build",
                    ours=again,
                    theirs=full,
                    unit="s",
                    target=8,
                )
            )
    return rows


if __name__ == "__main__":
    print(markdown(run()))
