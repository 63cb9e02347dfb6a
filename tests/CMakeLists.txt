find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

gridscope_library(test_support support/launches.cpp support/scenes.cpp)
target_link_libraries(test_support PUBLIC layout GTest::gmock GTest::gtest)
if(NOT MSVC)
  # Assertions expand to so much code that full optimization costs more time than it saves.
  target_compile_options(test_support PUBLIC $<$<CONFIG:Release>:-O1>)
endif()

# One CTest test for each GoogleTest test, so that each has a process of its own and skips show as skips.
function(gridscope_suite name)
  cmake_parse_arguments(suite "" LABEL "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${suite_SOURCES})
  target_link_libraries(${name} PRIVATE ${suite_LIBRARIES} test_support GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${suite_LABEL} TIMEOUT 900 ${suite_UNPARSED_ARGUMENTS})
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.cpp)
list(FILTER unit_sources EXCLUDE REGEX "/step_down_test\\.cpp$")
gridscope_suite(unit_tests LABEL unit SOURCES ${unit_sources}
  LIBRARIES lessons runner trace platform recorders cuda_runtime nlohmann_json::nlohmann_json)
target_compile_definitions(unit_tests PRIVATE GRIDSCOPE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# render_tests and gpu_tests read no files, so each can be copied alone to a machine with a GPU.
gridscope_library(test_stage support/stage.cpp)
target_link_libraries(test_stage PUBLIC test_support render platform)
file(GLOB render_sources CONFIGURE_DEPENDS render/*_test.cpp)
gridscope_suite(render_tests LABEL render SOURCES ${render_sources} LIBRARIES test_stage cuda_runtime)

set(gpu_sources gpu/recorders_test.cpp)
if(GRIDSCOPE_HAS_CUDA)
  list(APPEND gpu_sources gpu/failure_test.cpp gpu/soak_test.cpp)
endif()
# One at a time, because some of them measure or use up the GPU's memory.
gridscope_suite(gpu_tests RUN_SERIAL ON LABEL gpu SOURCES ${gpu_sources} LIBRARIES test_stage cuda_runtime)

if(GRIDSCOPE_HAS_CUDA)
  target_include_directories(gpu_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_include_directories(unit_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(unit_tests PRIVATE GRIDSCOPE_NVCC="${CMAKE_CUDA_COMPILER}"
    GRIDSCOPE_NVCC_HOST="${CMAKE_CUDA_HOST_COMPILER}")

  # An executable of its own, because a fake takes the place of cuda_runtime.
  gridscope_suite(step_down_tests LABEL unit SOURCES unit/step_down_test.cpp support/fake_cuda.cpp
    LIBRARIES recorders glad::glad)
  target_include_directories(step_down_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  add_dependencies(unit_tests step_down_tests)
else()
  add_test(NAME StepDown COMMAND ${CMAKE_COMMAND} -E echo "skipped: this build has no CUDA")
  set_tests_properties(StepDown PROPERTIES LABELS unit SKIP_REGULAR_EXPRESSION skipped)
endif()

# pytest is looked up on PATH when the test runs.
function(gridscope_pytest folder)
  add_test(NAME ${folder} COMMAND pytest -ra -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder} PROPERTIES LABELS ${folder} ENVIRONMENT GRIDSCOPE=$<TARGET_FILE:gridscope>
    SKIP_REGULAR_EXPRESSION "= [0-9]+ skipped in ")
endfunction()

foreach(folder cli gui setup)
  gridscope_pytest(${folder})
endforeach()
set_property(TEST cli APPEND PROPERTY ENVIRONMENT GRIDSCOPE_CXX=${CMAKE_CXX_COMPILER})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  gridscope_pytest(package)
endif()
# ./run test builds the site and installs this Node.js.
add_test(NAME web COMMAND ${PROJECT_SOURCE_DIR}/third_party/env/web/bin/node ${CMAKE_CURRENT_SOURCE_DIR}/web/main.mjs)
set_tests_properties(web PROPERTIES LABELS web ENVIRONMENT GRIDSCOPE=$<TARGET_FILE:gridscope> SKIP_RETURN_CODE 77)
file(GLOB gpu_scripts CONFIGURE_DEPENDS gpu/test_*.py)
if(gpu_scripts)
  gridscope_pytest(gpu)
endif()

# Not a test: bench/start_time.py runs it.
add_executable(empty_window bench/empty_window.cpp)
target_link_libraries(empty_window PRIVATE platform imgui::imgui)
