"""The hierarchical models as nutpie and JAGS run them, under the same hyperpriors as ours.

Each runner returns draws shaped (chain, draw) and the CPU seconds that warm-up and sampling
took. Compiling is left out, and so is nutpie's conversion of its draws for ArviZ.
"""

import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import nutpie
import pymc as pm

from bayeslib.hierarchical.family import centring
from bayeslib.inputs import Floats
from bayeslib.mcmc import Draws
from benchmarks.pymc_schools import schools_model

CHAINS, DRAWS, JAGS_WARMUP = 4, 1000, 300

_DEFAULT_PRIOR = "u ~ dlogis(0, 1)\nspread ~ dt(0, 1, 1) T(0,)\n"
JAGS_MODELS = {
    "binomial": _DEFAULT_PRIOR
    + """a <- (1 + pooled * exp(u)) / spread^2
b <- a / (pooled * exp(u))
for (j in 1:J) { theta[j] ~ dbeta(a, b)
  y[j] ~ dbin(theta[j], size[j]) }""",
    "poisson": _DEFAULT_PRIOR
    + """shape <- 1 / spread^2
rate <- shape / (pooled * exp(u))
for (j in 1:J) { theta[j] ~ dgamma(shape, rate)
  y[j] ~ dpois(theta[j] * size[j]) }""",
    "normal": """mu ~ dnorm(0, 1 / 25)
tau ~ dt(0, 1 / 25, 1) T(0,)
for (j in 1:J) { z[j] ~ dnorm(0, 1)
  theta[j] <- mu + tau * z[j]
  y[j] ~ dnorm(theta[j], 1 / size[j]^2) }""",
}


def pooled(model: str, y: Floats, size: Floats) -> float:
    """The pooled odds or rate that centres the default hyperprior."""
    return centring(y) / (centring(size - y) if model == "binomial" else size.sum())


def pymc_model(model: str, y: Floats, size: Floats) -> pm.Model:
    """The schools non-centred; otherwise the groups integrated out and equal rows merged."""
    if model == "normal":
        return schools_model(y, size)
    (ys, sizes), repeats = np.unique([y, size], axis=1, return_counts=True)
    with pm.Model() as built:
        centre = pooled(model, y, size) * pm.math.exp(pm.Logistic("u", mu=0, s=1))
        spread = pm.HalfCauchy("spread", beta=1)
        if model == "binomial":
            a = pm.Deterministic("a", (1 + centre) / spread**2)
            b = pm.Deterministic("b", a / centre)
            marginal = pm.BetaBinomial.dist(n=sizes.astype(int), alpha=a, beta=b)
        else:
            shape = pm.Deterministic("shape", spread**-2)
            pm.Deterministic("rate", shape / centre)
            marginal = pm.NegativeBinomial.dist(mu=centre * sizes, alpha=shape)
        pm.Potential("y", (repeats * pm.logp(marginal, ys.astype(int))).sum())
    return built


def run_nutpie(
    model: str, y: Floats, size: Floats, names: tuple[str, str], raw: bool = True
) -> tuple[Draws, float]:
    """nutpie with its default tuning: the best time of three identical runs.

    `raw` leaves out the time that a user's call spends turning the trace into arrays.
    """
    compiled = nutpie.compile_pymc_model(pymc_model(model, y, size))
    settings: dict[str, Any] = {"draws": DRAWS, "chains": CHAINS, "cores": 1, "seed": 1}
    posterior = nutpie.sample(compiled, progress_bar=False, **settings).posterior
    seconds = []
    for _ in range(3):
        start = time.process_time()
        nutpie.sample(compiled, progress_bar=False, return_raw_trace=raw, **settings)
        seconds.append(time.process_time() - start)
    kept = [*names, "theta"] if model == "normal" else names
    return {name: posterior[name].to_numpy() for name in kept}, min(seconds)


def run_jags(model: str, y: Floats, size: Floats, names: tuple[str, str]) -> tuple[Draws, float]:
    """JAGS samples the groups too, by conjugacy where it can. Only the hyperparameters are kept."""
    data = {"y": y, "size": size, "J": y.size}
    start = {"mu": 0, "tau": 5}
    if model != "normal":
        data["pooled"], start = pooled(model, y, size), {"u": 0, "spread": 1}
    chains = range(1, CHAINS + 1)
    setup = ['model in "model.bug"', 'data in "data.R"', f"compile, nchains({CHAINS})"]
    setup += [*(f'parameters in "start{c}.R", chain({c})' for c in chains), "initialize"]
    sampling = [f"update {JAGS_WARMUP}", *(f"monitor {name}" for name in names), f"update {DRAWS}"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "model.bug").write_text(f"model {{\n{JAGS_MODELS[model]}\n}}\n")
        (folder / "data.R").write_text(_as_r(data))
        for c in chains:
            seed = f'".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- {c}\n'
            (folder / f"start{c}.R").write_text(_as_r(start) + seed)
        seconds = _jags(folder, [*setup, *sampling, "coda *"]) - _jags(folder, setup)
        order = (folder / "CODAindex.txt").read_text().split()[::3]
        values = np.array([np.loadtxt(folder / f"CODAchain{c}.txt")[:, 1] for c in chains])
    return dict(zip(order, np.split(values, len(order), axis=1), strict=True)), seconds


def _jags(folder: Path, commands: list[str]) -> float:
    (folder / "run.cmd").write_text("\n".join([*commands, "exit\n"]))
    before = _child_seconds()
    subprocess.run(["jags", "run.cmd"], cwd=folder, check=True, capture_output=True)
    return _child_seconds() - before


def _child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _as_r(values: dict[str, Any]) -> str:
    return "".join(
        f'"{name}" <- c({", ".join(map(str, np.ravel(value).tolist()))})\n'
        for name, value in values.items()
    )
