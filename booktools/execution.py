"""How a build runs: any warning stops it, and nothing out of date survives it."""

import gc
import hashlib
import os
import shutil
import sysconfig
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from myst_nb.core import execute
from myst_nb.core.execute.inline import ModifiedNotebookClient
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from booktools.answers import RememberingClient

HERE = Path(__file__).parent
# What a page's kernel imports from this project.
IN_KERNEL = ["bayeslib/**/*", "booktools/kernel/*", "booktools/values.py"]


def fingerprint(*patterns: str) -> str:
    """A hash of some of the project's files, and of the names and versions of what is installed."""
    installed = Path(sysconfig.get_path("purelib")).glob("*.dist-info")
    digest = hashlib.sha256(repr(sorted(installed)).encode())
    for path in sorted(path for pattern in patterns for path in HERE.parent.glob(pattern)):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


class EncryptedKernel(AsyncKernelManager):
    """Without encryption, each page's kernel prints a warning as it starts."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(transport_encryption="auto", **settings)


def prepare(app: Sphinx, config: Config) -> None:
    app.warningiserror = True
    config.code_fingerprint = fingerprint("bayeslib/**/*", "booktools/**/*")
    gc.set_threshold(200_000)  # parsed pages are millions of small objects, and nearly all are kept
    ModifiedNotebookClient.kernel_manager_class = EncryptedKernel
    os.environ["PYTHONSTARTUP"] = str(HERE / "kernel" / "startup.py")  # each page's kernel runs it


def remember_answers(app: Sphinx) -> None:
    folder = Path(app.doctreedir, "answers")
    if app.fresh_env_used:  # as with --all
        shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    RememberingClient.folder, RememberingClient.code = folder, fingerprint(*IN_KERNEL)
    vars(execute)["NotebookClientInline"] = RememberingClient


def pages_with_doubtful_links(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """When a label or a title changes, every page is written again, so its links are checked."""
    titles = {name: title.astext() for name, title in env.titles.items()}
    targets = dict(env.domaindata["std"]["anonlabels"]), titles
    before, env.domaindata["book-targets"] = env.domaindata.get("book-targets"), {"all": targets}
    return [] if before == {"all": targets} else sorted(env.found_docs)


def setup(app: Sphinx) -> None:
    app.add_config_value("code_fingerprint", "", "env")
    if "comments_config" not in app.config:  # Jupyter Book sets it, even with comments left out
        app.add_config_value("comments_config", {}, "")
    app.connect("config-inited", prepare)
    app.connect("builder-inited", remember_answers)
    app.connect("env-updated", pages_with_doubtful_links)
