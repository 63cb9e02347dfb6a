# shellcheck shell=bash disable=SC2154
# ./run test. Part of ./run, which sets the variables and has already configured build/.

tools=$envs/test-tools/bin
failures=()

# shellcheck source=tests/web/run.sh
source "$root/tests/web/run.sh"

heading() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# step NAME COMMAND...: a failure is noted and the run goes on, so that one run shows every problem.
step() {
  heading "$1"
  "${@:2}" || failures+=("$1")
}

# install_debian_packages NAME...
install_debian_packages() {
  local package missing=() sudo=(env)
  has apt-get || return 0
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if [[ $(id -u) != 0 ]]; then sudo=(sudo -n env); fi
  if "${sudo[@]}" true 2>/dev/null; then
    # One broken source fails the update, and the rest may still have these packages.
    "${sudo[@]}" apt-get -qq update || true
    "${sudo[@]}" DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" && return
  fi
  say "window tests need: sudo apt-get install ${missing[*]}"
}

build_tests() {
  heading "set up"
  ensure_environment test-tools "$root/third_party/test-tools.yml" || die "could not install the test tools."
  install_debian_packages xvfb xdotool xclip libgl1-mesa-dri libglx-mesa0 libegl-mesa0
  heading "build"
  configure "$build" -DGRIDSCOPE_TESTS=ON -DGRIDSCOPE_WERROR=ON
  compile "$build" all
  heading "build with sanitizers"
  configure "$build/sanitized" -DGRIDSCOPE_TESTS=ON -DGRIDSCOPE_SANITIZE=ON -DGRIDSCOPE_CUDA=off \
    -DCMAKE_BUILD_TYPE=Sanitized -DCMAKE_CXX_FLAGS_SANITIZED="-O1 -g1"
  compile "$build/sanitized" gridscope unit_tests
}

# Tests move the pointer and type, so they never get the user's own screen.
start_display() {
  unset DISPLAY WAYLAND_DISPLAY
  has Xvfb || { say "no Xvfb, so the window tests will skip"; return; }
  local number
  rm -f "$build/display"
  mkfifo "$build/display"
  # Without -noreset the server restarts after each test, and refuses the next one meanwhile.
  Xvfb -displayfd 3 -screen 0 1920x1080x24 -nolisten tcp -noreset 3>"$build/display" >"$build/xvfb.log" 2>&1 &
  xvfb=$!
  trap 'kill "$xvfb" 2>/dev/null || true' EXIT
  read -r -t 60 number <"$build/display" || die "Xvfb did not start: see $build/xvfb.log."
  export DISPLAY=:$number
}

# The programs in tests/data stand for users' files, so they keep their own styles.
check_format() {
  find app kernels tests -path tests/data -prune -o \( -name '*.[ch]pp' -o -name '*.cu' -o -name '*.cuh' \) \
    -exec clang-format --dry-run -Werror {} +
}

check_scripts() {
  shellcheck --external-sources run .ci/run third_party/*.sh third_party/{package,web}/*.sh tests/*.sh tests/web/*.sh
}

check_python() {
  ruff check tests && ruff format --check tests
}

# CMake leaves the environment's headers out of each command, since GCC finds them unasked.
check_tidy() {
  run-clang-tidy -quiet -j "$(job_count)" -p "$build" -extra-arg=-w -extra-arg=-isystem"$envs/build/include" \
    '^(?!.*/(generated|embedded_\w+\.dir)/).*\.(cpp|cxx)$'
}

# run_ctest TREE [CTEST OPTION]...
run_ctest() {
  "$envs/build/bin/ctest" --output-on-failure --no-tests=error --timeout 2400 --output-junit "$1/results.xml" \
    --test-output-size-passed 1000000 --test-dir "$@"
}

test_command() {
  export PATH=$tools:$PATH
  export GRIDSCOPE_SANITIZED=$build/sanitized/bin/gridscope
  locked build_tests
  cd "$root" || exit
  step "build for the browser" build_web_tests
  start_display
  rm -f "$build/results.xml" "$build/sanitized/results.xml"
  if (($# == 0)); then
    step clang-format check_format
    step shellcheck check_scripts
    step actionlint actionlint .github/workflows/*.yml
    step ruff check_python
    step "prettier, eslint and tsc" check_javascript
    step clang-tidy check_tidy
    step "clang-tidy for the browser" check_browser_tidy
    # These need CUDA, which only the other tree has. Here they would count as skips.
    step "sanitized unit tests" run_ctest "$build/sanitized" --label-regex '^unit$' \
      --exclude-regex '^(StepDown|LaunchCode\.CompilesWithNvcc|Occupancy\.EqualsCudaOccupancyHeader)$'
  fi
  step tests run_ctest "$build" "$@"
  step skips python tests/setup/skips.py "$build/results.xml" "$build/sanitized/results.xml"
  if ((${#failures[@]})); then
    printf 'FAILED: %s\n' "${failures[@]}"
    exit 1
  fi
  echo "Everything that ran passed, in $SECONDS s."
}
