// pip or uv fetches, checks and unpacks the wheels, so the user's index and proxy settings hold.
#pragma once

#include "toolkit/Catalog.h"

namespace reedcc {

struct DownloadClient {
  Words program;  // Up to the word `install`.
  bool isUv = false;
};

struct Download {
  std::string requirementsFile;
  std::string destination;
  bool forWindows = false;  // Else for this machine.
  std::string wheelFolder;  // If given, nothing is fetched.
};

// `name` is "pip", "uv", or empty for whichever is there. Throws Error.
DownloadClient findDownloadClient(const std::string& name);
std::string requirementsText(const std::vector<Wheel>& wheels);
Words downloadCommand(const DownloadClient& client, const Download& download);
// Where that command leaves the wheels' contents.
std::string unpackedFolder(const DownloadClient& client, const Download& download);

}  // namespace reedcc
