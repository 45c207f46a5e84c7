# From a tag such as v0.2.0, builds every package and keeps them, with their checksums, as an
# artifact of the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  LLVM_VERSION: 22.1.8

jobs:
  packages:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 240
    defaults:
      run:
        shell: bash
    steps:
      - name: Install tools
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends bzip2 ca-certificates curl dpkg-dev file git xz-utils zstd
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Check the tag against the version and the changelog
        run: |
          grep -qF "project(reedcc VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
          grep -qxF "## ${GITHUB_REF_NAME#v}" CHANGELOG.md
      - name: Build for Linux
        run: |
          scripts/build-wheel dist
          cpack --config build/CPackConfig.cmake -B build/packages
          mv build/packages/*.{tar.xz,deb} dist
      - uses: actions/cache@v4
        with:
          path: /tmp/windows/install
          key: windows-llvm-${{ env.LLVM_VERSION }}-${{ hashFiles('scripts/build-windows-llvm', 'cmake/ShortenLlvmBuild.cmake') }}
      - name: Build for Windows
        run: |
          curl -fsSL -o /tmp/llvm.tar.xz \
            "https://github.com/llvm/llvm-project/releases/download/llvmorg-$LLVM_VERSION/llvm-project-$LLVM_VERSION.src.tar.xz"
          scripts/build-windows-bundle /tmp/llvm.tar.xz /tmp/windows
          mv /tmp/windows/*.{zip,whl} dist
      - name: Write the checksums
        working-directory: dist
        run: sha256sum reedcc* >SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: reedcc-${{ github.ref_name }}
          path: dist
          if-no-files-found: error
