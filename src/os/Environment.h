// What the process can learn about the machine and its user.
#pragma once

#include "support/Text.h"

namespace reedcc::os {

// One for each system.
extern const char pathListSeparator;
extern const char* const executableSuffix;
extern const char* const sharedLibrarySuffix;
// The triple that a build is for unless it names one. Empty where clang knows it.
extern const char* const nativeTarget;
// The variable that names the place for temporary files.
extern const char* const temporaryFolderVariable;
// The program's arguments in UTF-8.
Words commandLine(int count, char** values);
// Called before anything is opened or printed.
void prepareProcess();
// Empty if the variable is not set.
std::string environment(const std::string& name);
// An empty value removes the variable.
void setEnvironment(const std::string& name, const std::string& value);
// This program, with links resolved.
std::string executablePath();
// Where the user's programs keep caches, and lasting data. Empty if the user has no home.
std::string userCacheRoot();
std::string userDataRoot();
bool isExecutable(const std::string& path);
unsigned processorCount();
// For messages: where a piece of the toolchain comes from, in brackets.
std::string whereToGet(const std::string& debianPackage);
// For messages: what the user does to remove these variables.
std::string howToUnset(const Words& variables);
// Lines for the system's shell, which set a variable, and put `folders` in front of PATH.
std::string shellAssignment(const std::string& name, const std::string& value);
std::string shellPathPrefix(const std::string& folders);
// The address of a function of NVIDIA's driver, or null where there is no driver.
void* cudaDriverFunction(const char* name);
// The same for a library of the system's, such as "zstd", whose interface has version 1.
void* libraryFunction(const std::string& library, const char* name);

// REEDCC_CACHE_DIR and REEDCC_DATA_DIR, or else reedcc's folders under the roots above.
std::string cacheFolder();
std::string dataFolder();
// By REEDCC_NO_CACHE.
bool cacheRefused();
// False if it is refused, or there is no private place for a cache.
bool cacheEnabled();
// Every program of that name on PATH, in order. A name with a folder is only checked.
Words findPrograms(const std::string& name);
// The first of those, or empty.
std::string findProgram(const std::string& name);
// The compute capability of each GPU, as in 90.
std::vector<int> installedGpus();

}  // namespace reedcc::os
