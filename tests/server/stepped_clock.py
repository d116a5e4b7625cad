"""`spurv` with a system clock that SIGUSR1 sets back an hour, and SIGUSR2 forward."""

import runpy
import signal
import time

if __name__ == "__main__":
    steps, true_time = [], time.time
    time.time = lambda: true_time() + sum(steps)
    signal.signal(signal.SIGUSR1, lambda *_: steps.append(-3600))
    signal.signal(signal.SIGUSR2, lambda *_: steps.append(3600))
    runpy.run_module("spurv", run_name="__main__")
