layer(base m Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(base PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
