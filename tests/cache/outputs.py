"""PTX and host objects in a form that does not depend on the order of their symbols."""

import hashlib
import re
import struct
from dataclasses import dataclass, field

# Numbers that clang hands out in the order in which it comes to things.
SERIAL_NUMBERS = re.compile(
    r"(?<=\$L__BB)\d+|(?<=__local_depot)\d+|(?<=prototype_)\d+|(?<=callseq )\d+|(?<=\$L_brx_)\d+"
    r"|(?<=__unnamed_)\d+|\d+\$_\d+|(?<=\.LCPI)\d+|(?<=\.LJTI)\d+|(?<=GCC_except_table)\d+|\.\d+$"
)
PTX_STRING = re.compile(
    r"^\.global [^;{]* (\S*(?:_\$_str|__unnamed_)\S*?)\[\d+\] = (\{.*\});$", re.M
)


def ptx_parts(ptx: str) -> list[str]:
    """The functions and variables, sorted. Debug information is left out."""
    ptx = re.sub(r"^\s*(\.loc|\.file|\$L__(tmp|func_)\w+:).*\n", "", ptx, flags=re.M)
    ptx = re.split(r"^\s*\.section\s+\.debug", ptx, flags=re.M)[0]
    # Under -G, stack slots come in the order in which functions were inlined.
    if re.search(r"^\.target .*debug", ptx, re.M):
        ptx = re.sub(r"(?<=%SP)(\+|, )\d+", "", ptx)
    strings = dict(PTX_STRING.findall(ptx))
    ptx = re.sub(r"[\w$]+", lambda word: strings.get(word[0], word[0]), ptx) if strings else ptx
    parts = re.split(
        r"^(?=\.(?:visible|weak|extern|func|entry|global|const|shared)\b)", ptx, flags=re.M
    )
    # Whether a function is declared ahead depends on the order.
    needed = [
        part
        for part in parts
        if not re.fullmatch(r"(\.visible |\.weak )?\.(func|entry)[^{]*", part)
    ]
    return sorted(SERIAL_NUMBERS.sub("", part).strip() for part in needed)


@dataclass
class Section:
    name: str
    kind: int
    flags: int
    data: bytes
    entry_size: int
    relocations: list[tuple[int, int, int, int]] = field(default_factory=list)


@dataclass
class Symbol:
    name: str
    info: int
    visibility: int
    section: int
    value: int
    size: int


class HostObject:
    """An x86-64 ELF object, compiled with a section for each function and variable."""

    SYMBOLS, RELOCATIONS, NO_BITS, INITIALIZERS = 2, 4, 8, 14
    ALLOCATED, MERGED, STRINGS = 0x2, 0x10, 0x20

    def __init__(self, image: bytes) -> None:
        (table,) = struct.unpack_from("<Q", image, 0x28)
        count, names = struct.unpack_from("<HH", image, 0x3C)
        headers = [struct.unpack_from("<IIQQQQIIQQ", image, table + 64 * n) for n in range(count)]

        def text(section: int, offset: int) -> str:
            start = headers[section][4] + offset
            return SERIAL_NUMBERS.sub("", image[start : image.index(0, start)].decode())

        self.sections = [
            Section(
                text(names, name),
                kind,
                flags,
                b"%d" % size if kind == self.NO_BITS else image[start : start + size],
                entry_size,
            )
            for name, kind, flags, _, start, size, _, _, _, entry_size in headers
        ]
        self.symbols: list[Symbol] = []
        for header, section in zip(headers, self.sections, strict=True):
            if section.kind == self.SYMBOLS:
                for name, *rest in struct.iter_unpack("<IBBHQQ", section.data):
                    self.symbols.append(Symbol(text(header[6], name), *rest))
            elif section.kind == self.RELOCATIONS:
                self.sections[header[7]].relocations = list(
                    struct.iter_unpack("<QIIq", section.data)
                )

    def target(self, index: int, addend: int, depth: int) -> str:
        """Local symbols may have lost their numbers, so their contents tell them apart."""
        symbol = self.symbols[index]
        if symbol.info >> 4 or not 0 < symbol.section < len(self.sections):
            return f"{symbol.name}{addend:+}"
        section = self.sections[symbol.section]
        if not section.flags & self.MERGED:
            contents = self.describe(section, depth - 1) if depth else section.name
            return f"({contents}){symbol.value + addend:+}"
        rest = section.data[symbol.value + (0 if symbol.name else addend) :]
        return repr(
            rest.split(b"\0")[0] if section.flags & self.STRINGS else rest[: section.entry_size]
        )

    def describe(self, section: Section, depth: int) -> str:
        targets = [self.target(index, addend, depth) for _, _, index, addend in section.relocations]
        # Kernels and variables are registered in the order of their symbols.
        if "__cuda_register_globals" in section.name:
            return f"{section.name} {sorted(set(targets))}"
        if "__cuda_module_ctor" in section.name:
            return f"{section.name} {sorted(set(targets) if depth > 1 else [])}"
        return f"{section.name} {hashlib.sha1(section.data).hexdigest()[:12]} {targets}"

    def code(self) -> list[str]:
        return sorted(
            self.describe(section, 2)
            for section in self.sections
            if section.flags & (self.ALLOCATED | self.MERGED) == self.ALLOCATED
            and section.name != ".eh_frame"
            or section.name.startswith(".own")
        )

    def initializers(self) -> list[str]:
        """In the order in which they run."""
        return [self.describe(one, 2) for one in self.sections if one.kind == self.INITIALIZERS]

    def symbol_table(self) -> list[str]:
        return sorted(
            f"{symbol.name} {symbol.info} {symbol.visibility} {bool(symbol.section)}"
            for symbol in self.symbols
            if symbol.name and not symbol.name.startswith(".L")
        )
