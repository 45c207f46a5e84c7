"""Properties of the reader of inline PTX (AsmEffects.cpp), seen through order-inline-asm."""

import random
import re

import pytest

COUNT = 300
PURE = [
    "add.u32 $0 , $1 , 1 ;",
    "mov.u32 $0 , %tid.x ;",
    "lop3.b32 $0 , $1 , $1 , 0xff , 0x96 ;",
    "$( .reg .pred p ; setp.eq.u32 p , $1 , 0 ; @ ! p mov.u32 $0 , 1 ; $)",
    "{ .reg .b16 h<2> ; mov.b32 { h0 , h1 } , $1 ; cvt.u32.u16 $0 , h1 ; }",
]
IMPURE = [
    "add.cc.u32 $0 , $1 , 1 ;",
    "addc.u32 $0 , 0 , 0 ;",
    "mov.u32 $0 , %clock ;",
    "mov.u32 $0 , declared_elsewhere ;",
    ".reg .u32 for_later ;",
    "shfl.sync.idx.b32 $0 , $1 , 0 , 31 , -1 ;",
    "ld.shared::cta.u32 $0 , [ $1 ] ;",
    "ld.volatile.u32 $0 , [ $1 ] ;",
    "@ $1 st.shared.u32 [ $1 ] , 0 ;",
    "{ bar.sync 0 ; }",
    "again: bra again ;",
    "not_invented_yet $0 ;",
]
BLANKS = [" ", "\t", "\n", "\r\n", "  \n\t"]
COMMENTS = [" // st.u32 [$1], 0;\n", " // add {\r\n", " //\n", " // /* \n"]
COMMENTS += [" /* add one */ ", "/* or // */", "/**/", "/*/ st;\n { */"]


def statements(rng, impure):
    chosen = rng.choices(PURE, k=rng.randint(0, 4))
    if impure:
        chosen.insert(rng.randint(0, len(chosen)), rng.choice(IMPURE))
    return " ".join(chosen)


@pytest.fixture
def effects(optimize):
    """For each text: whether it is ordered, whether it is removable, and its attributes."""

    def read(texts):
        escaped = ["".join(f"\\{byte:02X}" for byte in text.encode("latin-1")) for text in texts]
        calls = "".join(f'call i32 asm "{one}", "=r,r"(i32 %x) memory(none)\n' for one in escaped)
        printed = optimize(
            "reedcc-order-inline-asm", f"define void @f(i32 %x) {{ {calls} ret void }}"
        )
        attributes = dict(re.findall(r"^attributes (#\d+) = (.*)", printed, re.MULTILINE))
        found = re.findall(r'asm (sideeffect )?".*\(i32 %x\) (#\d+)(, !reedcc.removable)?', printed)
        assert len(found) == len(texts)
        return [(bool(ordered), bool(mark), attributes[group]) for ordered, group, mark in found]

    return read


@pytest.mark.parametrize("impure", [False, True])
def test_the_whole_is_ordered_exactly_if_one_statement_is_impure(impure, effects):
    rng = random.Random(1)
    texts = [statements(rng, impure) for _ in range(COUNT)]
    for text, (ordered, _, _) in zip(texts, effects(texts), strict=True):
        assert ordered == impure, text


def test_pure_neighbours_do_not_change_a_statements_effect(effects):
    rng = random.Random(2)
    alone = rng.choices(IMPURE, k=COUNT)
    among = [f"{statements(rng, False)} {one} {statements(rng, False)}" for one in alone]
    assert effects(among) == effects(alone)


def test_comments_and_white_space_change_nothing(effects):
    rng = random.Random(3)
    plain = [statements(rng, rng.random() < 0.5) for _ in range(COUNT)]
    spaced = [re.sub("^| ", lambda _: rng.choice(BLANKS + COMMENTS), text) for text in plain]
    tight = [re.sub(r" ?([,;\[\]{}!@]) ?", r"\1", text) for text in plain]
    assert effects(spaced) == effects(plain)
    assert effects(tight) == effects(plain)


def test_any_text_is_read_to_its_end(effects):
    rng = random.Random(4)
    pieces = [*'$(){}@;%./*:|"\\ \n\0\xff', "${", "//", "/*", "*/", ".reg", "add", "ld", "0"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(0, 12))) for _ in range(10 * COUNT)]
    texts += ["{" * 100_000, "add.u32 $0, $1, 1;" * 10_000]
    assert len(effects(texts)) == len(texts)
