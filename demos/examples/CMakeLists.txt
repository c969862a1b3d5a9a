# The README quotes these.
foreach(example two_lines questions)
  add_executable(example_${example} ${example}.cpp)
  octobb_configure_target(example_${example})
  target_compile_options(example_${example} PRIVATE ${steering_code})
  target_link_libraries(example_${example} PRIVATE octobb::bullet octobb_parts)
endforeach()
