// Takes the place of clang's header, which spells out every texture and surface instruction for
// every type and so costs a third of the time to read the runtime. The toolkit's functions all
// call __nv_tex_surf_handler with the operation's name; here the instruction is put together from
// that name, and only for the calls that a program makes.
#pragma once
#pragma clang system_header

#if __cplusplus < 201402L
#include_next <__clang_cuda_texture_intrinsics.h>
#else

#define __nv_tex_surf_handler(name, ...) \
  ::__reedcc_texture::run<::__reedcc_texture::traitsOf(name)>(__VA_ARGS__)

namespace __reedcc_texture {

enum Trait : unsigned {
  Dimensions = 3,
  Cube = 1 << 2,
  Layered = 1 << 3,
  Fetch = 1 << 4,
  Gather = 1 << 5,
  Level = 1 << 6,
  Gradient = 1 << 7,
  Sparse = 1 << 8,
  Read = 1 << 9,
  Write = 1 << 10,
};

constexpr unsigned traitAt(const char* at) {
#define __REEDCC_WORD(word, trait) \
  case word[0]:                    \
    return __builtin_strncmp(at, word, sizeof word - 1) == 0 ? unsigned(trait) : 0
  switch (*at) {
    __REEDCC_WORD("1D", 1);
    __REEDCC_WORD("2D", 2);
    __REEDCC_WORD("3D", 3);
    __REEDCC_WORD("Cubemap", Cube);
    __REEDCC_WORD("fetch", Fetch);
    __REEDCC_WORD("gather", Gather);
    __REEDCC_WORD("Grad", Gradient);
    __REEDCC_WORD("sparse", Sparse);
    __REEDCC_WORD("read", Read);
    __REEDCC_WORD("write", Write);
    case 'L':
      return at[1] == 'o' ? Level : Layered;
  }
#undef __REEDCC_WORD
  return 0;
}

constexpr unsigned traitsOf(const char* name) {
  unsigned traits = 0;
  while (*name) traits |= traitAt(name++);
  // A cubemap texture takes a direction; a cubemap surface is layers of faces.
  if (traits & Cube) return traits & (Read | Write) ? (traits & ~Cube) | Layered | 2 : traits | 3;
  return traits;
}

// The text of an asm statement. Operands 0 to 3 are the data, 4 says whether it is resident,
// 5 is the object, and the arguments follow.
struct Text {
  char letters[256] = {};
  unsigned length = 0;

  constexpr const char* data() const { return letters; }
  constexpr __SIZE_TYPE__ size() const { return length; }

  constexpr Text& operator<<(const char* more) {
    while (*more) letters[length++] = *more++;
    return *this;
  }

  constexpr Text& argument(unsigned index) {
    const char digits[] = {char('0' + (index + 6) / 10), char('0' + (index + 6) % 10), 0};
    return *this << "%" << (digits + (digits[0] == '0'));
  }

  // PTX has no vectors of three, so the last one stands twice.
  constexpr Text& vector(unsigned first, unsigned count, bool layerFirst) {
    *this << "{";
    if (layerFirst) argument(first + count) << ", ";
    for (unsigned index = 0; index < count; ++index)
      (*this << (index ? ", " : "")).argument(first + index);
    if (count + layerFirst == 3) (*this << ", ").argument(first + count - 1);
    return *this << "}";
  }

  constexpr Text& geometry(unsigned traits) {
    const char* const names[] = {"", "1d", "2d", traits & Cube ? "cube" : "3d"};
    return *this << (traits & Layered ? ".a" : ".") << names[traits & Dimensions];
  }

  constexpr Text& place(unsigned traits) {
    return (*this << "[%5, ").vector(0, traits & Dimensions, traits & Layered) << "]";
  }
};

constexpr Text textureText(unsigned traits, const char* type, unsigned component) {
  const char* const gathers[] = {"tld4.r", "tld4.g", "tld4.b", "tld4.a"};
  Text text;
  if (traits & Sparse) text << "{ .reg .pred resident; ";
  text << (traits & Gather     ? gathers[component]
           : traits & Level    ? "tex.level"
           : traits & Gradient ? "tex.grad"
                               : "tex");
  text.geometry(traits) << ".v4" << type << (traits & Fetch ? ".s32" : ".f32")
                        << " {%0, %1, %2, %3}" << (traits & Sparse ? "|resident, " : ", ");
  text.place(traits);
  const unsigned count = traits & Dimensions, next = count + !!(traits & Layered);
  if (traits & Level) (text << ", ").argument(next);
  if (traits & Gradient)
    ((text << ", ").vector(next, count, false) << ", ").vector(next + count, count, false);
  return text << (traits & Sparse ? "; selp.u32 %4, 1, 0, resident; }" : ";");
}

// Surfaces move plain bytes, so only the size of a type counts.
constexpr Text surfaceText(unsigned traits, unsigned size, unsigned boundary) {
  const char* const boundaries[] = {".zero ", ".clamp ", ".trap "};
  const char* type = size == 1   ? ".b8"
                     : size == 2 ? ".b16"
                     : size == 4 ? ".b32"
                     : size == 8 ? ".v2.b32"
                                 : ".v4.b32";
  const char* data = size < 4    ? "{narrow}"
                     : size == 4 ? "{%0}"
                     : size == 8 ? "{%0, %1}"
                                 : "{%0, %1, %2, %3}";
  Text text;
  if (size < 4)
    text << "{ .reg .b16 narrow; " << (traits & Write ? "cvt.u16.u32 narrow, %0; " : "");
  (text << (traits & Write ? "sust.b" : "suld.b")).geometry(traits) << type << boundaries[boundary];
  if (traits & Write)
    text.place(traits) << ", " << data << ";";
  else
    (text << data << ", ").place(traits) << ";";
  if (size < 4) text << (traits & Read ? " cvt.u32.u16 %0, narrow; }" : " }");
  return text;
}

#define __REEDCC_INLINE __attribute__((device, always_inline, nodebug)) inline

// A call's arguments as 32-bit words, with gradients unpacked.
struct Operands {
  unsigned data[4] = {}, resident = 0, words[12] = {}, count = 0;
  unsigned char* residentResult = nullptr;

  __REEDCC_INLINE void add(int value) { words[count++] = unsigned(value); }
  __REEDCC_INLINE void add(float value) { words[count++] = __builtin_bit_cast(unsigned, value); }
  __REEDCC_INLINE void add(const float2* value) { add(value->x), add(value->y); }
  __REEDCC_INLINE void add(const float4* value) { add(value->x), add(value->y), add(value->z); }
  __REEDCC_INLINE void add(unsigned char* result) { residentResult = result; }
};

// Variant is a gather's component or a surface's boundary mode.
template <unsigned Traits, class T, class Element, unsigned Variant>
__REEDCC_INLINE void issue(unsigned long long object, Operands& o) {
#ifdef __CUDA_ARCH__
#define __REEDCC_ARGUMENTS                                                                 \
  "l"(object), "r"(o.words[0]), "r"(o.words[1]), "r"(o.words[2]), "r"(o.words[3]),         \
      "r"(o.words[4]), "r"(o.words[5]), "r"(o.words[6]), "r"(o.words[7]), "r"(o.words[8]), \
      "r"(o.words[9])
#define __REEDCC_RESULTS \
  "=r"(o.data[0]), "=r"(o.data[1]), "=r"(o.data[2]), "=r"(o.data[3]), "=r"(o.resident)
  constexpr const char* type = __is_floating_point(Element) ? ".f32"
                               : __is_signed(Element)       ? ".s32"
                                                            : ".u32";
  if constexpr ((Traits & Write) != 0)
    asm volatile((surfaceText(Traits, sizeof(T), Variant % 3))
                 :
                 : "r"(o.data[0]), "r"(o.data[1]), "r"(o.data[2]), "r"(o.data[3]), "n"(0),
                   __REEDCC_ARGUMENTS
                 : "memory");
  else if constexpr ((Traits & Read) != 0)
    asm volatile((surfaceText(Traits, sizeof(T), Variant % 3))
                 : __REEDCC_RESULTS
                 : __REEDCC_ARGUMENTS
                 : "memory");
  else
    asm((textureText(Traits, type, Variant)) : __REEDCC_RESULTS : __REEDCC_ARGUMENTS);
#undef __REEDCC_ARGUMENTS
#undef __REEDCC_RESULTS
#endif
}

template <class T>
__attribute__((device)) auto elementOf(T* vector) -> decltype(vector->x);
template <class T>
__attribute__((device)) T elementOf(const volatile T* scalar);

template <unsigned Traits, class T, class... Arguments>
__REEDCC_INLINE void run(T* value, unsigned long long object, Arguments... arguments) {
  using Element = decltype(elementOf(value));
  Operands operands;
  (operands.add(arguments), ...);
  if constexpr ((Traits & Write) != 0) __builtin_memcpy(operands.data, value, sizeof(T));

  unsigned variant = 0;
  if constexpr ((Traits & (Gather | Read | Write)) != 0) {
    variant = operands.words[operands.count - 1];
    if (variant == 1) issue<Traits, T, Element, 1>(object, operands);
    if (variant == 2) issue<Traits, T, Element, 2>(object, operands);
    if (variant > 2) issue<Traits, T, Element, 3>(object, operands);
  }
  if (variant == 0) issue<Traits, T, Element, 0>(object, operands);

  if constexpr ((Traits & Sparse) != 0) *operands.residentResult = (unsigned char)operands.resident;
  if constexpr ((Traits & Read) != 0) {
    __builtin_memcpy(value, operands.data, sizeof(T));
  } else if constexpr ((Traits & Write) == 0) {
    for (unsigned index = 0; index < sizeof(T) / sizeof(Element); ++index)
      __builtin_memcpy((Element*)value + index, operands.data + index, sizeof(Element));
  }
}

#undef __REEDCC_INLINE

}  // namespace __reedcc_texture

#endif
