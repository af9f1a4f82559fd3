"""One move of each sampler, from a state to the next. Neither changes the state it is given."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

Position: TypeAlias = Mapping[str, Any]
LogDensity: TypeAlias = Callable[..., Any]
Conditionals: TypeAlias = Mapping[str, Callable[[Position, Generator], Any]]


class State(NamedTuple):
    """Where a Metropolis chain stands, the log density there, and the move it last weighed."""

    position: Position
    log_p: float
    proposal: Position
    accepted: bool


def metropolis_step(
    state: State, log_density: LogDensity, step_size: Position, rng: Generator
) -> State:
    """Propose a point nearby. Go there with probability min(1, density ratio)."""
    here = state.position
    proposal = {name: rng.normal(here[name], step_size[name]) for name in here}
    log_p = log_density(**proposal)
    if np.log(rng.uniform()) < log_p - state.log_p:
        return State(proposal, log_p, proposal, accepted=True)
    return State(here, state.log_p, proposal, accepted=False)


def gibbs_sweep(position: Position, conditionals: Conditionals, rng: Generator) -> Position:
    """Redraw each parameter in turn, given the newest values of all the others."""
    position = dict(position)
    for name, draw in conditionals.items():
        position[name] = draw(position, rng)
    return position
