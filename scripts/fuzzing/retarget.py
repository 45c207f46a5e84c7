"""Turns NVPTX IR into IR for this processor, which calls the models in runtime/Models.cpp."""

import re

# What has no meaning here, or no bearing on code that is not optimised again.
DROPPED_LINES = re.compile(
    r"^(?:target |attributes |!|\$|\s*;|\s*#dbg_|@llvm\.|.*@llvm\.experimental\.noalias).*\n",
    re.MULTILINE,
)
DROPPED_WORDS = re.compile(
    r",? ![a-zA-Z][\w.]* !\d+| #\d+| addrspace\(\d+\)| ptx_kernel| immarg|,? comdat(?:\(.*?\))?"
    r'| syncscope\("\w+"\)| alignstack\(\d+\)| dso_local'
)
INTRINSIC = re.compile(r"@llvm\.(nvvm\.[\w.]+?)(?:\.p\d+)*\(")
ASSEMBLY = re.compile(r'(call .+? )asm (?:sideeffect )?"(.*?)", "[^"]*"\(')
ACCESS = re.compile(
    r"^ +(?:\S+ = load|store) (?:volatile )?(<|\w+).*, ptr (%\S+), align (\d+)$", re.M
)
NATURAL_ALIGNMENT = {"i8": 1, "i16": 2, "i32": 4, "float": 4, "i64": 8, "double": 8, "ptr": 8}


def ir_in(machine_ir: str) -> str:
    """The IR that a file of machine IR opens with."""
    module = machine_ir[machine_ir.index("--- |\n") + 6 : machine_ir.index("\n...\n")]
    return module.replace("\n  ", "\n").lstrip() + "\n"


def identifier(text: str) -> str:
    return "_".join(re.findall(r"[a-zA-Z0-9]+", re.sub(r"\\[0-9A-F]{2}", " ", text)))


def check_alignment(access: re.Match[str]) -> str:
    kind, address, alignment = access.groups()
    if int(alignment) <= NATURAL_ALIGNMENT.get(kind, 1):
        return access[0]
    return f"  call void @check_alignment(ptr {address}, i64 {alignment})\n{access[0]}"


def retarget(ir: str) -> str:
    models = {"check_alignment"}

    def call_model(assembly: re.Match[str]) -> str:
        name = "ptx_" + identifier(assembly[2])
        models.add(name)
        return f"{assembly[1]}@{name}("

    ir = DROPPED_WORDS.sub("", DROPPED_LINES.sub("", ir)).replace("addrspacecast", "bitcast")
    ir = INTRINSIC.sub(lambda intrinsic: f"@{identifier(intrinsic[1])}(", ir)
    ir = ACCESS.sub(check_alignment, ASSEMBLY.sub(call_model, ir))
    # A call states its own type, whatever the declaration says.
    return ir + "".join(f"declare void @{name}()\n" for name in sorted(models))
