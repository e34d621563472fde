"""A language model's probabilities for options, from the log-probabilities of their letters."""

import numpy as np

from scoring.arrays import Floats, Numbers
from scoring.correcting.rows import log_softmax


def normalised(log_probabilities: Numbers) -> Floats:
    """The softmax: each option's share of what the options got together.

    >>> normalised(np.log([0.3, 0.1])).round(2).tolist()
    [0.75, 0.25]
    """
    return np.asarray(np.exp(log_softmax(np.array([log_probabilities], float)))[0])


def pmi(with_question: Numbers, without: Numbers) -> Floats:
    """Domain-conditional PMI (Holtzman et al., 2021), which takes out a liking for one letter.

    It is the softmax of ln P(option | question) - ln P(option | a premise with no question).

    >>> pmi(np.log([0.6, 0.4]), np.log([0.8, 0.2])).round(4).tolist()
    [0.2727, 0.7273]
    """
    return normalised(np.asarray(with_question, float) - np.asarray(without, float))
