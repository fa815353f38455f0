"""Who reads the parts of a table: this process, or a Dask cluster."""

import logging
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from pcagui.study.streaming import UnlearntError
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted, shortened
from pcagui.version import __version__

Item = TypeVar("Item")
Result = TypeVar("Result")
CONNECT_SECONDS = 5.0
IDLE_SECONDS = 5.0
"""After this long with no result, we look whether there is any worker."""


class Workers:
    """This process alone."""

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], names: Sequence[Text]
    ) -> Iterator[Result]:
        """In the order of the items, each of which has a name for errors."""
        return map(work, items)


class Cluster(Workers):
    """It connects when it is first given work. Dask runs again whatever a lost worker had."""

    def __init__(self, address: str, tell: Callable[[Message], None]) -> None:
        self._address = address
        self._tell = tell
        self._client: Any = None
        self._has_told = False

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], names: Sequence[Text]
    ) -> Iterator[Result]:
        self._client = client = self._client or _connected(self._address)
        futures: deque[Any] = deque()
        try:
            with self._reported(names[0]), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                # As a result, the job goes once to each worker. Scattered, it would die with one.
                job = client.submit(_Job(work).itself, pure=False)
                futures += client.map(_Job.run, [job] * len(items), items, pure=False)
            for name in names:
                with self._reported(name):
                    result = self._awaited(futures[0])
                futures.popleft().release()
                if isinstance(result, Exception):
                    raise result
                yield result
        finally:
            for future in futures:  # The scheduler drops a task that nobody wants.
                future.release()

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _awaited(self, future: Any) -> Any:
        while True:
            try:
                return future.result(IDLE_SECONDS)
            except TimeoutError:
                if future.status == "error":
                    raise
            if not (self._has_told or self._client.nthreads()):
                self._has_told = True
                self._tell(message("The cluster has no workers. Waiting for one to join."))

    @contextmanager
    def _reported(self, name: Text) -> Iterator[None]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            problem = message(
                "Each worker that took on {file} died. They may have too little memory.", file=name
            )
            raise InputError(problem) from error
        except Exception as error:
            is_lost = isinstance(error, CancelledError | OSError)
            if is_lost or self._client.status != "running":
                problem = message(
                    "The connection to the cluster at {address} was lost.", address=self._address
                )
            else:
                problem = message(
                    "The cluster failed on {file} ({reason}). Its scheduler and workers all need "
                    "pcagui {version}, and the same Python and Dask as here.",
                    file=name,
                    reason=_reason(error),
                    version=__version__,
                )
            raise InputError(problem) from error


class _Job:
    """Dask would search a function's arguments for tasks, but leaves this as it is."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work
        self._version = __version__

    def itself(self) -> "_Job":
        return self

    def run(self, item: object) -> Any:
        """A refusal is given back and not raised, or it would be logged as a failure."""
        if self._version != __version__:
            problem = message(
                "A worker has pcagui {theirs}, and this is {ours}. Install the same on all.",
                theirs=__version__,
                ours=self._version,
            )
            return InputError(problem)
        try:
            return self._work(item)
        except InputError as error:  # A subclass may not survive being pickled.
            return InputError(error.message, *error.remedies)
        except UnlearntError as error:
            return UnlearntError(error.index)
        except MemoryError:
            return InputError(message("A worker has too little free memory for this table."))


def _connected(address: str) -> Any:
    try:
        import dask
        import distributed
    except ImportError:
        problem = message(
            'A cluster needs Dask. In the source folder, run: pip install ".[cluster]"'
        )
        raise InputError(problem) from None
    if not address.strip():
        raise InputError(message("A scheduler needs an address, like tcp://host:8786."))
    # We say what went wrong, in place of its tracebacks.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    key = "distributed.comm.timeouts.connect"
    seconds = dask.config.get(key, CONNECT_SECONDS, config=dask.config.collect())
    try:
        _require_answer(address, dask.utils.parse_timedelta(seconds))
        return distributed.Client(address, timeout=seconds, set_as_default=False)
    except (OSError, AssertionError) as error:
        problem = message("No Dask scheduler answers at {address}.", address=address)
        raise InputError(problem) from error
    except Exception as error:
        problem = message(
            "Cannot use {address} as a scheduler ({reason}). An address is like tcp://host:8786.",
            address=quoted(address),
            reason=_reason(error),
        )
        raise InputError(problem) from error


def _require_answer(address: str, seconds: float) -> None:
    """A client would wait for ever on a port that accepts it and then says nothing."""
    import asyncio

    from distributed import Security, rpc

    async def ask() -> None:
        arguments = Security().get_connection_args("client")
        async with rpc(address, timeout=seconds, connection_args=arguments) as server:
            if (await asyncio.wait_for(server.identity(), seconds))["type"] != "Scheduler":
                raise ConnectionError

    asyncio.run(ask())


def _reason(error: BaseException) -> str:
    cause = error.__cause__ or error
    return shortened(" ".join(f"{type(cause).__name__}: {cause}".split()), 200)
