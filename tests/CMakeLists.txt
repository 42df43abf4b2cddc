# Each test_*.c is a cmocka program. The other sources of its folder, and those of support/, are
# linked into it. Tests run in the top folder of the project. Those in real/ need other programs,
# and are left to `make test-games`.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC TILEPROOF_COMMAND="$<TARGET_FILE:tileproof_cli>")
target_link_libraries(test_support PUBLIC tileproof PkgConfig::CMOCKA PkgConfig::JANSSON PNG::PNG
                      GIF::GIF Threads::Threads m)
add_dependencies(test_support tileproof_cli)

file(GLOB_RECURSE tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS test_*.c)
if(NOT TILEPROOF_STUDIO)
  list(FILTER tests EXCLUDE REGEX "^studio/")
  set_source_files_properties(cli/test_help.c PROPERTIES COMPILE_DEFINITIONS TILEPROOF_NO_STUDIO)
endif()
foreach(test IN LISTS tests)
  get_filename_component(folder ${test} DIRECTORY)
  string(MAKE_C_IDENTIFIER "helpers_${folder}" helpers)
  file(GLOB helper_sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helper_sources EXCLUDE REGEX "/test_[^/]*$")
  if(helper_sources AND NOT TARGET ${helpers})
    add_library(${helpers} STATIC ${helper_sources})
    target_link_libraries(${helpers} PUBLIC test_support)
  endif()

  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${test})
  string(MAKE_C_IDENTIFIER "test_${name}" program)
  add_executable(${program} ${test})
  target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:${helpers}> test_support)
  add_test(NAME ${name} COMMAND ${program} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(name MATCHES "^real/")
    set_tests_properties(${name} PROPERTIES LABELS real)
  endif()
endforeach()

include(faults/injected/injected.cmake)
include(promises/promises.cmake)

# `make test-install` links these elsewhere. Compiling them here shows them to the linter.
file(GLOB consumer_sources CONFIGURE_DEPENDS install/consumer/*.c)
add_library(install_consumer OBJECT ${consumer_sources})
target_link_libraries(install_consumer PRIVATE tileproof)
