# shellcheck shell=bash
# Installs what is missing, and puts it on PATH. Sourced from the top of the checkout.

conda_prefix=$PWD/.deps/conda

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

can_be_root() {
  ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v 2>/dev/null; }
}

# Fails without a word where Debian's packages can't be had, so that conda's can stand in.
install_debian_packages() {
  command -v dpkg-query >/dev/null || return
  local package missing=()
  while read -r package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done < <(grep -hv -e '^#' -e '^$' "$@" | sort -u)
  ((${#missing[@]} > 0)) || return 0
  can_be_root || return
  echo "Installing ${missing[*]}"
  # One unreachable source is no reason to stop.
  as_root apt-get update -qq || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

install_conda_packages() {
  local client
  [[ -e $conda_prefix/.complete ]] && return
  client=$(type -P micromamba mamba conda | head -n 1) || true
  if [[ -z $client ]]; then
    echo "error: LLVM 22 can't be installed from this system's packages." >&2
    echo "fix: run this as root on Debian, or put micromamba or conda on PATH." >&2
    return 1
  fi
  echo "Installing LLVM 22 from conda-forge into $conda_prefix"
  "$client" create -q -y -p "$conda_prefix" --override-channels -c conda-forge \
    --file scripts/packages/conda.txt
  touch "$conda_prefix/.complete"
}

# Sets llvm_programs to the folder of clang, clang-format and the rest.
provide_compiler() {
  if [[ ! -e $conda_prefix/.complete && ${REEDCC_DEPENDENCIES:-} != conda ]] &&
    install_debian_packages scripts/packages/build.txt; then
    llvm_programs=$(llvm-config-22 --bindir)
  else
    install_conda_packages
    llvm_programs=$conda_prefix/bin
    export PATH=$llvm_programs:$PATH CMAKE_PREFIX_PATH=$conda_prefix
  fi
}

# Configures a build folder for that compiler. Further arguments go to CMake.
configure_new_build() {
  cmake -S . -B "$1" -GNinja --log-level=WARNING "-DCMAKE_C_COMPILER=$llvm_programs/clang" \
    "-DCMAKE_CXX_COMPILER=$llvm_programs/clang++" "-DREEDCC_LLVM_CONFIG=$llvm_programs/llvm-config" \
    -DCMAKE_{EXE,MODULE}_LINKER_FLAGS=-fuse-ld=lld "${@:2}"
}

provide_test_tools() {
  if [[ $llvm_programs != "$conda_prefix"/* ]]; then
    install_debian_packages scripts/packages/{lint,test}.txt || {
      echo "error: install the packages in scripts/packages/lint.txt and test.txt as root." >&2
      return 1
    }
  fi
  local venv=$PWD/.deps/venv
  if ! cmp -s scripts/packages/python.txt "$venv/installed.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install -q --disable-pip-version-check -r scripts/packages/python.txt
    cp scripts/packages/python.txt "$venv/installed.txt"
  fi
  if ! cmp -s scripts/packages/headers.txt .deps/headers/installed.txt; then
    "$venv/bin/python" -m pip install -q --disable-pip-version-check --no-deps --upgrade \
      --target .deps/headers -r scripts/packages/headers.txt
    cp scripts/packages/headers.txt .deps/headers/installed.txt
  fi
  export PATH=$venv/bin:$PATH
}

# For what Debian lacks. It goes to .deps/NAME. Fails where there is no client for conda-forge.
provide_from_conda_forge() {
  local client prefix=$PWD/.deps/$1
  [[ -e $prefix/.complete ]] && return
  client=$(type -P micromamba mamba conda | head -n 1) || true
  rm -rf "$prefix"
  [[ -n $client ]] && "$client" create -q -y -p "$prefix" --override-channels -c conda-forge "$1" &&
    touch "$prefix/.complete"
}

provide_actionlint() {
  export PATH=$PATH:$PWD/.deps/actionlint/bin
  command -v actionlint >/dev/null || provide_from_conda_forge actionlint
}

# Arguments: the toolkit's libraries that are needed, should one have to be installed.
provide_toolkit() {
  if ! build/bin/reedcc toolkit show >/dev/null 2>&1 ||
    { (($# > 0)) && build/bin/reedcc toolkit list | grep -q ' for linux'; }; then
    build/bin/reedcc toolkit install "$@"
  fi
}
