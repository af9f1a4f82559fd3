"""Hierarchical models for many proportions, rates or estimates, fitted without MCMC.

Each group's own parameter is integrated out by conjugacy. That leaves two hyperparameters, a
mean and a spread, whose posterior is integrated on a grid by `grid.integrate`.

`log_hyperprior` is optional. It takes arrays, in the order named, and returns a log density in
those parameters, up to a constant and with -inf where it is zero. It may be improper, but an
improper posterior raises ValueError. It should be smooth inside its limits: the search for the
posterior can miss a narrow second peak far from the data.

The default hyperpriors take their scale from the data, so a change of unit changes nothing else.
"""

from numpy.typing import ArrayLike

from bayeslib import inputs
from bayeslib.hierarchical.beta_binomial import BetaBinomialGroups
from bayeslib.hierarchical.family import LogHyperprior
from bayeslib.hierarchical.fit import Fit, Joint
from bayeslib.hierarchical.gamma_poisson import GammaPoissonGroups
from bayeslib.hierarchical.new_group import NewGroup
from bayeslib.hierarchical.normal_normal import NormalNormalGroups

__all__ = ["Fit", "Joint", "NewGroup", "binomial", "normal", "poisson"]


def binomial(
    *, successes: ArrayLike, trials: ArrayLike, log_hyperprior: LogHyperprior | None = None
) -> Fit:
    """y_j ~ Binomial(n_j, theta_j) and theta_j ~ Beta(a, b), with `log_hyperprior(a, b)`.

    By default the spread sqrt(1/a + 1/b) is half-Cauchy(1). The odds a/b, divided by the pooled
    odds (Σy + ½) / (Σ(n − y) + ½), have density 1 / (1 + x)². Each of those two totals is
    raised to 3 if it is less.

    >>> binomial(successes=[0, 3, 9], trials=[20, 20, 40]).group_means().round(2)
    array([0.06, 0.15, 0.2 ])
    """
    family = BetaBinomialGroups(*inputs.successes_in_trials(successes, trials))
    return Fit.of(family, log_hyperprior, columns=(successes, trials))


def poisson(
    *, counts: ArrayLike, exposure: ArrayLike = 1, log_hyperprior: LogHyperprior | None = None
) -> Fit:
    """y_j ~ Poisson(t_j theta_j), theta_j ~ Gamma(shape, rate), with `log_hyperprior(shape, rate)`.

    By default the spread 1 / sqrt(shape) is half-Cauchy(1). The mean shape/rate, divided by the
    pooled rate (Σy + ½) / Σt, has density 1 / (1 + x)². Σy + ½ is raised to 3 if it is less.
    """
    family = GammaPoissonGroups(*inputs.counts_in_exposure(counts, exposure))
    return Fit.of(family, log_hyperprior, columns=(counts, exposure))


def normal(
    *, estimates: ArrayLike, standard_errors: ArrayLike, log_hyperprior: LogHyperprior | None = None
) -> Fit:
    """y_j ~ Normal(theta_j, se_j²) and theta_j ~ Normal(mu, tau²), with `log_hyperprior(mu, tau)`.

    By default mu is flat, and tau is half-Cauchy with scale sqrt(var(y) + median(se)²), where
    var(y) divides by the number of groups.
    """
    y = inputs.reals("estimates", estimates)
    se = inputs.positives("standard_errors", standard_errors)
    inputs.same_rows(estimates=estimates, standard_errors=standard_errors)
    return Fit.of(NormalNormalGroups(y, se), log_hyperprior, columns=(estimates, standard_errors))
