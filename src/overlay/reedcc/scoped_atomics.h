// __nv_atomic_fetch_add and its kin, which take a memory order and a scope. Each is one PTX
// instruction, whose text is put together at compile time.
#pragma once

#if __REEDCC_TOOLKIT >= 12080 && __cplusplus >= 201402L
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

namespace __reedcc {

enum class _Atomic_op {
  __load,
  __store,
  __exch,
  __cas,
  __add,
  __and,
  __or,
  __xor,
  __min,
  __max,
  __fence
};

struct _Text {
  char __letters[96] = {};
  size_t __length = 0;

  constexpr const char* data() const { return __letters; }
  constexpr size_t size() const { return __length; }
  constexpr _Text operator+(const char* __more) const {
    _Text __longer = *this;
    while (*__more) __longer.__letters[__longer.__length++] = *__more++;
    return __longer;
  }
};

constexpr const char* __scope_word(int __scope) {
  if (__scope <= __NV_THREAD_SCOPE_BLOCK) return ".cta";
#if __CUDA_ARCH__ >= 900
  if (__scope == __NV_THREAD_SCOPE_CLUSTER) return ".cluster";
#endif
  return __scope == __NV_THREAD_SCOPE_SYSTEM ? ".sys" : ".gpu";
}

// A sequentially consistent operation follows a fence, which releases for it.
constexpr const char* __order_word(_Atomic_op __op, int __order) {
  const bool __acquires = __op != _Atomic_op::__store && __order != __NV_ATOMIC_RELAXED &&
                          __order != __NV_ATOMIC_RELEASE;
  const bool __releases = __op != _Atomic_op::__load &&
                          (__order == __NV_ATOMIC_RELEASE || __order == __NV_ATOMIC_ACQ_REL);
  return __acquires ? (__releases ? ".acq_rel" : ".acquire") : __releases ? ".release" : ".relaxed";
}

template <class _Type>
constexpr _Text __with_type(_Text __text, _Atomic_op __op) {
  const bool __ordered = __op == _Atomic_op::__min || __op == _Atomic_op::__max;
  const char* __kind = __op == _Atomic_op::__add ? (__is_floating_point(_Type) ? ".f" : ".u")
                       : __ordered               ? (__is_signed(_Type) ? ".s" : ".u")
                                                 : ".b";
  const size_t __size = sizeof(_Type);
  return __text + __kind +
         (__size == 1   ? "8"
          : __size == 2 ? "16"
          : __size == 4 ? "32"
          : __size == 8 ? "64"
                        : "128");
}

// Operand 0 is the result, 1 the address, 2 the value and 3 the value expected.
template <class _Type>
constexpr _Text __instruction(_Atomic_op __op, int __order, int __scope) {
  const char* const __words[] = {"",     "",    ".exch", ".cas", ".add",
                                 ".and", ".or", ".xor",  ".min", ".max"};
  _Text __text;
  if (__order == __NV_ATOMIC_SEQ_CST) __text = __text + "fence.sc" + __scope_word(__scope) + "; ";
  if (__op == _Atomic_op::__fence) {
    if (__order == __NV_ATOMIC_SEQ_CST || __order == __NV_ATOMIC_RELAXED) return __text;
    return __text + "fence.acq_rel" + __scope_word(__scope) + ";";
  }
  __text = __text +
           (__op == _Atomic_op::__load    ? "ld"
            : __op == _Atomic_op::__store ? "st"
                                          : "atom") +
           __words[static_cast<int>(__op)] + __order_word(__op, __order) + __scope_word(__scope);
  return __with_type<_Type>(__text, __op) + (__op == _Atomic_op::__load    ? " %0, [%1];"
                                             : __op == _Atomic_op::__store ? " [%1], %2;"
                                             : __op == _Atomic_op::__cas   ? " %0, [%1], %3, %2;"
                                                                           : " %0, [%1], %2;");
}

template <size_t _Bytes>
struct _Register;

#ifdef __CUDA_ARCH__
#define __REEDCC_ASSEMBLE(letter)                                   \
  asm volatile((__instruction<_Type>(_Op, _Order, _Scope))          \
               : "=" letter(__result)                               \
               : "l"(__target), letter(__value), letter(__expected) \
               : "memory")
#else
#define __REEDCC_ASSEMBLE(letter) __result = 0
#endif
#define __REEDCC_REGISTER(bytes, _Integer, letter)                                    \
  template <>                                                                         \
  struct _Register<bytes> {                                                           \
    typedef _Integer _Bits;                                                           \
    template <class _Type, _Atomic_op _Op, int _Order, int _Scope>                    \
    static __REEDCC_BUILTIN _Bits __run(const volatile void* __target, _Bits __value, \
                                        _Bits __expected) {                           \
      _Bits __result;                                                                 \
      __REEDCC_ASSEMBLE(letter);                                                      \
      return __result;                                                                \
    }                                                                                 \
  };
__REEDCC_REGISTER(1, unsigned short, "h")
__REEDCC_REGISTER(2, unsigned short, "h")
__REEDCC_REGISTER(4, unsigned, "r")
__REEDCC_REGISTER(8, __UINT64_TYPE__, "l")
__REEDCC_REGISTER(16, __uint128_t, "q")
#undef __REEDCC_REGISTER
#undef __REEDCC_ASSEMBLE

// Turns the order and the scope into template arguments; the optimiser keeps one branch.
template <class _Type, _Atomic_op _Op, int _Order, class _Bits>
__REEDCC_BUILTIN _Bits __in_scope(int __scope, const volatile void* __target, _Bits __value,
                                  _Bits __expected) {
#define __REEDCC_RUN(scope)                                                                \
  _Register<sizeof(_Type)>::template __run<_Type, _Op, _Order, __NV_THREAD_SCOPE_##scope>( \
      __target, __value, __expected)
  if (__scope <= __NV_THREAD_SCOPE_BLOCK) return __REEDCC_RUN(BLOCK);
  if (__scope == __NV_THREAD_SCOPE_CLUSTER) return __REEDCC_RUN(CLUSTER);
  return __scope == __NV_THREAD_SCOPE_DEVICE ? __REEDCC_RUN(DEVICE) : __REEDCC_RUN(SYSTEM);
#undef __REEDCC_RUN
}

template <_Atomic_op _Op, class _Type>
__REEDCC_BUILTIN _Type __apply(const volatile _Type* __target, int __order, int __scope,
                               const volatile void* __value = nullptr,
                               const volatile void* __expected = nullptr) {
  typename _Register<sizeof(_Type)>::_Bits __first = 0, __second = 0, __bits;
  if (__value) __builtin_memcpy(&__first, const_cast<const void*>(__value), sizeof(_Type));
  if (__expected) __builtin_memcpy(&__second, const_cast<const void*>(__expected), sizeof(_Type));
#define __REEDCC_RUN(order) \
  __in_scope<_Type, _Op, __NV_ATOMIC_##order>(__scope, __target, __first, __second)
  __bits = __order == __NV_ATOMIC_RELAXED   ? __REEDCC_RUN(RELAXED)
           : __order <= __NV_ATOMIC_ACQUIRE ? __REEDCC_RUN(ACQUIRE)
           : __order == __NV_ATOMIC_RELEASE ? __REEDCC_RUN(RELEASE)
           : __order == __NV_ATOMIC_ACQ_REL ? __REEDCC_RUN(ACQ_REL)
                                            : __REEDCC_RUN(SEQ_CST);
#undef __REEDCC_RUN
  struct {
    char __bytes[sizeof(_Type)];
  } __low;
  __builtin_memcpy(&__low, &__bits, sizeof __low);
  return __builtin_bit_cast(_Type, __low);
}

template <class _Type>
struct _Unqualified {
  typedef __remove_cv(_Type) __type;
};
template <class _Type>
using _Value = typename _Unqualified<_Type>::__type;

// A failed compare-and-swap must be ordered too, so the instruction takes the stronger order.
constexpr int __stronger(int __success, int __failure) {
  if (__success == __NV_ATOMIC_RELEASE && __failure != __NV_ATOMIC_RELAXED &&
      __failure != __NV_ATOMIC_SEQ_CST)
    return __NV_ATOMIC_ACQ_REL;
  return __success > __failure ? __success : __failure;
}

}  // namespace __reedcc

#define __REEDCC_ORDERING int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM
#define __REEDCC_APPLY(op, ...)                                         \
  __reedcc::__apply<__reedcc::_Atomic_op::op, __reedcc::_Value<_Type>>( \
      __target, __order, __scope __VA_OPT__(, ) __VA_ARGS__)

template <class _Type>
__REEDCC_BUILTIN __reedcc::_Value<_Type> __nv_atomic_load_n(_Type* __target, __REEDCC_ORDERING) {
  return __REEDCC_APPLY(__load);
}

template <class _Type>
__REEDCC_BUILTIN void __nv_atomic_load(_Type* __target, __reedcc::_Value<_Type>* __result,
                                       __REEDCC_ORDERING) {
  *__result = __REEDCC_APPLY(__load);
}

template <class _Type>
__REEDCC_BUILTIN void __nv_atomic_store_n(_Type* __target, __reedcc::_Value<_Type> __value,
                                          __REEDCC_ORDERING) {
  __REEDCC_APPLY(__store, &__value);
}

template <class _Type>
__REEDCC_BUILTIN void __nv_atomic_store(_Type* __target, const __reedcc::_Value<_Type>* __value,
                                        __REEDCC_ORDERING) {
  __REEDCC_APPLY(__store, __value);
}

template <class _Type>
__REEDCC_BUILTIN __reedcc::_Value<_Type> __nv_atomic_exchange_n(_Type* __target,
                                                                __reedcc::_Value<_Type> __value,
                                                                __REEDCC_ORDERING) {
  return __REEDCC_APPLY(__exch, &__value);
}

template <class _Type>
__REEDCC_BUILTIN void __nv_atomic_exchange(_Type* __target, const __reedcc::_Value<_Type>* __value,
                                           __reedcc::_Value<_Type>* __result, __REEDCC_ORDERING) {
  *__result = __REEDCC_APPLY(__exch, __value);
}

template <class _Type>
__REEDCC_BUILTIN bool __nv_atomic_compare_exchange(_Type* __target,
                                                   __reedcc::_Value<_Type>* __expected,
                                                   const __reedcc::_Value<_Type>* __value, bool,
                                                   int __success, int __failure,
                                                   int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  const int __order = __reedcc::__stronger(__success, __failure);
  const auto __found = __REEDCC_APPLY(__cas, __value, __expected);
  typename __reedcc::_Register<sizeof(_Type)>::_Bits __was = 0, __wanted = 0;
  __builtin_memcpy(&__was, &__found, sizeof(_Type));
  __builtin_memcpy(&__wanted, __expected, sizeof(_Type));
  if (__was != __wanted) *__expected = __found;
  return __was == __wanted;
}

template <class _Type>
__REEDCC_BUILTIN bool __nv_atomic_compare_exchange_n(_Type* __target,
                                                     __reedcc::_Value<_Type>* __expected,
                                                     __reedcc::_Value<_Type> __value, bool __weak,
                                                     int __success, int __failure,
                                                     int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange(__target, __expected, &__value, __weak, __success, __failure,
                                      __scope);
}

#define __REEDCC_UPDATE(name, op, sign)                                                      \
  template <class _Type>                                                                     \
  __REEDCC_BUILTIN __reedcc::_Value<_Type> __nv_atomic_fetch_##name(                         \
      _Type* __target, __reedcc::_Value<_Type> __value, __REEDCC_ORDERING) {                 \
    __value = sign __value;                                                                  \
    return __REEDCC_APPLY(op, &__value);                                                     \
  }                                                                                          \
  template <class _Type>                                                                     \
  __REEDCC_BUILTIN void __nv_atomic_##name(_Type* __target, __reedcc::_Value<_Type> __value, \
                                           __REEDCC_ORDERING) {                              \
    __nv_atomic_fetch_##name(__target, __value, __order, __scope);                           \
  }
__REEDCC_UPDATE(add, __add, +)
__REEDCC_UPDATE(sub, __add, -)
__REEDCC_UPDATE(and, __and, +)
__REEDCC_UPDATE(or, __or, +)
__REEDCC_UPDATE(xor, __xor, +)
__REEDCC_UPDATE(min, __min, +)
__REEDCC_UPDATE(max, __max, +)

template <class _Type = int>
__REEDCC_BUILTIN void __nv_atomic_thread_fence(__REEDCC_ORDERING) {
  const _Type* const __target = nullptr;
  __REEDCC_APPLY(__fence);
}

#undef __REEDCC_UPDATE
#undef __REEDCC_APPLY
#undef __REEDCC_ORDERING
#endif
