import os

from harness import BUILD

CTEST_SKIP_CODE = 77

# Tests share one header cache, and never touch the user's own.
os.environ["REEDCC_CACHE_DIR"] = str(BUILD / "test-cache")


def pytest_sessionfinish(session, exitstatus):
    """CTest must report a file whose tests were all skipped as skipped, not as passed."""
    counts = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == 0 and not counts.get("passed"):
        session.exitstatus = CTEST_SKIP_CODE
