pkg_check_modules(FFTW_DOUBLE REQUIRED IMPORTED_TARGET fftw3)
add_library(reference STATIC reference.c)
target_include_directories(reference PUBLIC . ${PROJECT_SOURCE_DIR}/dsp)
target_link_libraries(reference PUBLIC dsp PRIVATE PkgConfig::FFTW_DOUBLE)

add_library(scratch STATIC scratch.c)
target_include_directories(scratch PUBLIC .)
target_link_libraries(scratch PUBLIC io)

add_library(window-driver STATIC window_driver.c)
target_link_libraries(window-driver PUBLIC commands scratch)

if(WAVEFALL_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(NOT WAVEFALL_TESTS)
  return()
endif()

# A sanitizer leaves out what takes minutes and reaches no other code: larger sizes, the same path for many signals, and
# the second sound server. ThreadSanitizer also leaves out what makes no other use of threads.
set(repetitive "test_measure.py or test_numbers.py or test_readings.py or (test_sound_desktop.py and PulseAudio)")
if(WAVEFALL_SANITIZE MATCHES thread)
  set(groups --threads)
  set(sizes * 2 4096)
  set(opencl_sizes kernel_* 2 4096)
  set(pictures "test_figures.py or test_modes.py or test_persistence.py or test_pictures.py or test_screens.py")
  set(parsing "test_awkward_files.py or test_command_line.py or test_preferences.py or test_text_files.py")
  set(formats "test_files.py and not (pieces or interrupt or joined)")
  set(selection -k "not (${repetitive} or ${pictures} or ${parsing} or (${formats})) or test_the_window")
elseif(WAVEFALL_SANITIZE)
  set(sizes * 2 65536)
  set(opencl_sizes ${sizes})
  set(selection -k "not (${repetitive}) or test_the_window")
endif()

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
add_executable(test-unit ${sources})
target_link_libraries(test-unit PRIVATE commands scratch reference PkgConfig::CMOCKA)
set_source_files_properties(unit/curves.c PROPERTIES COMPILE_DEFINITIONS TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
add_test(NAME unit COMMAND test-unit ${groups})

file(GLOB sources CONFIGURE_DEPENDS window/*.c)
add_executable(test-window ${sources})
target_link_libraries(test-window PRIVATE window-driver reference PkgConfig::CMOCKA)
target_compile_definitions(test-window PRIVATE WAVEFALL_PROGRAM="$<TARGET_FILE:wavefall>")
add_dependencies(test-window wavefall)
add_test(NAME window COMMAND test-window ${groups})

add_executable(test-backend backend/main.c backend/complex.c backend/histograms.c backend/levels.c backend/modes.c
               backend/pictures.c backend/power.c backend/streams.c)
target_link_libraries(test-backend PRIVATE reference PkgConfig::CMOCKA)
add_test(NAME cpu COMMAND test-backend cpu ${sizes})
add_test(NAME cuda COMMAND test-backend cuda ${sizes})
add_test(NAME opencl COMMAND test-backend opencl ${opencl_sizes})
add_executable(test-devices backend/devices.c)
target_link_libraries(test-devices PRIVATE reference PkgConfig::CMOCKA)
add_test(NAME devices COMMAND env LD_PRELOAD=$<TARGET_FILE:faulty-driver> $<TARGET_FILE:test-devices>)
if(NOT WAVEFALL_SANITIZE)
  add_test(NAME rusticl COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rusticl.sh $<TARGET_FILE:test-backend> kernel_* 1024 4096)
  add_test(NAME oclgrind COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind.sh $<TARGET_FILE:test-backend> 2 65536)
endif()

add_executable(example ../example/loudest.c)
target_link_libraries(example PRIVATE dsp)

# These are preloaded into the program, to stand in for hardware.
foreach(source faulty_driver fake_cards fake_clock)
  string(REPLACE _ - module ${source})
  add_library(${module} MODULE ${source}.c)
  set_target_properties(${module} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_options(${module} PRIVATE -fno-sanitize=all)
  target_link_options(${module} PRIVATE -fno-sanitize=all)
endforeach()

add_library(keep-modules OBJECT keep_modules.c)
if(WAVEFALL_SANITIZE MATCHES address)
  target_link_libraries(wavefall PRIVATE keep-modules)
  target_link_libraries(test-window PRIVATE keep-modules)
endif()

# The system's Python, since that is the one with the distribution's NumPy.
find_program(WAVEFALL_PYTHON python3 HINTS /usr/bin REQUIRED)
set(environment WAVEFALL=$<TARGET_FILE:wavefall> PYTHONDONTWRITEBYTECODE=1)
if(WAVEFALL_SANITIZE)
  list(APPEND environment WAVEFALL_SANITIZED=1
       OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd # Mesa's drivers leak from modules that they have unloaded.
       ASAN_OPTIONS=verify_asan_link_order=0:use_sigaltstack=0 # for the faulty driver, and for the LLVM in PoCL
       LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0
       TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/races.supp)
endif()
add_test(NAME end-to-end COMMAND ${WAVEFALL_PYTHON} -m pytest -q -rs -n 3 -p no:cacheprovider ${selection}
                                 ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
set_tests_properties(end-to-end PROPERTIES COST 1000) # It starts first, and the others run while it waits for sound.

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${environment}")
