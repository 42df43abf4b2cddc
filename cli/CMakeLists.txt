option(TILEPROOF_STUDIO "Give the command its studio, which needs civetweb" ON)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.c)

# Writes FOLDER.inc, with a line ENTRY(name) for each file in the folder. See cli.h.
function(list_folder folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.c)
  set(entries "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    string(APPEND entries "ENTRY(${name})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}.inc CONTENT "${entries}")
endfunction()
list_folder(commands)

add_executable(tileproof_cli ${cli_sources})
set_target_properties(tileproof_cli PROPERTIES OUTPUT_NAME tileproof
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tileproof_cli PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(../common ${PROJECT_BINARY_DIR}/common)
target_link_libraries(tileproof_cli PRIVATE tileproof_common tileproof Threads::Threads m)

if(TILEPROOF_STUDIO)
  add_subdirectory(../studio ${PROJECT_BINARY_DIR}/studio)
  target_link_libraries(tileproof_cli PRIVATE tileproof_studio)
else()
  set_source_files_properties(commands/studio.c PROPERTIES COMPILE_DEFINITIONS TILEPROOF_NO_STUDIO)
endif()
