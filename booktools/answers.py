"""A page whose words have changed, but not its code, is built without starting a kernel.

A page asks its kernel for one thing after another: a cell's output, a number for the text. While
its cells are unchanged and it asks what it asked last time, it gets the same answers. At the first
new question a kernel starts, and is asked everything from the top.
"""

import hashlib
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import nbformat
from myst_nb.core.execute.inline import NotebookClientInline


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class RememberingClient(NotebookClientInline):
    folder: ClassVar[Path]  # holds a file of answers for each page
    code: ClassVar[str]  # the fingerprint of all that the kernel imports

    def start_client(self) -> None:
        self.file = self.folder / f"{_digest(str(self.path))}.json"
        self.before = json.loads(self.file.read_bytes()) if self.file.exists() else {}
        self.answers: dict[str, str] = {}
        self.history, self.running = self.code, False
        self.waiting: list[Callable[[], Any]] = []
        metadata, cells = self.notebook.metadata, self.notebook.cells
        code = [(cell.source, cell.metadata) for cell in cells if cell.cell_type == "code"]
        metadata["language_info"] = self._answer((metadata.kernelspec, code), self._start_kernel)

    def code_cell_outputs(self, cell_index: int) -> tuple[int | None, list[Any]]:
        place = sum(cell.cell_type == "code" for cell in self.notebook.cells[:cell_index])
        count, outputs = self._answer(place, partial(super().code_cell_outputs, cell_index))
        return count, outputs

    def eval_variable(self, name: str) -> list[Any]:
        return self._answer(name, partial(super().eval_variable, name))

    def finalise_client(self) -> None:
        """Pages hold no widgets, so there is no state of theirs to collect."""

    def close_client(self, *failure: Any) -> None:
        if self.running:
            super().close_client(*failure)
        if self.running and not any(failure):
            draft = self.file.with_suffix(".draft")  # a build may be stopped while it writes
            draft.write_text(json.dumps(self.answers), encoding="utf-8")
            draft.replace(self.file)

    def _start_kernel(self) -> Any:
        super().start_client()
        self.running = True
        return self.notebook.metadata["language_info"]

    def _answer(self, question: Any, ask: Callable[[], Any]) -> Any:
        self.history = _digest(self.history + repr(question))
        self.waiting.append(ask)
        if self.history in self.before:
            self.answers[self.history] = self.before[self.history]
        else:
            *_, answer = [ask() for ask in self.waiting]
            self.answers[self.history], self.waiting = json.dumps(answer), []
        return nbformat.from_dict(json.loads(self.answers[self.history]))
