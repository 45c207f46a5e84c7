// Catch2 2 runs one reporter at a time. While that writes JUnit XML, this tells the terminal.
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include <catch2/catch.hpp>
#include <cstdio>

namespace {

struct Progress : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;

  bool assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return true;
    std::printf("FAILED in %s: %s\n", m_sectionStack.back().name.c_str(),
                result.getExpandedExpression().c_str());
    for (const Catch::MessageInfo& info : stats.infoMessages) std::puts(info.message.c_str());
    return true;
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const Catch::Counts& checks = stats.totals.assertions;
    std::printf("%s: %s (%zu of %zu checks passed)\n", checks.allOk() ? "passed" : "FAILED",
                stats.testInfo.name.c_str(), checks.passed, checks.total());
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(Progress)
