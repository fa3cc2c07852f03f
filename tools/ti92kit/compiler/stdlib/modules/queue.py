"""`queue`, for one thread."""

import collections
import heapq
import queue
from typing import Any

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(queue.Queue)
class Queue:
    queue: Any

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self._init(maxsize)

    @classmethod
    def _from(cls, original: Any) -> Any:
        made = cls(original.maxsize)
        made.queue = original.queue
        return made

    def _init(self, maxsize: int) -> None:
        self.queue = collections.deque()

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def _qsize(self) -> int:
        return len(self.queue)

    def qsize(self) -> int:
        return self._qsize()

    def empty(self) -> bool:
        return not self._qsize()

    def full(self) -> bool:
        return 0 < self.maxsize <= self._qsize()

    def put(self, item: Any, block: bool = True, timeout: Any = None) -> None:
        if 0 < self.maxsize <= self._qsize():
            if block and timeout is None:
                cannot("wait for room in a queue")
            raise queue.Full
        self._put(item)

    def get(self, block: bool = True, timeout: Any = None) -> Any:
        if not self._qsize():
            if block and timeout is None:
                cannot("wait for an empty queue")
            raise queue.Empty
        return self._get()

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)


@stands_for(queue.LifoQueue)
class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


@stands_for(queue.PriorityQueue)
class PriorityQueue(LifoQueue):
    def _put(self, item: Any) -> None:
        heapq.heappush(self.queue, item)

    def _get(self) -> Any:
        return heapq.heappop(self.queue)
