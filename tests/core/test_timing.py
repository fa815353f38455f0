"""The race, on a clock that only its jobs advance."""

from itertools import chain, repeat

import pytest

from pcagui.core import timing


@pytest.fixture
def job(monkeypatch):
    """Makes a job that takes these seconds in turn, and then the last for ever."""
    now = [0.0]
    monkeypatch.setattr(timing, "CLOCK", lambda: now[0])

    def make(name, log, *seconds):
        costs = chain(seconds, repeat(seconds[-1]))

        def run():
            now[0] += next(costs)
            log.append(name)
            return name

        return run

    return make


def test_a_slow_spell_does_not_change_the_order(job):
    log = []
    jobs = [job("quick", log, 0.02, 0.001), job("slow", log, 0.003)]
    results, seconds = timing.race(jobs, 2, lambda share: None)
    assert (results, log) == (["quick", "slow"], ["quick", "slow", "slow", "quick"])
    assert seconds == pytest.approx([0.001, 0.003])


def test_a_long_job_runs_once_and_costs_the_others_no_repeats(job):
    log = []
    timing.race([job("long", log, 5), job("quick", log, 0.001)], 4, lambda share: None)
    assert log == ["long", *["quick"] * 4]
