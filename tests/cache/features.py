"""Pieces of source whose meaning depends on state that an earlier piece leaves in the compiler.

The pieces of a feature go, in order, into any of a stack's headers or its source. `@` becomes a
number of the feature's own, `HD` marks a function for both sides, and `SHOW(x);` puts the value
of x into host code and a kernel.
"""

# A library whose `run` asks for an instantiation that later declarations may change.
CALL = (
    "namespace lib@ { struct Tag {}; template <class T> HD int weight(T) { return 1; }\n"
    "template <class T> HD int call(T t) { return weight(t); }\n"
    "HD inline int run() { return call(Tag{}); } }"
)
RUN = "SHOW(lib@::run());"


def library(declarations: str, body: str) -> str:
    return (
        f"namespace lib@ {{ struct Tag {{}}; {declarations}\n"
        f"template <class T> HD int call(T t) {{ (void)t; {body} }}\n"
        "HD inline int run() { return call(Tag{}); } }"
    )


def later(declarations: str) -> str:
    return f"namespace lib@ {{ {declarations} }}"


ADDS = library(
    "template <class T> HD auto adds(T t, int) -> decltype(t + t, 0) { return 2; }\n"
    "template <class T> HD int adds(T, long) { return 1; }",
    "return adds(t, 0);",
)
TRAIT = library(
    "template <class T> struct Trait { static const int value = 1; };", "return Trait<T*>::value;"
)
COUNTED = (
    "int next@(); template <int> struct Counted@ { static int value; };\n"
    "template <int n> int Counted@<n>::value = next@();\n"
    "template <int n> int inner@() { return Counted@<n>::value; }\n"
    "template <int n> int outer@() { return inner@<n>() + inner@<n + 1>(); }\n"
    "inline int run@() { return outer@<0>(); }"
)
DIVIDE = "inline int divide@(int x) { return x / 0; }"
DIVISION = '#pragma GCC diagnostic {} "-Wdivision-by-zero"'

PREPROCESSOR = {
    "push_macro": [
        '#define V@ 1\n#pragma push_macro("V@")\n#undef V@\n#define V@ 2',
        '#pragma push_macro("V@")\n#undef V@\n#define V@ 3',
        '#pragma pop_macro("V@")\nSHOW(V@);',
        '#pragma pop_macro("V@")\nSHOW(V@);',
    ],
    "push_undefined_macro": [
        '#pragma push_macro("V@")\n#define V@ 2',
        '#pragma pop_macro("V@")\n#ifdef V@\nSHOW(V@);\n#endif',
    ],
    "push_built_in_macro": [
        '#pragma push_macro("__FILE_NAME__")',
        '#pragma pop_macro("__FILE_NAME__")\nSHOW(sizeof __FILE_NAME__);',
    ],
    "redefine_pushed_macro": [
        '#define V@ 1\n#pragma push_macro("V@")\n#pragma pop_macro("V@")',
        "#define V@ 2\nSHOW(V@);",
    ],
    "redefine_macro": ["#define V@ 1", "#define V@ 2\nSHOW(V@);", "#undef V@"],
    "counter": ["SHOW(__COUNTER__);", "SHOW(__COUNTER__ + __INCLUDE_LEVEL__);"],
    "places": [
        "template <class T> HD int where@() { return __builtin_LINE() + *__builtin_FILE(); }",
        "SHOW(where@<int>() + sizeof __FILE__);",
    ],
    "pragma_once": ['#include "once.h"', '#include "once_link.h"', '#include "once.h"'],
    "deprecated_macro": ["#define V@ 1\n#pragma clang deprecated(V@)", "SHOW(V@);"],
    "message": ['#pragma message "read once"', "#warning and again"],
    "tested_define": ["#ifdef OPTION\nSHOW(1);\n#endif"],
    "expanded_define": ["namespace n@ { enum { E = 5 }; }\n#if OPTION > 1\nSHOW(OPTION);\n#endif"],
    "pasted_define": [
        "#define JOIN@(a, b) a##b\nnamespace n@ { enum { JOIN@(NA, ME) = 4 }; }",
        "SHOW(n@::NAME);",
    ],
    "renaming_define": ["int NAME(char (&)[@]) { return @; }"],
    "define_in_unused_macro": ["#define LATE@ SIZE", "#ifdef SIZE\nSHOW(LATE@);\n#endif"],
    "warning_in_define": ["#ifdef SIZE\nint shift@() { return 1 << SIZE; }\n#endif"],
    "warning_before_directive": [
        "int wide@() { return 1 << 40; }",
        "#warning after wide@",
    ],
    "asm_in_macro": [
        '#define PUT@(x) asm("mov.b32 %0, %1;" : "=r"(x) : "n"(7))',
        "__global__ void put@(int* p) { PUT@(*p); }",
    ],
    "pushed_define": [
        '#pragma push_macro("SIZE")',
        '#pragma pop_macro("SIZE")\n#ifdef SIZE\nSHOW(SIZE);\n#endif',
    ],
}

PRAGMAS = {
    "pack": [
        "#pragma pack(push, 1)",
        "struct Packed@ { char c; int i; };\nSHOW(sizeof(Packed@));",
        "#pragma pack(pop)",
    ],
    "visibility": [
        "#pragma GCC visibility push(hidden)",
        "int hidden@() { return 1; }",
        "#pragma GCC visibility pop",
    ],
    "diagnostic_stack": [
        "#pragma GCC diagnostic push\n" + DIVISION.format("ignored"),
        DIVIDE,
        "#pragma GCC diagnostic pop\ntemplate <class T> T late@(T x) { return x / 0; }",
        "int use@() { return late@(1); }",
    ],
    "diagnostic_set_later": [
        "template <class T> T late@(T x) { return x / 0; }",
        DIVISION.format("ignored"),
        "int use@() { return late@(1); }\n" + DIVISION.format("warning"),
    ],
    "nvcc_diagnostic_stack": [
        "#pragma nv_diagnostic push\n#pragma nv_diag_suppress 39",
        "#pragma nv_diagnostic pop",
        DIVIDE,
    ],
    "contraction": [
        "#pragma STDC FP_CONTRACT OFF",
        "__global__ void fused@(float* p) { *p = p[1] * p[2] + p[3]; }",
        "#pragma STDC FP_CONTRACT DEFAULT",
    ],
    "float_control": [
        "#pragma float_control(precise, off, push)",
        "float third@(float x) { return x / 3; }",
        "#pragma float_control(pop)",
    ],
    "attribute_stack": [
        "#pragma clang attribute n@.push(__attribute__((cold)), apply_to = function)",
        "int cold@() { return 1; }",
        "#pragma clang attribute n@.pop",
    ],
    "optimize": [
        "#pragma clang optimize off",
        "int slow@(int x) { return x + x; }",
        "#pragma clang optimize on",
    ],
    "section": [
        '#pragma clang section data = "own@"',
        "int placed@ = 3;",
        '#pragma clang section data = ""',
    ],
    "weak": ["#pragma weak weak@", 'extern "C" int weak@() { return 1; }'],
    "weak_afterwards": [
        'extern "C" int weak@();',
        "#pragma weak weak@",
        "int use@() { return weak@(); }",
    ],
    "redefine_extname": [
        "#pragma redefine_extname old@ new@",
        'extern "C" int old@(); int use@() { return old@(); }',
    ],
    "exec_check_disable": [
        "int host@();\n#pragma nv_exec_check_disable",
        "template <class T> HD int both@(T) { return host@(); }",
        "__global__ void call@(int* p) { *p = both@(1); }",
    ],
}

INSTANTIATIONS = {
    "unchanged": [CALL, later("struct Own {}; HD inline int other(Own) { return 2; }"), RUN],
    "overload": [CALL, later("HD inline int weight(Tag) { return 2; }"), RUN],
    "overload_in_inline_namespace": [
        CALL,
        later("inline namespace v2 { HD inline int weight(Tag) { return 2; } }"),
        RUN,
    ],
    "overload_by_using": [
        CALL,
        "namespace other@ { HD inline int weight(lib@::Tag) { return 2; } }\n"
        + later("using other@::weight;"),
        RUN,
    ],
    "operator": [ADDS, later("HD inline int operator+(Tag, Tag) { return 0; }"), RUN],
    "operator_of_new_type": [ADDS, later("struct V {}; HD V operator+(V, V);"), RUN],
    "operator_by_constructor": [ADDS, later("struct V { HD V(Tag); }; HD V operator+(V, V);"), RUN],
    "operator_by_conversion": [
        ADDS.replace("struct Tag {};", "struct Tag { template <class T> HD operator T(); };"),
        later("struct V {}; HD V operator+(V, V);"),
        RUN,
    ],
    "default_argument": [
        CALL + later("HD int weight(Tag, int);"),
        later("HD int weight(Tag, int x = 2) { return x; }"),
        RUN,
    ],
    "friend_made_visible": [
        CALL + later("struct Other { friend HD int weight(Tag); };"),
        later("HD int weight(Tag) { return 2; }"),
        RUN,
    ],
    "specialization": [
        TRAIT,
        later("template <> struct Trait<Tag*> { enum { value = 2 }; };"),
        RUN,
    ],
    "partial_specialization": [
        TRAIT,
        later("template <class T> struct Trait<T*> { enum { value = 2 }; };"),
        RUN,
    ],
    "variable_specialization": [
        library("template <class T> constexpr int size = 1;", "return size<T*>;"),
        later("template <class T> constexpr int size<T*> = 2;"),
        RUN,
    ],
    "function_specialization": [CALL, later("template <> HD int weight(Tag) { return 2; }"), RUN],
    "member_specialization": [
        library(
            "template <class T> struct Box { HD static int get() { return 1; } };",
            "return Box<T>::get();",
        ),
        later("template <> HD int Box<Tag>::get() { return 2; }"),
        RUN,
    ],
    "completed_type": [
        library(
            "struct Late; template <class T, class L, int = sizeof(L)> HD int size(int) "
            "{ return 2; } template <class, class> HD int size(long) { return 1; }",
            "return size<T, Late>(0);",
        ),
        later("struct Late {};"),
        RUN,
    ],
    "template_defined_later": [
        library("template <class T> HD int late(T);", "return late(t);"),
        later("template <class T> HD int late(T) { return 2; }"),
        RUN,
    ],
    "member_defined_later": [
        "template <class T> struct Box@ { static int value; };\n"
        "template <class T> int get@() { return Box@<T>::value; }\n"
        "inline int run@() { return get@<int>(); }",
        "template <class T> int Box@<T>::value = 2;",
        "int use@() { return run@(); }",
    ],
    "constexpr_defined_later": [
        library(
            "HD constexpr int late(Tag); template <class T, int = late(T{})> HD int pick(int) "
            "{ return 2; } template <class> HD int pick(long) { return 1; }",
            "return pick<T>(0);",
        ),
        later("HD constexpr int late(Tag) { return 0; }"),
        RUN,
    ],
    "friend_defined_by_instantiation": [
        library(
            "struct Key { friend constexpr int flag(Key); };\n"
            "template <class> struct Set { friend constexpr int flag(Key) { return 0; } };",
            "return sizeof(Set<T>);",
        ),
        "template <class K, int = flag(K{})> HD constexpr int isSet@(int) { return 2; }\n"
        "template <class> HD constexpr int isSet@(long) { return 1; }\n"
        "SHOW(isSet@<lib@::Key>(0));",
    ],
    "extern_template": [CALL, later("extern template HD int weight(Tag);"), "int f@();\n" + RUN],
    "explicit_instantiation": [CALL, later("template HD int call(Tag);"), RUN],
    "deprecated_later": [
        library("struct Old { HD static int get(); };", "return (t, Old::get());"),
        later("[[deprecated]] HD int Old::get() { return 2; }"),
        RUN,
    ],
    "warning": [library("", "return sizeof(T) / 0;"), DIVIDE, RUN],
    "warning_in_deduction": [
        "struct [[deprecated]] Old@ {}; struct Has@ { [[deprecated]] typedef int type; };\n"
        "template <class T> int pick@(T, typename T::type) { return 1; }\n"
        "inline int pick@(Has@, int) { return 2; } inline int f@() { return pick@(Has@{}, 0); }",
        "int g@() { return pick@<Has@>(Has@{}, 0); }",
    ],
    "kernel": [
        "template <class T> __global__ void fill@(T* p) { *p = sizeof(T); }\n"
        "typedef decltype(&fill@<char>) Fill@;",
        "template <class T> void launch@(T* p) { fill@<<<1, 1>>>(p); }\n"
        "inline void unused@(char* p) { launch@(p); }",
        "void use@(long* p) { launch@(p); }",
    ],
    "device_function": [
        "template <class T> __device__ T twice@(T x);\n"
        "template <class T> struct Box@ { static constexpr T one = 1; __device__ T get(); };\n"
        "template <class T> __device__ T Box@<T>::get() { return one; }\n"
        "typedef decltype(twice@(sizeof(Box@<int>))) Size@;",
        "template <class T> __device__ T twice@(T x) { return x + x; }\n"
        "inline __host__ __device__ void unused@() { twice@(sizeof 1); Box@<int>().get(); }",
        "__global__ void use@(int* p) { *p = twice@(sizeof 1) + Box@<int>().get(); }",
    ],
    "class_instantiated_explicitly": [
        "template <class T> struct Box@ { int get() { return 1; } virtual int put() { return 2; }\n"
        "static int count; }; template <class T> int Box@<T>::count = 3; static Box@<int>* box@;\n"
        "inline int size@() { return sizeof *box@ + box@->get(); }",
        "extern template struct Box@<int>;",
        "template struct Box@<int>;",
    ],
    "class_declared_extern": [
        "template <class T> struct Pipe@ { virtual int get(); static int count; };\n"
        "template <class T> int Pipe@<T>::get() { return count; }\n"
        "template <class T> int Pipe@<T>::count = 3; typedef char Room@[sizeof(Pipe@<int>)];",
        "extern template struct Pipe@<int>;",
        "int use@() { static Pipe@<int> pipe; return pipe.get() + pipe.count; }",
    ],
    "virtual_table": [
        "template <class T> struct Shape@ { virtual int size() { return sizeof(T); } };\n"
        "inline void* make@() { static Shape@<int> shape; return &shape; }\n"
        "struct Keyed@ { virtual int key(); virtual int other() { return 2; } };",
        "int Keyed@::key() { return 1; }",
        "void* use@() { return make@(); }",
    ],
    "initializers_of_templates": [COUNTED, "inline int own@ = next@();", "int x@ = run@();"],
    "initializer_asked_for_again": [COUNTED, "int use@() { return inner@<0>(); }"],
    "instance_declared_before_its_use": [
        "int next@(); template <int> int counted@ = next@();\n"
        "template <int> struct Box@ { static inline int value = next@(); };\n"
        "typedef decltype(counted@<1> + Box@<1>::value) Sum@;",
        "inline int sum@() { return counted@<1> + Box@<1>::value; }",
        "int first@ = next@(); int use@() { return sum@(); }",
    ],
    "device_members_in_host_template": [
        "struct Part@ { __device__ Part@(int n) : n(n) {} __device__ int get(); int n; };\n"
        "template <class T> int use@(T n) { return n ? Part@(n).get() : Part@(4).n; }",
        "inline int run@(int n) { return use@(n); }",
        "int start@(int n) { return run@(n); }",
    ],
    "own_intrinsic": [
        "#ifndef OWN_RDTSC\n#define OWN_RDTSC\nstatic inline long __rdtsc() { return 4; }\n#endif",
        "long ticks@() { return __rdtsc(); }",
    ],
    "constant_table": [
        "template <class T> __device__ const T table@[2] = {3, 4};\n"
        "template <class T> const double scale@ = 0.5;\n"
        "__global__ void read@(int* p) { *p = table@<int>[*p]; }",
        "const double* address@() { return &scale@<int>; }",
    ],
    "folded_constant": [
        "template <class T> struct Half@ { static const double value; };\n"
        "template <class T> const double Half@<T>::value = 0.5;\n"
        "template <class T> double get@() { return Half@<T>::value; }\n"
        "inline double run@() { return get@<int>(); }",
        "double twice@ = 2 * Half@<int>::value;",
    ],
}

DECLARATIONS = {
    "initializers": [
        "int next@(); namespace a@ { namespace b { int first = next@(); } int second = next@(); }\n"
        "int third@ = next@();",
        "struct Holder@ { static inline int fourth = next@(); }; static int fifth@ = next@();",
    ],
    "assembly": [
        '#ifndef __CUDA_ARCH__\nnamespace a@ { asm(".pushsection .own@; .byte 1; .popsection"); }\n'
        'asm(".pushsection .own@; .byte 2; .popsection");\n#endif'
    ],
    "alias": [
        '#ifndef __CUDA_ARCH__\nextern "C" int real@() { return 1; }\n'
        'extern "C" int other@() __attribute__((alias("real@")));\n#endif'
    ],
    "static_device_variable": [
        "namespace n@ { static __constant__ int y; } namespace { __device__ int z@; }",
        "__global__ void read@(int* p) { *p = n@::y + z@; }",
        "void* address@() { return &n@::y; }",
    ],
    "device_variable_used_by_host": [
        "static __device__ const int table@[2] = {1, 2}; template <int> __device__ int slot@;\n"
        "inline const void* host@(int x) { return x ? (const void*)table@ : &slot@<1>; }",
        "__global__ void read@(int* p) { *p = table@[*p]; }",
        "const void* use@() { return host@(1); }",
    ],
    "static_kernel": [
        "static __global__ void own@(int* p) { *p = 1; }",
        "void launch@(int* p) { own@<<<1, 1>>>(p); }",
    ],
    "lambdas": [
        "template <class F> __global__ void apply@(F f, int* p) { *p = f(); }\n"
        "auto first@ = [] { return 1; };\n"
        "inline void run@(int* p) { apply@<<<1, 1>>>([] __device__() { return 3; }, p); }",
        "auto second@ = [] { return 2; };\n"
        "int use@(int* p) { run@(p); return first@() + second@(); }",
    ],
    "lambda_that_captures_this": [
        "struct Counter@ { int n; int read() { return [this] { return n; }(); } };",
        "int use@(Counter@ c) { return c.read(); }",
    ],
    "captured_this_on_device": [
        "template <class F> __global__ void apply@(F f) { f(); }\n"
        "struct Box@ { int n; void run() { apply@<<<1, 1>>>([this] __device__() { n = 1; }); } };",
        "void use@(Box@ box) { box.run(); }",
    ],
    "space_added_later": [
        "int both@(int);",
        "HD int both@(int x) { return x + 1; }",
        "SHOW(both@(1));",
    ],
    "unused_declarations": [
        "static int unused@() { return 1; } static int unneeded@() { return 2; }\n"
        "class Private@ { int never, sometimes; public: int get(); };",
        "typedef decltype(unneeded@()) Result@;",
        "int Private@::get() { return sometimes; }",
    ],
    "template_that_needs_a_repair": [
        "struct Mesh@; template <class T> struct Solver@ {\n"
        "const Mesh@* mesh; HD T cells() const { return mesh->count; } };\n"
        "struct Mesh@ { int count; };",
        "__global__ void count@(Solver@<long> solver, long* p) { *p = solver.cells(); }",
    ],
    "undefined_but_used": ["inline int missing@();", "int use@() { return missing@(); }"],
    "call_across_sides": [
        "int host@(); template <class T> HD int both@(T) { return host@(); }",
        "__global__ void call@(int* p) { *p = both@(1); }",
    ],
}

FEATURES = PREPROCESSOR | PRAGMAS | INSTANTIATIONS | DECLARATIONS

ERRORS = {
    "undeclared": ["inline int f@() { return undeclared; }"],
    "poison": ["#pragma GCC poison bad@", "int bad@;"],
    "error_in_instantiation": [library("", "return t.missing;"), RUN],
    "deferred_error": [
        'inline HD void bad@() { int x; asm volatile("" : "=a"(x)); }',
        "__global__ void call@() { bad@(); }",
    ],
    "deferred_error_under_earlier_kernel": [
        "inline HD void bad@(); __global__ void call@() { bad@(); }",
        'inline HD void bad@() { int x; asm volatile("" : "=a"(x)); }',
    ],
    "host_call_in_device_template": [
        "template <class F> __device__ int fold@(const F& f) { return f(0); }",
        '#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "-Wcomment"',
        "struct Host@ { int operator()(int) const { return 1; } };\n"
        "__global__ void use@(int* p) { *p = fold@(Host@{}); }",
    ],
    "specialized_too_late": [CALL, later("template <> HD int call(Tag) { return 2; }")],
    "section_conflict": [
        '__attribute__((section("own@"))) int first@ = 1;',
        '__attribute__((section("own@"))) void second@() {}',
    ],
    "unfinished_declaration": ['extern "C"', "int f@();", 'int f@(int); extern "C" int f@(long);'],
}
