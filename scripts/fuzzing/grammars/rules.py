"""Random text from rules: `$name` stands for one of the alternatives of that name."""

import random
import re
from collections.abc import Mapping, Sequence

from ..kernel import Statement

SYMBOL = re.compile(r"\$(\w+)")
COMMON = {
    "counter": ["int", "int", "u32", "u32", "u64", "i64"],
    "element": ["u8", "i8", "u16", "i16", "u32", "u32", "u32", "int", "u64"],
    "pragma": [*[""] * 9, *(f'_Pragma("unroll{count}")' for count in ("", " 2", " 3", " 4", " 1"))],
    "order": ["<", "<=", ">", ">="],
    "small": ["1", "2", "3", "4", "5", "7"],
    "inlining": ["", "", "static", "__forceinline__", "__noinline__"],
}


class Rules(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.rules: dict[str, Sequence[str]] = dict(COMMON)

    def define(self, rules: Mapping[str, Sequence[str]]) -> None:
        self.rules.update(rules)

    def narrow(self, **counts: int) -> None:
        """Keeps a few alternatives of each rule, so that they meet each other (swarm testing)."""
        for name, count in counts.items():
            self.rules[name] = self.choices(self.rules[name], k=count)

    def fix(self, *names: str) -> None:
        """Gives each rule one text from now on."""
        for name in names:
            self.rules[name] = [self.expand(f"${name}")]

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def expand(self, text: str) -> str:
        return SYMBOL.sub(lambda symbol: self.expand(self.choice(self.rules[symbol[1]])), text)

    def statements(self, text: str, fewest: int, most: int) -> list[Statement]:
        return [Statement(self.expand(text)) for _ in range(self.randint(fewest, most))]
