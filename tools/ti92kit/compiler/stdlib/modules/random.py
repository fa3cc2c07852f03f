"""`random`: a cheap generator, until the program seeds it. From then on the numbers are CPython's own.

`_twister` is None in a program that never seeds, and never None in one that seeds at build time, so only one of the two
generators is linked. The methods of `Random` call the same functions, with themselves as `_source`.
"""

import math
import random
import sys
from collections.abc import Sequence
from typing import Any, Final

from ti92 import _primitives
from ti92kit.compiler.stdlib import calculator
from ti92kit.compiler.stdlib.arguments import MISSING, Index, Missing, cannot
from ti92kit.compiler.stdlib.failures import overflowed
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    is_basic,
    item,
    length,
    set_item,
    unsupported,
    wrapping_add,
    wrapping_shift,
)
from ti92kit.compiler.stdlib.lists import exchange
from ti92kit.compiler.stdlib.longs import Long, add, as_whole, low_word, product_and_sum, subtract, unsigned
from ti92kit.compiler.stdlib.modules.twister import Twister
from ti92kit.compiler.stdlib.registry import stands_for

_LARGEST: Final = 0x7FFFFFFF
_EVEN_DRAW: Final = 1 << 21  # `rand` has 31 bits, so up to here its numbers are as good as equally likely
_TRIES_INT: Final = sys.version_info < (3, 12)  # on a wrong argument, as the Python that builds the program does
_NORMAL_RATIO: Final = 4 * math.exp(-0.5) / math.sqrt(2.0)

_twister: Any = None
_state = 0  # of the cheap generator; 0 until its first use


def adopt(state: tuple[Any, ...] | None) -> None:
    """Start from CPython's `getstate()` if the build-time part seeded the generator. Each build calls this."""
    global _twister, _state
    _twister, _state = None, 0
    if state is not None:
        _twister = Twister()
        _twister._adopt(state)


def _cheap_bits() -> int:
    """31 bits from Marsaglia's xorshift, for the 68000. TI-BASIC has `rand`."""
    global _state
    if _state == 0:
        _state = _primitives.fresh_seed() + 1
        for _ in range(2):  # close seeds give close first numbers
            _next_bits()
    return _next_bits()


def _next_bits() -> int:
    global _state
    word = _state ^ wrapping_shift(_state, 13)
    word ^= word >> 17 & 0x7FFF
    _state = word ^ wrapping_shift(word, 5)
    return _state & _LARGEST


def _below(limit: Any, source: Any) -> Any:
    """From 0 up to, but not including, a limit of 1 or more."""
    twister = _twister if source is None else source
    if isinstance(limit, Long):
        return _below_long(limit, twister)
    if twister is not None:
        count = limit.bit_length()
        while True:
            number = _bits(count, twister)
            if number < limit:
                return number
    if is_basic():
        return (calculator.random_int(limit) - 1 if limit <= _EVEN_DRAW else _many_draws(limit)) % limit
    while True:
        bits = _cheap_bits()
        number = bits % limit
        if bits - number <= _LARGEST - limit + 1:
            return number


def _many_draws(limit: int) -> int:
    number, reach = 0, 1
    while reach < limit * 1024:  # so that no remainder is noticeably more likely
        number, reach = number * _EVEN_DRAW + calculator.random_int(_EVEN_DRAW), reach * _EVEN_DRAW
    return number


def _below_long(limit: Any, twister: Any) -> Any:
    while True:
        number, unit = 0, 1
        for left in range(limit.bit_length(), 0, -32):
            word = _cheap_bits() ^ wrapping_shift(_cheap_bits(), 16) if twister is None else twister._word()
            number = product_and_sum(unsigned(word) >> max(32 - left, 0), unit, number)
            unit = 0x100000000 * unit
        if number < limit:
            return number


def _bits(count: int, twister: Any) -> int:
    """Natively, the count is from 1 to 31."""
    if is_basic() and count > 31:
        low = twister._word() % 0x100000000
        return low if count == 32 else low + _bits(count - 32, twister) * 0x100000000
    return twister._top_bits() >> (31 - count)


def _whole(number: Any) -> Any:
    if isinstance(number, str) and _TRIES_INT:
        raise ValueError("non-integer argument for randrange()")
    if isinstance(number, float) and _TRIES_INT:
        if int(number) != number:
            raise ValueError("non-integer argument for randrange()")
        return int(number)
    return as_whole(number)


def _seed_key(seed: Any) -> list[int]:
    """The seed's words of 32 bits, lowest first."""
    if seed is None:
        return [_primitives.fresh_seed()]
    if isinstance(seed, float):
        return _seed_key(int(seed)) if seed == int(seed) else _hash_words(seed)
    if not isinstance(seed, (int, Long)):
        unsupported("a seed that is not a number", "seed with an int")
    number = abs(seed)
    if not is_basic() and isinstance(number, int):
        return [number]
    key = [low_word(number)]
    while number >= 0x100000000:
        number //= 0x100000000
        append(key, low_word(number))
    return key


def _hash_words(seed: float) -> list[int]:
    """CPython seeds with a float's hash: its value modulo 2**61 - 1, which turns its binary digits round 61 places."""
    if seed < 0.0:
        cannot("seed with a negative fraction")
    rest, place = math.frexp(seed)
    key = [0, 0]
    for _ in range(53):
        rest *= 2.0
        place = (place - 1) % 61
        if rest >= 1.0:
            rest -= 1.0
            key[place // 32] = wrapping_add(key[place // 32], wrapping_shift(1, place % 32))
    return key if key[1] else [key[0]]


@stands_for(random.seed)
def seed(a: Any = None) -> None:
    global _twister, _state
    if a is None:
        _state = 0
        twister = _twister
        if twister is not None:
            twister._seed(_seed_key(None))
    else:
        seeded = Twister()
        seeded._seed(_seed_key(a))
        _twister = seeded


@stands_for(random.random)
def fraction(*, _source: Any = None) -> float:
    twister = _twister if _source is None else _source
    if twister is None:
        return calculator.random_float() if is_basic() else _cheap_bits() / 2147483648.0
    high = twister._top_bits() >> 4
    return (high * 67108864.0 + (twister._top_bits() >> 5)) / 9007199254740992.0


@stands_for(random.getrandbits)
def getrandbits(k: Index, /, *, _source: Any = None) -> int:
    if k < 0:
        raise ValueError("number of bits must be non-negative")
    if k == 0:
        return 0
    twister = _twister if _source is None else _source
    if not is_basic() and k > 31:
        word = -1 if twister is None or k > 32 else twister._word()
        if word < 0:
            overflowed()
        return word
    if twister is not None:
        return _bits(k, twister)
    return _below(1 << k, None) if is_basic() else _cheap_bits() >> (31 - k)


@stands_for(random.randint)
def randint(a: Any, b: Any, *, _source: Any = None) -> int:
    return randrange(a, b + 1, _source=_source)


def wide_randint(a: Any, b: Any, source: Any) -> Any:
    """Where the 68000's ints hold both ends, but not `b + 1` or the count."""
    return add(_whole(a), randrange(add(subtract(b, _whole(a)), 1), _source=source))


@stands_for(random.randrange)
def randrange(start: Any, stop: Any = None, step: Any = MISSING, *, _source: Any = None) -> int:
    first = _whole(start)
    if stop is None:
        if not isinstance(step, Missing) and step != 1:
            raise TypeError("Missing a non-None stop argument")
        if first <= 0:
            raise ValueError("empty range for randrange()")
        return _below(first, _source)
    end = _whole(stop)
    if not isinstance(step, Missing) and step != 1:
        if step == 0:
            raise ValueError("zero step for randrange()")
        return first + _whole(step) * randrange(len(range(first, end, _whole(step))), _source=_source)
    if end <= first:
        raise ValueError("empty range for randrange() (" + str(first) + ", " + str(end) + ", " + str(end - first) + ")")
    drawn = _below(end - first, _source)
    return product_and_sum(first, 1, drawn) if isinstance(end, Long) else first + drawn


@stands_for(random.choice)
def choice(seq: Any, *, _source: Any = None) -> Any:
    if len(seq) == 0:
        raise IndexError("Cannot choose from an empty sequence")
    at = _below(len(seq), _source)
    return item(seq, at) if type(seq) is list or type(seq) is tuple else seq[at]


@stands_for(random.shuffle)
def shuffle(x: Any, *, _source: Any = None) -> None:
    for at in range(len(x) - 1, 0, -1):
        other = _below(at + 1, _source)
        if type(x) is list:
            exchange(x, at, other)
        else:
            x[at], x[other] = x[other], x[at]


@stands_for(random.sample)
def sample(population: Any, k: int, *, counts: Any = None, _source: Any = None) -> list[Any]:
    if not isinstance(population, Sequence):
        raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
    if counts is not None:
        totals = _running_totals(counts, len(population), "counts")
        places = sample(range(totals[-1]), k, _source=_source)
        return [population[_first_above(totals, place)] for place in places]
    size = len(population)
    if not 0 <= k <= size:
        raise ValueError("Sample larger than population or is negative")
    table = 0  # CPython chooses its method by the size of a set of k items
    if k > 5:
        table = 1
        while table < k * 3:
            table *= 4
    taken: list[int] = []
    if size <= 21 + table:
        pool = [at for at in range(size)]
        for left in range(size, size - k, -1):
            at = _below(left, _source)
            append(taken, item(pool, at))
            set_item(pool, at, item(pool, left - 1))
    while length(taken) < k:
        at = _below(size, _source)
        if at not in taken:
            append(taken, at)
    return [population[at] for at in taken]


def _running_totals(weights: Any, size: int, what: str) -> list[Any]:
    totals: list[Any] = []
    for weight in weights:
        append(totals, item(totals, length(totals) - 1) + weight if totals else weight)
    if length(totals) != size:
        raise ValueError("The number of " + what + " does not match the population")
    return totals


def _first_above(totals: Any, mark: Any) -> int:
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) // 2
        if mark < totals[middle]:
            high = middle
        else:
            low = middle + 1
    return low


@stands_for(random.choices)
def choices(
    population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1, _source: Any = None
) -> list[Any]:
    size = len(population)
    if cum_weights is None:
        if weights is None:
            return [population[int(fraction(_source=_source) * size)] for _ in range(k)]
        totals = _running_totals(weights, size, "weights")
    elif weights is not None:
        raise TypeError("Cannot specify both weights and cumulative weights")
    elif len(cum_weights) != size:
        raise ValueError("The number of weights does not match the population")
    else:
        totals = cum_weights
    total = totals[-1]
    if total <= 0:
        raise ValueError("Total of weights must be greater than zero")
    if isinstance(total, float) and total - total != 0.0:
        raise ValueError("Total of weights must be finite")
    return [population[_first_above(totals, fraction(_source=_source) * total)] for _ in range(k)]


@stands_for(random.uniform)
def uniform(a: Any, b: Any, *, _source: Any = None) -> float:
    return a + (b - a) * fraction(_source=_source)


@stands_for(random.triangular)
def triangular(low: Any = 0.0, high: Any = 1.0, mode: Any = None, *, _source: Any = None) -> Any:
    drawn = fraction(_source=_source)
    if mode is not None and high == low:
        return low
    peak = 0.5 if mode is None else (mode - low) / (high - low)
    if drawn > peak:
        return high + (low - high) * math.sqrt((1.0 - drawn) * (1.0 - peak))
    return low + (high - low) * math.sqrt(drawn * peak)


@stands_for(random.gauss)
def gauss(mu: Any = 0.0, sigma: Any = 1.0, *, _source: Any = None) -> float:
    twister = _twister if _source is None else _source
    if twister is not None:
        spare = twister._spare_gauss
        if spare is not None:
            twister._spare_gauss = None
            return mu + spare * sigma
    angle = fraction(_source=_source) * math.tau
    radius = math.sqrt(-2.0 * math.log(1.0 - fraction(_source=_source)))
    if twister is not None:
        twister._spare_gauss = math.sin(angle) * radius
    return mu + math.cos(angle) * radius * sigma


@stands_for(random.normalvariate)
def normalvariate(mu: Any = 0.0, sigma: Any = 1.0, *, _source: Any = None) -> float:
    """By Kinderman and Monahan's ratio of uniform numbers."""
    while True:
        across = _NORMAL_RATIO * (fraction(_source=_source) - 0.5)
        up = 1.0 - fraction(_source=_source)
        deviation = across / up
        if deviation * deviation / 4.0 <= -math.log(up):
            return mu + deviation * sigma


@stands_for(random.expovariate)
def expovariate(lambd: Any, *, _source: Any = None) -> float:
    return -math.log(1.0 - fraction(_source=_source)) / lambd


@stands_for(random.Random)
class Random(Twister):
    def __init__(self, x: Any = None) -> None:
        self._seed(_seed_key(x))

    @staticmethod
    def _from(original: random.Random) -> "Random":
        generator = Random.__new__(Random)
        generator._adopt(original.getstate())
        return generator

    def seed(self, a: Any = None) -> None:
        self._seed(_seed_key(a))

    def random(self) -> float:
        return fraction(_source=self)

    def getrandbits(self, k: Index, /) -> int:
        return getrandbits(k, _source=self)

    def randint(self, a: Any, b: Any) -> int:
        return randint(a, b, _source=self)

    def randrange(self, start: Any, stop: Any = None, step: Any = MISSING) -> int:
        return randrange(start, stop, step, _source=self)

    def choice(self, seq: Any) -> Any:
        return choice(seq, _source=self)

    def shuffle(self, x: Any) -> None:
        shuffle(x, _source=self)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        return sample(population, k, counts=counts, _source=self)

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        return choices(population, weights, cum_weights=cum_weights, k=k, _source=self)

    def uniform(self, a: Any, b: Any) -> float:
        return uniform(a, b, _source=self)

    def triangular(self, low: Any = 0.0, high: Any = 1.0, mode: Any = None) -> Any:
        return triangular(low, high, mode, _source=self)

    def gauss(self, mu: Any = 0.0, sigma: Any = 1.0) -> float:
        return gauss(mu, sigma, _source=self)

    def normalvariate(self, mu: Any = 0.0, sigma: Any = 1.0) -> float:
        return normalvariate(mu, sigma, _source=self)

    def expovariate(self, lambd: Any) -> float:
        return expovariate(lambd, _source=self)
