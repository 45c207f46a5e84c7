// What the plugin writes into expressions that nvcc accepts and clang doesn't.
#pragma once

#define __REEDCC_BOTH __host__ __device__ __attribute__((always_inline, nodebug))

// A void* that counts in bytes. `_Holder` is the pointer's type, or a reference to it.
template <class _Holder>
struct __reedcc_bytes {
  using _Pointer = __remove_cvref(_Holder);
  using _Count = __PTRDIFF_TYPE__;
  _Holder __pointer;

  __REEDCC_BOTH _Pointer operator+(_Count __n) const { return (char*)__pointer + __n; }
  __REEDCC_BOTH _Pointer operator-(_Count __n) const { return (char*)__pointer - __n; }
  __REEDCC_BOTH _Holder operator+=(_Count __n) const { return __pointer = *this + __n; }
  __REEDCC_BOTH _Holder operator-=(_Count __n) const { return __pointer = *this - __n; }
  __REEDCC_BOTH friend _Pointer operator+(_Count __n, __reedcc_bytes __bytes) {
    return __bytes + __n;
  }
};

// In a template the same operand may also have another type, and then stays as it is.
template <class _Type, bool = __is_same(const volatile __remove_pointer(__remove_cvref(_Type)),
                                        const volatile void)>
struct __reedcc_operand {
  __REEDCC_BOTH static _Type&& __from(_Type&& __value) { return static_cast<_Type&&>(__value); }
};
template <class _Type>
struct __reedcc_operand<_Type, true> {
  __REEDCC_BOTH static __reedcc_bytes<_Type> __from(_Type&& __value) { return {__value}; }
};
template <class _Type>
__REEDCC_BOTH auto __reedcc_as_bytes(_Type&& __value)
    -> decltype(__reedcc_operand<_Type>::__from(static_cast<_Type&&>(__value))) {
  return __reedcc_operand<_Type>::__from(static_cast<_Type&&>(__value));
}

// An object to which braces assign a value of its own class.
template <class _Type>
struct __reedcc_assignee {
  _Type& __object;
  __REEDCC_BOTH _Type& operator=(__remove_cv(_Type)&& __value) {
    __object = static_cast<__remove_cv(_Type)&&>(__value);
    return __object;
  }
};
template <class _Type>
__REEDCC_BOTH __reedcc_assignee<_Type> __reedcc_as_own_type(_Type& __object) {
  return {__object};
}

// Stands for what a reference refers to, where a constant needs only its type.
template <class _Reference>
struct __reedcc_unknown {
  static __remove_reference_t(_Reference) __object;
};

// `value << __reedcc_wrapping() << count` shifts a negative value too.
template <class _Type>
struct __reedcc_shifted {
  _Type __value;
  __REEDCC_BOTH constexpr _Type operator<<(unsigned __count) const {
    return static_cast<_Type>(static_cast<unsigned long long>(__value) << __count);
  }
};
struct __reedcc_wrapping {
  template <class _Type>
  __REEDCC_BOTH friend constexpr auto operator<<(_Type __value, __reedcc_wrapping)
      -> __reedcc_shifted<decltype(+__value)> {
    return {+__value};
  }
};

// `(__reedcc_immediate(), operand)` turns a class, such as an integral_constant, into its number.
struct __reedcc_immediate {
  template <class _Type, int = 1 / __is_class(_Type)>
  __REEDCC_BOTH friend constexpr auto operator,(__reedcc_immediate, const _Type& __value)
      -> decltype(+__value) {
    return +__value;
  }
};

#undef __REEDCC_BOTH

// Takes structs too. The GPU's variadic arguments lie in the very buffer that vprintf wants.
#ifdef __CUDA_ARCH__
__device__ inline int __reedcc_printf(const char* __format, ...) {
  __builtin_va_list __arguments;
  __builtin_va_start(__arguments, __format);
  const char* __buffer;
  __builtin_memcpy(&__buffer, &__arguments, sizeof __buffer);
  return vprintf(__format, __buffer);
}
#endif
