"""Turns NVPTX IR into IR for this processor, which calls the models in runtime/Models.cpp."""

import re
from itertools import count

# What has no meaning here, or no bearing on code that is not optimised again.
DROPPED_LINES = re.compile(
    r"^(?:target |attributes |!|\$|\s*;|\s*#dbg_|@llvm\.|.*@llvm\.experimental\.noalias"
    r'|.* asm sideeffect "//).*\n',
    re.MULTILINE,
)
DROPPED_WORDS = re.compile(
    r",? ![a-zA-Z][\w.]* !\d+| #\d+| addrspace\(\d+\)| ptx_kernel| immarg|,? comdat(?:\(.*?\))?"
    r'| syncscope\("\w+"\)| alignstack\(\d+\)| dso_local'
)
INTRINSIC = re.compile(r"@llvm\.(nvvm\.[\w.]+?)(?:\.p\d+)*\(")
ASSEMBLY = re.compile(r'(call .+? )asm (?:sideeffect )?"(.*?)", "[^"]*"\(')
ACCESS = re.compile(r"^ +(?:\S+ = load|store) .*, ptr (%\S+), align (?!1$)(\d+)$", re.MULTILINE)
CHECKED_ACCESS = r"  call void @check_alignment(ptr \1, i64 \2)\n\g<0>"
BY_VALUE_CALL = re.compile(r"^ .*\bcall .*byval.*$", re.MULTILINE)
BY_VALUE_ARGUMENT = re.compile(r'byval\((%"[^"]+"|[^)]+)\) align \d+ ([^,)]+)')


def ir_in(machine_ir: str) -> str:
    """The IR that a file of machine IR opens with."""
    module = machine_ir[machine_ir.index("--- |\n") + 6 : machine_ir.index("\n...\n")]
    return module.replace("\n  ", "\n").lstrip() + "\n"


def identifier(text: str) -> str:
    return "_".join(re.findall(r"[a-zA-Z0-9]+", re.sub(r"\\[0-9A-F]{2}", " ", text)))


def align_by_value_arguments(ir: str) -> str:
    """NVPTX may raise a parameter's alignment in the callee alone; here the caller must agree."""
    numbers = count()

    def copy_arguments(call: re.Match[str]) -> str:
        copies = []

        def copy(argument: re.Match[str]) -> str:
            kind, source, name = argument[1], argument[2], f"%by.value.{next(numbers)}"
            size = f"i64 ptrtoint (ptr getelementptr ({kind}, ptr null, i64 1) to i64)"
            copies.append(f"  {name} = alloca {kind}, align 16")
            copies.append(f"  call void @llvm.memcpy(ptr {name}, ptr {source}, {size}, i1 false)")
            return f"byval({kind}) align 16 {name}"

        changed = BY_VALUE_ARGUMENT.sub(copy, call[0].replace(" tail call ", " call "))
        return "\n".join([*copies, changed])

    return BY_VALUE_ARGUMENT.sub(r"byval(\1) align 16 \2", BY_VALUE_CALL.sub(copy_arguments, ir))


def retarget(ir: str) -> str:
    models = {"check_alignment"}

    def call_model(assembly: re.Match[str]) -> str:
        name = "ptx_" + identifier(assembly[2])
        models.add(name)
        return f"{assembly[1]}@{name}("

    ir = DROPPED_WORDS.sub("", DROPPED_LINES.sub("", ir)).replace("addrspacecast", "bitcast")
    ir = INTRINSIC.sub(lambda intrinsic: f"@{identifier(intrinsic[1])}(", ir)
    ir = ACCESS.sub(CHECKED_ACCESS, ASSEMBLY.sub(call_model, align_by_value_arguments(ir)))
    # A call states its own type, whatever the declaration says.
    return ir + "".join(f"declare void @{name}()\n" for name in sorted(models))
