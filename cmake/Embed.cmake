# embed(TARGET SYMBOL FILE...) compiles the files, joined and followed by a zero, into TARGET as
#   const unsigned char SYMBOL[];  const size_t SYMBOL_size;
# The build runs this same file as a script to write that source.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    file(READ ${file} part HEX)
    string(APPEND hex "${part}")
  endforeach()
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(WRITE ${OUTPUT} "#include <stddef.h>\n_Alignas(16) const unsigned char ${SYMBOL}[] = {${bytes}0};\n"
                       "const size_t ${SYMBOL}_size = sizeof ${SYMBOL} - 1;\n")
  return()
endif()

function(embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  list(JOIN ARGN "$<SEMICOLON>" files)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${output} -DFILES=${files} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Embedding ${symbol}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
