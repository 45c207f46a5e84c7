"""The grammars. Each is narrow, so that the cases which one pass gets wrong come up often."""

from collections.abc import Callable

from ..kernel import Kernel
from .accumulators import accumulators
from .barriers import barriers
from .floats import floats
from .guards import guards
from .integers import integers
from .loops import loops
from .matrices import matrices
from .puns import puns
from .records import records
from .registers import registers
from .rules import Rules
from .spaces import spaces
from .stencils import stencils
from .strides import strides
from .tables import tables
from .tiles import tiles
from .vectors import vectors
from .warps import warps
from .wrapping import wrapping

GRAMMARS: dict[str, Callable[[Rules], Kernel]] = {
    grammar.__name__: grammar
    for grammar in (
        loops,
        accumulators,
        guards,
        wrapping,
        strides,
        stencils,
        vectors,
        spaces,
        integers,
        floats,
        puns,
        tables,
        barriers,
        warps,
        records,
        registers,
        tiles,
        matrices,
    )
}
GPU_ONLY = {"matrices"}
# Seeds take these in turn. The grammars that serve several passes come more often.
ROTA = [*GRAMMARS, "guards", "guards", "integers", "floats", "registers"]


def generate(grammar: str, seed: int) -> Kernel:
    return GRAMMARS[grammar](Rules(f"{grammar} {seed}"))
