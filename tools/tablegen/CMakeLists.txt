file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(tablegen ${sources})
target_link_libraries(tablegen nine_support)
set_target_properties(tablegen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
