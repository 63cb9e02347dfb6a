#!/usr/bin/env bash
# Fuzzes the .gridscope reader, or the CUDA C compiler and engine, under ASan and UBSan.
# Needs clang++ 16 or later with libFuzzer, and a build by ./run.
set -euo pipefail
usage="usage: tests/fuzz/run.sh deck|code WORK_DIR [SECONDS]"
target=${1:?$usage}
mkdir -p "${2:?$usage}"/{corpus,objects}
work=$(cd "$2" && pwd)
cd "$(dirname "$0")/../.."
shopt -s globstar

case $target in
  deck) sources=(app/scene/*.cpp) seeds=(tests/data/decks app/lessons) ;;
  code)
    sources=(app/lang/*.cpp app/{engine,checks,runner,exercises,recording}/**/*.cpp app/scene/*.cpp build/generated/embedded/library.cpp)
    seeds=(tests/data/{kernels,courses,programs,handouts,exercises})
    ;;
  *) echo "$usage" >&2 && exit 2 ;;
esac
sources+=("tests/fuzz/${target}_fuzzer.cpp" app/{launch,report}/*.cpp)

read -ra compile <<<"${CLANGXX:-clang++} -std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -DFMT_HEADER_ONLY \
  -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fno-sanitize-coverage=trace-cmp -Wno-deprecated-declarations \
  -I. -isystem build/generated -isystem third_party/env/build/include"
objects=()
for source in "${sources[@]}"; do
  objects+=("$work/objects/${source//\//_}.o")
  printf '%s\0' "$source" -o "${objects[-1]}"
done > >(xargs -0 -n 3 -P "$(nproc)" "${compile[@]}" -c)
wait $!
"${compile[@]}" "${objects[@]}" -o "$work/fuzzer"

# Tracing each comparison of two tokens would take most of the time. The dictionary stands in for it.
ASAN_OPTIONS=intercept_memcmp=0:malloc_context_size=3 "$work/fuzzer" -max_total_time="${3:-180}" -max_len=4096 -len_control=0 -timeout=20 -rss_limit_mb=4096 \
  -dict="tests/fuzz/$target.dict" -artifact_prefix="$work/" "$work/corpus" "${seeds[@]}"
