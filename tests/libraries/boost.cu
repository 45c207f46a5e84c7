// Boost, which asks at length which compiler it has, in the host code of a CUDA file.
#include <boost/algorithm/string/join.hpp>
#include <boost/lexical_cast.hpp>
#include <boost/math/constants/constants.hpp>
#include <boost/optional.hpp>
// Under clang as the host compiler, optional.hpp of Boost 1.74 needs these two.
#include <boost/utility/in_place_factory.hpp>
#include <boost/utility/typed_in_place_factory.hpp>
#include <boost/variant.hpp>
#include <vector>

__global__ void run(double* out, double radius, double pi) { *out = pi * radius * radius; }

int main() {
  const boost::optional<boost::variant<int, std::string>> digits{
      boost::algorithm::join(std::vector<std::string>{"1", "0"}, "")};
  double* out = nullptr;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess) return 2;
  run<<<1, 1>>>(out, boost::lexical_cast<double>(*digits), boost::math::constants::pi<double>());
  return cudaDeviceSynchronize() != cudaSuccess || int(*out) != 314;
}
