#include "remote/Parcel.h"

#include <nlohmann/json.hpp>

namespace reedcc {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkOrder, isClang, toolIdentity, arguments, prefix, folder,
                                   headerNames, headerPaths, headers, inputs, outputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkResult, refusal, succeeded, output, errors, files)

namespace {

constexpr std::string_view parcelHeading = "reedcc parcel, format 1\n";

// MessagePack, since its strings may hold any bytes.
std::string packValue(const nlohmann::json& value) {
  std::string bytes(parcelHeading);
  nlohmann::json::to_msgpack(value, bytes);
  return bytes;
}

template <class Value>
std::optional<Value> unpackValue(std::string_view bytes) {
  if (!bytes.starts_with(parcelHeading)) return std::nullopt;
  try {
    return nlohmann::json::from_msgpack(bytes.substr(parcelHeading.size())).get<Value>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::string pack(const WorkOrder& order) { return packValue(order); }
std::string pack(const WorkResult& result) { return packValue(result); }
std::optional<WorkOrder> unpackOrder(std::string_view bytes) {
  return unpackValue<WorkOrder>(bytes);
}
std::optional<WorkResult> unpackResult(std::string_view bytes) {
  return unpackValue<WorkResult>(bytes);
}

}  // namespace reedcc
