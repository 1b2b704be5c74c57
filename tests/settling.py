"""Waiting for the bot on SimCord to finish its work.

SimCord wraps every callback and inspects every task at each turn of the event loop, which costs about as
much as the bot's own work. This applies the same test of a task, but only once the loop has nothing to run.
"""

import asyncio
import time
from contextlib import contextmanager
from unittest.mock import patch

from simcord import Env, _dpy_internals, _runtime, _settlement


async def _settle(env, *, _deadline=None, **_):
    loop = env._loop
    # Not the 5 s that SimCord gives a start, which a worker process can overrun on a busy machine.
    deadline = _deadline or loop.time() + env.settle_timeout
    while True:
        advancing = env._real_advance_task or env._advance_task
        if advancing and advancing is not asyncio.current_task():
            await asyncio.wait([advancing])
            if env._real_advance_task is advancing:
                env._real_advance_task = None
            advancing.result()
        elif loop._ready and loop.time() < deadline:
            await asyncio.sleep(0)
        elif not await _wait_for_work(env, deadline):
            return


async def _wait_for_work(env, deadline):
    """Run the timers that are due, or wait for a thread, a process or a short timer. False if all is done."""
    state = env._settlement_state()
    timers = [
        timer
        for timer in _settlement._active_callbacks(state)
        if not _settlement._callback_is_parked(state, timer, deadline)
    ]
    tasks = _settlement._owned_tasks(state)
    busy = [task for task in tasks if not _is_parked(state, task, deadline)]
    if not (busy or timers or state.work.executors or env._loop._ready):
        return False
    if env._loop.time() >= deadline:
        raise TimeoutError(
            _settlement._settle_timeout_message(state, busy, tasks, env.settle_timeout, timers)
        )
    if any(timer.when <= state.virtual_time for timer in timers):
        _settlement._run_due_virtual_callbacks(state, deadline)
    elif awaited := [*filter(None, (task._fut_waiter for task in busy)), *state.work.executors]:
        await asyncio.wait(awaited, timeout=0.02, return_when=asyncio.FIRST_COMPLETED)
    else:
        await asyncio.sleep(0.001)
    return True


def _is_parked(state, task, deadline):
    """The commonest reason comes first."""
    sleeping = _settlement._is_virtual_sleep_waiter(state, task._fut_waiter, deadline)
    return sleeping or _settlement._is_parked(state, task, deadline)


def _leave_callbacks_unwrapped(env, _acquire=_runtime._acquire_executor_hooks):
    """In place of SimCord's first step after it has hooked the loop. Tasks and timers stay hooked."""
    loop, originals = env._loop, env._runtime

    def record_error(loop, context):
        """As the wrapper would, so that a callback that raises fails the test."""
        if "handle" in context:
            env._record_error(context["exception"])
        loop.default_exception_handler(context)

    loop.call_soon, loop.call_soon_threadsafe = originals.call_soon, originals.call_soon_threadsafe
    loop.set_exception_handler(record_error)
    _acquire(env)


def _monotonic(_real=time.monotonic):
    """SimCord's, less an import statement at each call."""
    env = _runtime._selected_env(driver=False)
    return env._virtual_time if env else _real()


@contextmanager
def quick_settling():
    with (
        patch.object(Env, "_settle_internal", _settle),
        patch.object(_runtime, "_acquire_executor_hooks", _leave_callbacks_unwrapped),
        patch.object(_dpy_internals, "_clock_monotonic", _monotonic),
    ):
        yield
