// What the plugin's front-end rules need in the source.
#pragma once
#pragma clang system_header

// The body of a function that was called on the side it wasn't written for.
#ifdef __CUDA_ARCH__
[[noreturn]] __device__ inline void __reedcc_wrong_side(const char* __function) noexcept {
  printf("reedcc: %s was called on the GPU\n", __function);
  __builtin_trap();
}

// What a constexpr function's `throw` comes to.
[[noreturn]] __device__ inline void __reedcc_throw() noexcept __asm__("__cxa_rethrow");
__device__ inline void __reedcc_throw() noexcept {
  printf("reedcc: an exception was thrown on the GPU\n");
  __builtin_trap();
}
#else
[[noreturn]] inline void __reedcc_wrong_side(const char* __function) noexcept {
  __builtin_printf("reedcc: %s was called on the host\n", __function);
  exit(1);
}
#endif

// nvcc's lambda traits. The plugin gives an extended lambda a member that names its own type.
#define __REEDCC_LAMBDA_TRAIT(__member)                      \
  template <class _Type, class = _Type>                      \
  struct __member##_trait {                                  \
    static constexpr bool value = false;                     \
  };                                                         \
  template <class _Type>                                     \
  struct __member##_trait<_Type, typename _Type::__member> { \
    static constexpr bool value = true;                      \
  }
__REEDCC_LAMBDA_TRAIT(__reedcc_device_lambda);
__REEDCC_LAMBDA_TRAIT(__reedcc_typed_device_lambda);
__REEDCC_LAMBDA_TRAIT(__reedcc_host_device_lambda);
#undef __REEDCC_LAMBDA_TRAIT

#define __nv_is_extended_device_lambda_closure_type(...) \
  (::__reedcc_device_lambda_trait<__remove_cv(__VA_ARGS__)>::value)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
  (::__reedcc_typed_device_lambda_trait<__remove_cv(__VA_ARGS__)>::value)
#define __nv_is_extended_host_device_lambda_closure_type(...) \
  (::__reedcc_host_device_lambda_trait<__remove_cv(__VA_ARGS__)>::value)

#if __cplusplus >= 201402L
// The text of an asm statement, into which the strings of its "C" operands are pasted.
struct __reedcc_asm_text {
  char __text[8192] = {};
  size_t __size = 0;

  constexpr explicit __reedcc_asm_text(const char* __start) { __append(__start); }
  constexpr const char* data() const { return __text; }
  constexpr size_t size() const { return __size; }

  constexpr void __append(const char* __more) {
    while (*__more) __text[__size++] = *__more++;
  }

  constexpr __reedcc_asm_text paste(int __operand, const char* __string) const {
    __reedcc_asm_text __result("");
    for (size_t __next = 0; __next < __size;) {
      size_t __end = __next + 1;
      int __number = -1;
      if (__text[__next] == '%' && __text[__end] == '%') {
        ++__end;
      } else if (__text[__next] == '%') {
        for (; __text[__end] >= '0' && __text[__end] <= '9'; ++__end)
          __number = (__number < 0 ? 0 : 10 * __number) + (__text[__end] - '0');
      }
      if (__number == __operand) {
        __result.__append(__string);
        __next = __end;
      }
      while (__next < __end) __result.__text[__result.__size++] = __text[__next++];
    }
    return __result;
  }
};
#endif

#pragma reedcc_thread_local

// Up to here, the plugin leaves execution spaces as they are written.
#define __REEDCC_PRELUDE_READ__ 1
