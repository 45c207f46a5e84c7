#include <atomic>
#include <catch2/catch.hpp>
#include <random>
#include <thread>

#include "os/Environment.h"
#include "os/Files.h"
#include "os/JobServer.h"
#include "os/Process.h"
#include "os/windows/CommandLine.h"
#include "os/windows/Win32.h"
#include "support/Error.h"

namespace reedcc {
namespace {

const std::string awkwardName = "my caf\xC3\xA9 \xE6\x97\xA5\xE6\x9C\xAC \xF0\x9F\x8C\xBE";

std::string child() {
  return fs::path(os::executablePath()).replace_filename("child.exe").string();
}

std::string madeFolder(const os::TemporaryFolder& parent) {
  const std::string folder = parent.path() + "/" + awkwardName;
  fs::create_directory(folder);
  return folder;
}

TEST_CASE("a file that is held for a moment is still replaced and deleted") {
  const os::TemporaryFolder folder;
  const std::string path = folder.path() + "/held";
  const auto holdBriefly = [&] {
    const HANDLE file = CreateFileW(os::wide(path).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                                    OPEN_EXISTING, 0, nullptr);
    REQUIRE(file != INVALID_HANDLE_VALUE);
    return std::jthread([file] {
      Sleep(300);
      CloseHandle(file);
    });
  };
  os::writeFile(path, "old");
  const std::jthread first = holdBriefly();
  os::writeFile(path, "new");
  CHECK(os::readFile(path) == "new");
  const std::jthread second = holdBriefly();
  CHECK(!os::removeAll(path));
  CHECK(!os::exists(path));
}

TEST_CASE("any words survive Windows' own splitting of a command line") {
  const Words pieces = {"a", " ", "\t", "\"", "\\", "\\\\", "'", "%PATH%", "^", "*", awkwardName};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    Words command = {"C:\\Program Files\\tool.exe"};
    for (unsigned words = random() % 4; words > 0; --words) {
      command.emplace_back();
      for (unsigned size = random() % 5; size > 0; --size)
        command.back() += pieces[random() % pieces.size()];
    }
    REQUIRE(os::splitCommandLine(os::joinCommandLine(command)) == command);
  }
}

TEST_CASE("a child gets its words, folder and variables unchanged") {
  const os::TemporaryFolder scratch;
  const std::string folder = madeFolder(scratch), copy = folder + "/child.exe";
  fs::copy_file(child(), copy);
  const Words words = {"", "C:\\a b\\", "-DNAME=\"x y\"", awkwardName, "a&b>c"};
  Words command = {replaceAll(copy, "/", "\\"), "echo"};
  append(command, words);
  CHECK(os::runCaptured(command).output == join(words, "|"));
  CHECK(os::runCaptured({copy, "folder"}, folder).output == folder);
  os::setEnvironment("REEDCC_TEST_TEXT", awkwardName);
  CHECK(os::runCaptured({copy, "variable", "REEDCC_TEST_TEXT"}).output == awkwardName);
}

TEST_CASE("a share's server stays in front of its paths") {
  CHECK(os::realPath(R"(\\server\share\a\..\b)") == "//server/share/b");
  CHECK((fs::path("C:/project") / "//server/share/a").generic_string() == "//server/share/a");
}

TEST_CASE("a tool gets plain names for the files that it could not open") {
  const os::TemporaryFolder scratch;
  const std::string input = madeFolder(scratch) + "/in.ptx", output = madeFolder(scratch) + "/out";
  os::writeFile(input, "text");
  const auto result =
      os::runOnPlainNames({child(), "copy", input, "--to=" + output}, {input}, {output});
  CHECK(result.succeeded());
  CHECK(os::readFile(output) == "text");
  CHECK(result.output == input);
}

TEST_CASE("a helper that outlives a child does not hold up its caller") {
  CHECK(os::runCaptured({child(), "leave-helper"}).succeeded());
}

TEST_CASE("a command past the limit goes through a response file") {
  Words command(3000, "C:\\a b\\c.o");
  command.front() = child();
  const Words lines = split(os::runCaptured(command).output, '\n');
  CHECK(lines == Words(2999, R"("C:\\a b\\c.o")"));
}

TEST_CASE("each tool gets the kind of response file that it reads") {
  const os::TemporaryFolder scratch;
  const std::string file = scratch.path() + "/r";
  CHECK(os::throughResponseFile({"D:\\bin\\llvm-ar.exe", "a b\\c"}, file).back() == "@" + file);
  CHECK(os::readFile(file) == "\"a b\\c\"\n");
  CHECK(os::throughResponseFile({"NVLINK.EXE", "a"}, file) ==
        Words{"NVLINK.EXE", "--options-file", file});
}

TEST_CASE("endings and both streams of a child come back") {
  CHECK(os::runCaptured({child(), "exit", "300"}).exitCode == 300);
  CHECK(os::runAttached({child(), "become", "7"}) == 7);
  CHECK_FALSE(os::runCaptured({child(), "exit", "-1"}).crashed);
  CHECK(os::runCaptured({child(), "crash"}).crashed);
  const os::ProcessResult flood = os::runCaptured({child(), "flood"});
  CHECK((flood.output.size() == 1 << 20 && flood.errors.size() == 1 << 20));
  CHECK_THROWS_AS(os::runCaptured({"no-such-program"}), Error);
}

TEST_CASE("Ctrl-C ends the children and leaves no files") {
  const os::TemporaryFolder scratch;
  CHECK(os::runCaptured({child(), "interrupt", scratch.path()}).exitCode ==
        int(STATUS_CONTROL_C_EXIT));
  CHECK(os::listFolder(scratch.path()) == Words{".reedcc-scratch-lock"});
}

TEST_CASE("files are reached through drive letters, backslashes and any letters") {
  const os::TemporaryFolder scratch;
  const std::string folder = madeFolder(scratch), path = folder + "/" + awkwardName + ".cu";
  REQUIRE(path[1] == ':');
  os::writeFile(replaceAll(path, "/", "\\"), "a\nb");
  const auto before = os::stampOf(path);
  os::writeFile(path, "c\nd");
  CHECK(os::readFile(path) == "c\nd");
  CHECK(os::listFolder(folder) == Words{awkwardName + ".cu"});
  CHECK(os::realPath(folder + "\\..\\" + awkwardName) == folder);
  CHECK((before && before->size == 3 && before != os::stampOf(path)));
  CHECK_FALSE(os::stampOf(path + "x"));
}

TEST_CASE("a lock admits one holder at a time") {
  const os::TemporaryFolder scratch;
  const std::string path = madeFolder(scratch) + "/lock";
  std::atomic<int> holders = 0, alone = 0;
  const auto hold = [&] {
    const os::FileLock lock(path);
    ++holders;
    Sleep(20);
    alone += lock.held() && holders == 1;
    --holders;
  };
  {
    const std::jthread threads[] = {std::jthread(hold), std::jthread(hold), std::jthread(hold)};
  }
  CHECK(alone == 3);
  CHECK_FALSE(os::FileLock(path + "/no/folder").held());
}

TEST_CASE("slots are borrowed from make's semaphore, and returned") {
  const os::Handle semaphore(CreateSemaphoreW(nullptr, 1, 1, L"gmake_semaphore_test"));
  for (int round = 0; round < 2; ++round) {
    os::JobServer server("gmake_semaphore_test");
    CHECK(server.tryBorrow());
    CHECK_FALSE(server.tryBorrow());
  }
  CHECK_FALSE(os::JobServer("gmake_semaphore_gone").tryBorrow());
}

}  // namespace
}  // namespace reedcc
