# Compiles the kernels in every shape that the CUDA back end can ask for, and embeds them in TARGET with the
# table of dsp/backend/cuda_images.h.
function(embed_cuda_kernels target)
  set(kernels ${PROJECT_SOURCE_DIR}/kernels)
  set(backend ${PROJECT_SOURCE_DIR}/dsp/backend)
  set(lister ${backend}/list_shapes.c ${backend}/shape.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lister} ${backend}/shape.h ${backend}/cuda_images.h)
  set(list_shapes ${CMAKE_CURRENT_BINARY_DIR}/list_shapes)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -I${PROJECT_SOURCE_DIR}/base ${lister} -o ${list_shapes}
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${list_shapes} OUTPUT_VARIABLE programs COMMAND_ERROR_IS_FATAL ANY)
  list(REMOVE_DUPLICATES programs)

  file(GLOB headers ${kernels}/*.h)
  foreach(program IN LISTS programs)
    string(REGEX REPLACE "[^0-9]+" _ name "${program}")
    set(symbol wf_image${name})
    set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.fatbin)
    set(source ${kernels}/picture.cl)
    if(program MATCHES SIZE)
      set(source ${kernels}/transform.cl)
    endif()
    separate_arguments(options UNIX_COMMAND "${program}")
    add_custom_command(
      OUTPUT ${fatbin}
      COMMAND ${CUDA_FATBIN_COMMAND} $<$<BOOL:${WAVEFALL_WERROR}>:-Werror=all-warnings> ${options} ${source} -o ${fatbin}
      DEPENDS ${source} ${headers}
      COMMENT "Compiling CUDA kernel ${program}"
      COMMAND_EXPAND_LISTS VERBATIM)
    embed(${target} ${symbol} ${fatbin})
    string(APPEND declarations "extern const unsigned char ${symbol}[];\n")
    string(APPEND rows "    {\"${program}\", ${symbol}},\n")
  endforeach()

  file(CONFIGURE OUTPUT cuda_images.c CONTENT
       "#include \"${backend}/cuda_images.h\"\n${declarations}const cuda_image wf_cuda_images[] = {\n${rows}    {0},\n};\n")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/cuda_images.c)
endfunction()
