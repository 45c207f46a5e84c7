// A family of tiled matrix products, as a template library makes them: 48 kernels, each of
// many small instantiations.
#include <cuda_fp16.h>

#include <cuda/std/array>
#include <cuda/std/tuple>
#include <utility>

template <int... Indices, class Body>
__device__ void forEach(std::integer_sequence<int, Indices...>, Body body) {
  (body(std::integral_constant<int, Indices>{}), ...);
}

template <int Count, class Body>
__device__ void repeat(Body body) {
  forEach(std::make_integer_sequence<int, Count>{}, body);
}

template <class Element, int Rows, int Columns>
struct Fragment {
  cuda::std::array<Element, Rows * Columns> elements = {};

  template <class Row, class Column>
  __device__ Element& at(cuda::std::tuple<Row, Column>) {
    return cuda::std::get<Row::value * Columns + Column::value>(elements);
  }
};

template <class Element, int Rows, int Columns>
__global__ void multiply(const Element* left, const Element* right, float* product, int size) {
  const int top = blockIdx.x * Rows, first = threadIdx.x * Columns;
  Fragment<float, Rows, Columns> sums;
  const auto forEachCell = [&](auto visit) {
    repeat<Rows>([&](auto row) {
      repeat<Columns>([&](auto column) {
        visit(top + row.value, first + column.value, sums.at(cuda::std::make_tuple(row, column)));
      });
    });
  };
  for (int step = 0; step < size; ++step)
    forEachCell([&](int row, int column, float& sum) {
      sum += float(left[row * size + step]) * float(right[step * size + column]);
    });
  forEachCell([&](int row, int column, float sum) { product[row * size + column] = sum * 1000; });
}

template <class Element, int... Shapes>
void launchAll(const void* matrix, float* product, std::integer_sequence<int, Shapes...>) {
  const auto* elements = static_cast<const Element*>(matrix);
  const auto launch = [&](auto kernel) { kernel<<<1, 32>>>(elements, elements, product, 256); };
  (launch(multiply<Element, 2 + Shapes / 4 * 2, 2 + Shapes % 4 * 2>), ...);
}

void run(const void* matrix, float* product) {
  constexpr auto shapes = std::make_integer_sequence<int, 16>{};
  launchAll<float>(matrix, product, shapes);
  launchAll<__half>(matrix, product, shapes);
  launchAll<signed char>(matrix, product, shapes);
}
